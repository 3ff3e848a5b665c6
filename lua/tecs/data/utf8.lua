--- Checking text that comes from outside the game.
local native = require("tecs.internal.text")

---@class tecs.data.utf8
local utf8 = {}

--- True, or false and the position of the first byte that starts no character.
---@type fun(text: string): boolean, integer?
utf8.isValid = native.isValidUtf8

return utf8
