--- Bytes as text that fits in JSON or an address.
local native = require("tecs.internal.text")

---@class tecs.data.base64
local base64 = {}

--- The "url" alphabet has `-` and `_` for `+` and `/`, and no padding.
---@type fun(bytes: string, alphabet?: "standard"|"url"): string
base64.encode = native.encodeBase64

--- Takes either alphabet, with or without padding, and skips spaces and line breaks.
---@type fun(text: string): string?, string?
base64.decode = native.decodeBase64

return base64
