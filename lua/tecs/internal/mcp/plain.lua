--- Turns any Lua value into one that JSON can hold, for a reader rather than for a round trip.
local ffi = require("ffi")
local json = require("tecs.data.json")
local kinds = require("tecs.ecs.kinds")
local markedArrays = require("tecs.internal.json").markedArrays
local utf8 = require("tecs.data.utf8")

local MAX_DEPTH = 32

---@param text string
---@return string
local function plainText(text)
    return utf8.isValid(text) and text or (text:gsub("[\128-\255]", "\239\191\189"))
end

---@param number number
---@return number|string
local function plainNumber(number)
    if number ~= number then
        return "NaN"
    end
    return number == math.huge and "Infinity" or number == -math.huge and "-Infinity" or number
end

---@param value any
---@return string
local function describe(value)
    local _, text = pcall(tostring, value)
    return (plainText(tostring(text)))
end

--- A 64-bit integer is given in digits where a double would round it.
---@param value ffi.cdata*
---@return number|string
local function plainCdata(value)
    if not (ffi.istype("int64_t", value) or ffi.istype("uint64_t", value)) then
        return "<" .. tostring(ffi.typeof(value)) .. ">"
    end
    local number = tonumber(value) --[[@as number]]
    return math.abs(number) < 2 ^ 53 and number or (tostring(value):gsub("U?LL$", ""))
end

--- Copies a struct into tables, with the structs and arrays that are in it.
---@param structure tecs.Structure
---@param value any
---@return table
local function copyStruct(structure, value)
    local copy = {}
    for name, field in pairs(structure.byName) do
        local member, items = value[name], {}
        for index = 1, field.count do
            local item = member[index - 1]
            items[index] = field.structure and copyStruct(field.structure, item) or item
        end
        copy[name] = field.count > 0 and items
            or field.structure and copyStruct(field.structure, member) or member
    end
    return copy
end

--- The fields of a struct component, or nil for any other value.
---@param value any
---@return table?
local function fieldsOf(value)
    local kind = kinds.of(value)
    if not kind or kind.storage ~= "struct" or rawequal(value, kind.type) then
        return nil
    end
    local fields = copyStruct(assert(kind.structure), value)
    if kind.relationship then
        fields.target = value.target
    end
    return fields
end

---@param value table
---@return boolean
local function isArray(value)
    local count = 0
    for _ in pairs(value) do
        count = count + 1
        if rawget(value, count) == nil then
            return false
        end
    end
    return count > 0
end

local convert

---@param value table
---@param walk table
---@return table
local function convertTable(value, walk)
    local result, array, isObject = {}, isArray(value), getmetatable(value) ~= nil
    if markedArrays[value] and next(value) == nil then
        return (json.array())
    end
    for key, item in pairs(value) do
        if walk.left <= 0 then
            break
        end
        -- What an object keeps under an underscore may lead to the whole engine.
        local isPrivate = isObject and walk.depth > 1 and type(key) == "string" and key:find("^_")
        if array then
            result[#result + 1] = convert(value[#result + 1], walk)
        elseif not isPrivate then
            result[describe(key):gsub("%z", "\\0")] = convert(item, walk)
        end
    end
    if walk.left <= 0 then
        result[array and #result + 1 or "<more>"] = "<more>"
    end
    return result
end

---@param value any
---@param walk {open: table, depth: integer, left: integer}
---@return any
function convert(value, walk)
    walk.left = walk.left - 1
    local sort = type(value)
    if sort == "nil" or rawequal(value, json.null) then
        return json.null
    elseif sort == "boolean" then
        return value
    elseif sort == "number" then
        return (plainNumber(value))
    elseif sort == "string" then
        return (plainText(value))
    end
    local known, fields = pcall(fieldsOf, value)
    local contents = known and fields or sort == "table" and value
    if not contents then
        return sort == "cdata" and plainCdata(value) or describe(value)
    elseif walk.open[contents] or walk.depth == MAX_DEPTH then
        return walk.open[contents] and "<cycle>" or "<more>"
    end
    walk.open[contents], walk.depth = true, walk.depth + 1
    local result = convertTable(contents, walk)
    walk.open[contents], walk.depth = nil, walk.depth - 1
    return result
end

---@param value any
---@param limit integer How many values to keep. "<more>" stands for the rest.
---@return any
return function(value, limit)
    return (convert(value, { open = {}, depth = 0, left = limit }))
end
