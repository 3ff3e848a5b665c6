--- Stands text in for what JSON cannot carry in a table snapshot: 64-bit integers, and raw bytes.
local ffi = require("ffi")
local check = require("tecs.internal.check")

local text = {}

local Int64, Uint64 = ffi.typeof("int64_t"), ffi.typeof("uint64_t")

---@class tecs.SavedInteger Where a string was a 64-bit integer.
---@field entity tecs.Entity? With `component` and, for an edge, `target`.
---@field component string?
---@field target tecs.Entity?
---@field key string? For keyed data instead.
---@field path any[] The keys that lead to it.
---@field type "int64_t"|"uint64_t"

--- Replaces each 64-bit integer in `value` with its digits, and tells `found` where it was.
---@param value any
---@param found fun(path: any[], type: string)
---@param path any[]?
---@return any
function text.spellIntegers(value, found, path)
    path = path or {}
    if type(value) == "cdata" then
        found({ unpack(path) }, ffi.istype(Int64, value) and "int64_t" or "uint64_t")
        return (tostring(value):match("^-?%d+"))
    elseif type(value) == "table" then
        local depth = #path + 1
        for key, item in pairs(value) do
            path[depth] = key
            value[key] = text.spellIntegers(item, found, path)
        end
        path[depth] = nil
    end
    return value
end

---@param digits string
---@param integerType string
---@param what string
---@return ffi.cdata*
local function parseInteger(digits, integerType, what)
    ---@type any
    local number = (integerType == "int64_t" and Int64 or Uint64)(0)
    local sign = digits:sub(1, 1) == "-" and -1 or 1
    for digit in digits:gmatch("%d") do
        number = number * 10 + Int64(sign * tonumber(digit))
    end
    if tostring(number):match("^-?%d+") ~= digits then
        check.refuse(digits, what, "the digits of a value of type " .. integerType)
    end
    return number
end

--- Undoes `spellIntegers` for one place, in a copy. A place that was edited away is left alone.
---@param value any
---@param place tecs.SavedInteger
---@param what string
---@param depth integer?
---@return any
function text.restoreInteger(value, place, what, depth)
    depth = depth or 1
    local key = place.path[depth]
    if key == nil then
        return type(value) == "string" and parseInteger(value, place.type, what) or value
    elseif type(value) == "table" and type(value[key]) ~= "nil" then
        value[key] = text.restoreInteger(value[key], place, what, depth + 1)
    end
    return value
end

local digitsOfByte, byteOfDigits = {}, {}
for code = 0, 255 do
    local byte, digits = string.char(code), ("%02x"):format(code)
    digitsOfByte[byte], byteOfDigits[digits] = digits, byte
end

---@param bytes string
---@return string
function text.toHex(bytes)
    return (bytes:gsub(".", digitsOfByte))
end

---@param digits any
---@param what string
---@return string
function text.fromHex(digits, what)
    if type(digits) ~= "string" or #digits % 2 ~= 0 or digits:find("%X") then
        check.refuse(digits, what, "bytes in hexadecimal")
    end
    return (digits:lower():gsub("..", byteOfDigits))
end

return text
