--- The binary form of plain Lua values, which docs/snapshot-format.md describes.
---
--- A value has exactly one encoding, so that equal worlds hash alike in any process.
local ffi = require("ffi")
local buffer = require("string.buffer")
local check = require("tecs.internal.check")

local encoding = {}

local FALSE, TRUE, NUMBER, STRING, INT64, UINT64, TABLE = 1, 2, 3, 4, 5, 6, 7

local MOST_DEPTH = 100
--- A table that is reached by many paths is written once for each, so a small value can be vast.
local MOST_BYTES = 2 ^ 28
local KEPT_BYTES = 2 ^ 16

--- The upper halves of infinity and of the one NaN.
local INFINITY_BITS, NAN_BITS, SIGN_BIT = 0x7FF00000, 0x7FF80000, 2 ^ 31

local Int64, Uint64 = ffi.typeof("int64_t"), ffi.typeof("uint64_t")
local Bytes, Halves = ffi.typeof("const uint8_t *"), ffi.typeof("uint32_t *")

local payloadPointers = {
    [NUMBER] = ffi.typeof("double *"),
    [INT64] = ffi.typeof("int64_t *"),
    [UINT64] = ffi.typeof("uint64_t *"),
}

local keyRanks = { boolean = 1, number = 2, string = 3 }

---@param first boolean|number|string
---@param second boolean|number|string
---@return boolean
local function keyPrecedes(first, second)
    local firstType, secondType = type(first), type(second)
    if firstType ~= secondType then
        return keyRanks[firstType] < keyRanks[secondType]
    elseif firstType == "boolean" then
        return not first and second == true
    end
    return first < second
end

---@param key any
---@param length integer
---@return boolean
local function isPosition(key, length)
    return type(key) == "number" and key >= 1 and key <= length and key % 1 == 0
end

local out = buffer.new()

--- What an encoding is for: the words of its messages, and how deep its tables may nest.
---@alias tecs.EncodingUse {verb: string, participle: string, depth: integer}

local SAVING = { verb = "save", participle = "saved", depth = MOST_DEPTH }
local use = SAVING

--- What is being written: its name, and by depth each open table and the key taken from it.
local root, openTables, openKeys = "", setmetatable({}, { __mode = "v" }), {}

---@param depth integer
---@param problem string
local function refuse(depth, problem)
    local path = { root }
    for level = 1, depth do
        local key = openKeys[level]
        if type(key) ~= "string" then
            path[level + 1] = ("[%s]"):format(tostring(key))
        else
            path[level + 1] = (key:find("^[%a_][%w_]*$") and ".%s" or "[%q]"):format(key)
        end
    end
    check.fail("%s %s", table.concat(path), problem)
end

--- Writes a tag and up to two 32-bit words.
---@param tag integer
---@param first integer?
---@param second integer?
local function putHeader(tag, first, second)
    ---@type any
    local space = out:reserve(9)
    local halves = ffi.cast(Halves, space + 1)
    space[0], halves[0], halves[1] = tag, first or 0, second or 0
    out:commit(second and 9 or first and 5 or 1)
end

---@param value any
---@param depth integer
local function putNumber(value, depth)
    local isCdata = type(value) == "cdata"
    local tag = type(value) == "number" and NUMBER
        or isCdata and ffi.istype(Int64, value) and INT64
        or isCdata and ffi.istype(Uint64, value) and UINT64
    if not tag then
        refuse(depth, ("is a %s, which cannot be %s"):format(type(value), use.participle))
    elseif value ~= value then
        putHeader(NUMBER, 0, NAN_BITS)
    else
        ---@type any
        local space = out:reserve(9)
        space[0], ffi.cast(payloadPointers[tag], space + 1)[0] = tag, value
        out:commit(9)
    end
end

---@param value table
---@param depth integer
local function openTable(value, depth)
    for level = 1, depth do
        if rawequal(openTables[level], value) then
            refuse(depth,
                "refers to a table that contains it; a cycle cannot be " .. use.participle)
        end
    end
    if depth >= use.depth then
        refuse(3, ("... nests tables over %d deep"):format(use.depth))
    elseif depth > 0 and getmetatable(value) ~= nil then
        refuse(depth, "has a metatable, which cannot be " .. use.participle)
    end
    openTables[depth + 1] = value
end

---@param value table
---@param depth integer
---@return integer length Of its list.
---@return any[] keys The others, in order.
local function listKeys(value, depth)
    local length, keys = 0, {}
    while type(rawget(value, length + 1)) ~= "nil" do
        length = length + 1
    end
    for key in next, value do
        if not keyRanks[type(key)] then
            refuse(depth,
                ("has a %s for a key, which cannot be %s"):format(type(key), use.participle))
        elseif not isPosition(key, length) then
            keys[#keys + 1] = key
        end
    end
    table.sort(keys, keyPrecedes)
    return length, keys
end

---@param value any
---@param depth integer How many tables it is in.
local function put(value, depth)
    if type(value) == "boolean" then
        putHeader(value and TRUE or FALSE)
    elseif type(value) == "string" then
        putHeader(STRING, #value)
        out:put(value)
    elseif type(value) ~= "table" then
        putNumber(value, depth)
    else
        openTable(value, depth)
        local length, keys = listKeys(value, depth)
        putHeader(TABLE, length, #keys)
        for index = 1, length do
            openKeys[depth + 1] = index
            put(rawget(value, index), depth + 1)
        end
        for _, key in ipairs(keys) do
            openKeys[depth + 1] = key
            put(key, depth + 1)
            put(rawget(value, key), depth + 1)
        end
    end
    if #out > MOST_BYTES then
        out:free()
        refuse(0, ("takes over %d MiB to %s"):format(MOST_BYTES / 2 ^ 20, use.verb))
    end
end

--- The metatable of `value` itself is ignored.
---@param value any
---@param name string Starts the path in messages.
---@param purpose? tecs.EncodingUse By default, saving.
---@return string
function encoding.encode(value, name, purpose)
    root, use = name, purpose or SAVING
    out:reset()
    put(value, 0)
    local bytes = out:tostring()
    if #bytes > KEPT_BYTES then
        out:free()
    end
    return bytes
end

---@class tecs.ValueReader
---@field bytes string
---@field position integer From 0.

---@param reader tecs.ValueReader
---@param problem string
local function damaged(reader, problem)
    check.fail("a saved Lua value is damaged at byte %d: %s", reader.position, problem)
end

--- Returns where the bytes start.
---@param reader tecs.ValueReader
---@param size integer
---@return integer
local function take(reader, size)
    local start = reader.position
    if size > #reader.bytes - start then
        damaged(reader, "it is cut off")
    end
    reader.position = start + size
    return start
end

---@param reader tecs.ValueReader
---@param size integer
---@return any
local function takePointer(reader, size)
    return ffi.cast(Bytes, reader.bytes) + take(reader, size)
end

--- LuaJIT keeps its references in the spare bits of a NaN, so no other one may be read as a number.
---@param reader tecs.ValueReader
---@return number
local function takeNumber(reader)
    local halves = ffi.cast(Halves, takePointer(reader, 8))
    local low, high = halves[0], halves[1]
    if high == NAN_BITS and low == 0 then
        return 0 / 0
    elseif high % SIGN_BIT > INFINITY_BITS or high % SIGN_BIT == INFINITY_BITS and low ~= 0 then
        damaged(reader, "a number is impossible")
    end
    return ffi.cast(payloadPointers[NUMBER], halves)[0]
end

--- Lua has no NaN key, and turns the key -0 into 0.
---@param key any
---@return boolean
local function canBeKey(key)
    return keyRanks[type(key)] ~= nil and key == key and (key ~= 0 or 1 / key > 0)
end

local takeValue

--- The table grows as its items arrive, so a count cannot ask for memory.
---@param reader tecs.ValueReader
---@param depth integer
---@return table
local function takeTable(reader, depth)
    if depth >= MOST_DEPTH then
        damaged(reader, ("tables nest over %d deep"):format(MOST_DEPTH))
    end
    local halves = ffi.cast(Halves, takePointer(reader, 8))
    local value, length, count, previous = {}, halves[0], halves[1], nil
    for index = 1, length do
        value[index] = takeValue(reader, depth + 1)
    end
    for index = 1, count do
        local key = takeValue(reader, depth + 1)
        if not canBeKey(key) or isPosition(key, length + 1) then
            damaged(reader, "a key is impossible")
        elseif index > 1 and not keyPrecedes(previous --[[@as any]], key) then
            damaged(reader, "keys are repeated or out of order")
        end
        value[key], previous = takeValue(reader, depth + 1), key
    end
    return value
end

---@param reader tecs.ValueReader
---@param depth integer
---@return any
function takeValue(reader, depth)
    local tag = reader.bytes:byte(take(reader, 1) + 1)
    if tag == NUMBER then
        return (takeNumber(reader))
    elseif tag == STRING then
        local start = take(reader, ffi.cast(Halves, takePointer(reader, 4))[0])
        return (reader.bytes:sub(start + 1, reader.position))
    elseif tag == TABLE then
        return (takeTable(reader, depth))
    elseif tag == INT64 or tag == UINT64 then
        return ffi.cast(payloadPointers[tag], takePointer(reader, 8))[0]
    elseif tag ~= TRUE and tag ~= FALSE then
        damaged(reader, "its type is unknown")
    end
    return tag == TRUE
end

--- Raises for bytes that are not one whole value.
---@param bytes string
---@return any
function encoding.decode(bytes)
    local reader = { bytes = bytes, position = 0 }
    if #bytes > MOST_BYTES then
        damaged(reader, "it is too long")
    end
    local value = takeValue(reader, 0)
    if reader.position < #bytes then
        damaged(reader, "it goes on after its end")
    end
    return value
end

return encoding
