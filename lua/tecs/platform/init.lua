--- The desktop: its events, the clipboard and message boxes.
local native = require("tecs.internal.platform")

local platform = {}

platform.events = require("tecs.platform.events")

--- The number of a physical key, to compare with an event's `scancode`.
---@type fun(name: string): integer
platform.scancode = native.scancode

--- Empty if the clipboard holds no text.
---@type fun(): string?, string?
platform.getClipboard = native.getClipboard

---@type fun(text: string): boolean, string?
platform.setClipboard = native.setClipboard

--- Blocks until the user dismisses it. With no display it logs the text and gives false.
---@type fun(title: string, text: string): boolean, string?
platform.messageBox = native.messageBox

return platform
