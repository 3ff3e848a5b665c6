--- Reads and writes single fields of FFI structs, with the checks that the FFI does not make.
local ffi = require("ffi")
local check = require("tecs.internal.check")
local Code = require("tecs.internal.code")
local native = require("tecs.internal.native")

---@class tecs.Field A `tecs_field`, and how Lua reaches it.
---@field native lightuserdata
---@field name string
---@field type string
---@field offset integer
---@field count integer 0 for a single value.
---@field size integer Of one element.
---@field minimum number?
---@field maximum number?
---@field choices string[]?
---@field nested tecs.Layout?
---@field owner string The struct's name, for messages.
---@field member string The FFI member, which has another name if `get` stands in front of it.
---@field positions table<string, integer>? The number of each choice.
---@field structure tecs.Structure? Of a nested struct.
---@field hasStrings boolean
---@field get function?
---@field assign fun(self: ffi.cdata*, value: any)

local fields = {}

local LARGEST_EXACT = check.LARGEST_EXACT
local LONGEST_QUICK_ARRAY = 16

local wholeRanges = {
    int8_t = { -2 ^ 7, 2 ^ 7 - 1 },
    uint8_t = { 0, 2 ^ 8 - 1 },
    int16_t = { -2 ^ 15, 2 ^ 15 - 1 },
    uint16_t = { 0, 2 ^ 16 - 1 },
    int32_t = { -2 ^ 31, 2 ^ 31 - 1 },
    uint32_t = { 0, 2 ^ 32 - 1 },
    int64_t = { -LARGEST_EXACT, LARGEST_EXACT },
    uint64_t = { 0, LARGEST_EXACT },
    entity = { 0, LARGEST_EXACT },
    named = { 0, 2 ^ 32 - 1 },
}

local Int64, Uint64 = ffi.typeof("int64_t"), ffi.typeof("uint64_t")
local VoidPointer, Address = ffi.typeof("const void *"), ffi.typeof("intptr_t")

---@param memory ffi.cdata*
---@return number
function fields.addressOf(memory)
    return tonumber(ffi.cast(Address, ffi.cast(VoidPointer, memory))) --[[@as number]]
end

--- What a stand-in, such as a checked world lends, stands for. Any other value is left as it is.
---@param value any
---@return any
function fields.unwrap(value)
    local metatable = type(value) == "table" and getmetatable(value)
    if type(metatable) == "table" and metatable.__instance then
        return (metatable.__instance(value))
    end
    return value
end

---@param target any
---@param key any
---@param value any
function fields.setRaw(target, key, value)
    target[key] = value
end

--- Whether the value is one that only the FFI can convert.
---@param field tecs.Field
---@param value any
---@return boolean
local function needsFfi(field, value)
    if field.type == "pointer" then
        return type(value) ~= "string" and (type(value) ~= "table" or field.count > 0)
    elseif type(value) ~= "cdata" or field.hasStrings then
        return false
    elseif field.count > 0 then
        return field.member == field.name
    elseif field.type == "struct" then
        return ffi.istype(field.structure.ctype, value)
    end
    local isWide = field.type == "int64_t" or field.type == "uint64_t"
    return isWide and (ffi.istype(Int64, value) or ffi.istype(Uint64, value))
end

--- Stores any value that the field takes, and raises for the rest.
---@param field tecs.Field
---@param self ffi.cdata*
---@param value any
---@param position integer? One element of an array, from 0.
function fields.store(field, self, value, position)
    value = fields.unwrap(value)
    if position == nil and needsFfi(field, value) then
        local stored, cause = pcall(fields.setRaw, self, field.member, value)
        if not stored then
            check.fail("%s: %s: %s", field.owner, field.name, check.withoutPosition(cause))
        end
        return
    end
    local source = value
    if field.structure and ffi.istype(field.structure.ctype, value) then
        value = native.structToTable(field.nested.native, fields.addressOf(source))
    end
    -- The last two arguments only keep their memory alive.
    native.storeField(
        field.native, fields.addressOf(self), position, value, field.owner, self, source)
end

--- Source text that tests the bounds of the number in `variable`, or nil if there are none.
---@param field tecs.Field
---@param variable string
---@return string?
function fields.boundsTest(field, variable)
    local range = wholeRanges[field.type]
    local lowest, highest = field.minimum, field.maximum
    if range then
        lowest = math.max(range[1], lowest or -math.huge)
        highest = math.min(range[2], highest or math.huge)
    end
    return lowest and ("%s >= %s and %s <= %s"):format(
        variable, Code.number(lowest), variable, Code.number(highest --[[@as number]]))
end

--- Source text that passes the values which the FFI may store as they are.
---@param field tecs.Field
---@param variable string
---@return string
local function quickTest(field, variable)
    local isWhole = wholeRanges[field.type] ~= nil
    if field.type == "bool" then
        return ("type(%s) == 'boolean'"):format(variable)
    elseif not isWhole and field.type ~= "float" and field.type ~= "double" then
        return "false"
    end
    return ("type(%s) == 'number' and %s and %s"):format(
        variable,
        fields.boundsTest(field, variable) or "true",
        isWhole and ("floor(%s) == %s"):format(variable, variable) or "true")
end

--- For a short array, covers a list with every element given.
---@param field tecs.Field
---@param variable string
---@return string test
---@return string statement
local function quickArrayAssignment(field, variable)
    if field.count > LONGEST_QUICK_ARRAY then
        return "false", ""
    end
    local tests = { ("type(%s) == 'table' and #%s == %d"):format(variable, variable, field.count) }
    local stores = {}
    for position = 1, field.count do
        local element = ("%s[%d]"):format(variable, position)
        tests[position + 1] = quickTest(field, element)
        stores[position] = ("self[%q][%d] = %s"):format(field.member, position - 1, element)
    end
    return table.concat(tests, " and "), table.concat(stores, " ")
end

--- Code to which `emitAssignment` may add.
---@param list tecs.Field[]
---@return tecs.Code
function fields.newCode(list)
    return Code.new({ fields = list, store = fields.store, floor = math.floor })
end

--- Adds a statement that stores `variable` in `self`.
---@param code tecs.Code
---@param field tecs.Field
---@param index integer Its place in the code's list of fields.
---@param variable string
function fields.emitAssignment(code, field, index, variable)
    local test, stored = quickTest(field, variable), variable
    if field.positions then
        stored = ("fields[%d].positions[%s]"):format(index, variable)
        test = stored
    end
    local statement = ("self[%q] = %s"):format(field.member, stored)
    if field.count > 0 then
        test, statement = quickArrayAssignment(field, variable)
    end
    code:add("if %s then %s else store(fields[%d], self, %s) end", test, statement, index, variable)
end

--- An array whose elements the FFI cannot convert. Like an FFI array it counts from 0.
local ConvertedArray = {}

---@param position integer
function ConvertedArray:__index(position)
    local field, owner = self._field, self._owner
    check.integer(position, "an array index", 0, field.count - 1)
    if field.structure then
        return owner[field.member][position]
    end
    return (native.loadElement(field.native, fields.addressOf(owner), position, owner))
end

---@param position integer
---@param value any
function ConvertedArray:__newindex(position, value)
    check.integer(position, "an array index", 0, self._field.count - 1)
    self._guard(self._field, self._owner)
    fields.store(self._field, self._owner, value, position)
end

--- The function that reads a field which the FFI would give in the wrong form.
---@param field tecs.Field
---@param guard fun(field: tecs.Field, self: ffi.cdata*) Runs before a write.
---@return function
function fields.getter(field, guard)
    local code = Code.new({ field = field, tonumber = tonumber, text = ffi.string })
    code:add("local raw = self[%q]", field.member)
    if field.count > 0 then
        return function(self)
            return (setmetatable({ _field = field, _owner = self, _guard = guard }, ConvertedArray))
        end
    elseif field.type == "entity" then
        code:add("return (tonumber(raw))")
    elseif field.type == "string" then
        code:add("if raw == nil then return nil end return (text(raw))")
    elseif field.type == "enum" then
        code:add("return field.choices[raw + 1] or raw")
    else
        code:add("return raw")
    end
    return code:compile("self")
end

return fields
