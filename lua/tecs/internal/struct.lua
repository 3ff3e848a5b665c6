--- Makes FFI types from struct descriptions.
---
--- A field that the FFI handles is a member of its own name. Any other is a hidden member behind
--- the type's metatable. FFI types are never freed, so each description is made into one just once.
local ffi = require("ffi")
local check = require("tecs.internal.check")
local Code = require("tecs.internal.code")
local fields = require("tecs.internal.fields")
local native = require("tecs.internal.native")

---@class tecs.Layout A `tecs_struct`.
---@field native lightuserdata
---@field name string?
---@field size integer
---@field defaults lightuserdata?
---@field fields tecs.Field[]
---@field pointerTypes table<string, ffi.ctype*>? What Lua declared its pointer fields as.

---@class tecs.StructTraits
---@field edge boolean? It starts with a relationship's target.
---@field hooked boolean? Hooks in C own the strings of stored values.
---@field methods table?
---@field metatable table?

---@class tecs.Structure
---@field name string
---@field layout tecs.Layout
---@field traits tecs.StructTraits
---@field byName table<string, tecs.Field>
---@field properties table<string, {get: function, set: function}> Computed; added at any time.
---@field ctype ffi.ctype*
---@field pointer ffi.ctype*
---@field members string[]? Every member, if there are few enough to copy one by one.
---@field defaults ffi.cdata*
---@field hasStrings boolean
---@field hasBounds boolean
---@field instances table<ffi.cdata*, true> Of a hooked type, the values that Lua made.
---@field freeStrings function
---@field getters table<string, function> A module may add properties of its own.

local struct = {}

struct.TARGET = "__target"

--- Fields that stay behind the metatable, where their module gives them a getter of its own.
struct.hidden = { ["TileChunk.tiles"] = true }

--- LuaJIT drops the allocation of a struct only up to this size.
local LARGEST_SUNK = 128
local MOST_MEMBERS = 24
local ALIGNMENT = 64

local storedTypes = {
    pointer = "void *",
    entity = "int64_t",
    string = "const char *",
    named = "uint32_t",
    enum = "uint32_t",
}

--- Scratch memory must outlive the pointers into it.
local anchors = {}

---@param size integer
---@return number address Aligned for any component.
---@return ffi.cdata* memory To keep for as long as the address is used.
function struct.allocate(size)
    local memory = ffi.new("uint8_t[?]", size + ALIGNMENT)
    return math.ceil(fields.addressOf(memory) / ALIGNMENT) * ALIGNMENT, memory
end

--- A value that lasts as long as the state.
---@param ctype ffi.ctype*
---@return any pointer
function struct.scratch(ctype)
    local address, memory = struct.allocate(ffi.sizeof(ctype) or 0)
    anchors[#anchors + 1] = memory
    return ffi.cast(ffi.typeof("$ *", ctype), address)
end

---@class tecs.Declaration
---@field text string[]
---@field parameters any[]
---@field members string[]
---@field size integer
---@field bulky boolean?

---@param declaration tecs.Declaration
---@param ctype ffi.ctype*
---@param member string
---@param count integer
local function declare(declaration, ctype, member, count)
    table.insert(declaration.text, count > 0 and ("$ $[%d];"):format(count) or "$ $;")
    table.insert(declaration.parameters, ctype)
    table.insert(declaration.parameters, member)
    table.insert(declaration.members, member)
    declaration.size = declaration.size + ffi.sizeof(ctype) * math.max(count, 1)
    declaration.bulky = declaration.bulky or count > 0
end

--- A gap may hold members that C did not describe, so it is copied like a field.
---@param declaration tecs.Declaration
---@param offset integer
local function fillGap(declaration, offset)
    while declaration.size < offset do
        local gap, member = offset - declaration.size, "__gap" .. declaration.size
        if gap > 16 then
            declare(declaration, ffi.typeof("uint8_t"), member, gap)
        else
            local ctype = gap >= 4 and "int32_t" or gap >= 2 and "int16_t" or "int8_t"
            declare(declaration, ffi.typeof(ctype), member, 0)
        end
    end
end

---@param structure tecs.Structure
local function declareType(structure)
    local layout = structure.layout
    ---@type tecs.Declaration
    local declaration = { text = {}, parameters = {}, members = {}, size = 0 }
    if structure.traits.edge then
        declare(declaration, ffi.typeof("int64_t"), struct.TARGET, 0)
    end
    local ordered = { unpack(layout.fields) }
    table.sort(ordered, function(first, second)
        return first.offset < second.offset
    end)
    for _, field in ipairs(ordered) do
        if field.offset < declaration.size then
            check.fail("%s: field '%s' overlaps another", structure.name, field.name)
        end
        fillGap(declaration, field.offset)
        local ctype = field.structure and field.structure.ctype
            or layout.pointerTypes and layout.pointerTypes[field.name]
            or ffi.typeof(storedTypes[field.type] or field.type)
        declare(declaration, ctype, field.member, field.count)
        declaration.bulky = declaration.bulky or field.structure ~= nil
    end
    fillGap(declaration, layout.size)

    local text = ("struct __attribute__((packed)) { %s }"):format(table.concat(declaration.text))
    local made, ctype = pcall(ffi.typeof, text, unpack(declaration.parameters))
    if not made then
        check.fail("%s: LuaJIT cannot make its type (%s); a state holds 65,536 types and fields",
            structure.name, ctype)
    end
    structure.ctype, structure.pointer = ctype, ffi.typeof("$ *", ctype)
    local isSmall = layout.size <= LARGEST_SUNK and #declaration.members <= MOST_MEMBERS
    structure.members = isSmall and not declaration.bulky and declaration.members or nil
end

---@param structure tecs.Structure
---@param key any
function struct.refuseField(structure, key)
    check.fail("%s has no field '%s'; its fields are %s",
        structure.name, tostring(key), check.names(structure.byName))
end

---@param structure tecs.Structure
---@param getters table<string, function>
---@return function
local function makeIndex(structure, getters)
    local methods = structure.traits.methods or {}
    local fallback = structure.traits.metatable and structure.traits.metatable.__index or {}
    return function(self, key)
        local getter = getters[key]
        if getter then
            return (getter(self))
        end
        local value = methods[key]
        if value == nil and type(fallback) == "function" then
            return (fallback(self, key))
        elseif value == nil then
            value = fallback[key]
        end
        if value == nil and structure.properties[key] then
            return (structure.properties[key].get(self))
        elseif value == nil then
            struct.refuseField(structure, key)
        end
        return value
    end
end

---@param structure tecs.Structure
---@param guard function
---@return function
local function makeNewIndex(structure, guard)
    local fallback = structure.traits.metatable and structure.traits.metatable.__newindex
    return function(self, key, value)
        local field = structure.byName[key]
        if field then
            guard(field, self)
            field.assign(self, value)
        elseif key == "target" and structure.traits.edge then
            struct.refuseTarget(structure.name)
        elseif structure.properties[key] then
            structure.properties[key].set(self, value)
        elseif fallback then
            fallback(self, key, value)
        else
            struct.refuseField(structure, key)
        end
    end
end

---@param name string
function struct.refuseTarget(name)
    check.fail("%s: target is read-only; set a new edge with world:set", name)
end

---@param structure tecs.Structure
local function attachMetatable(structure)
    local function guard(field, self)
        if field.hasStrings and structure.traits.hooked and not structure.instances[self] then
            check.fail("%s owns its %s; change it with world:set", structure.name, field.name)
        end
    end
    local getters = {}
    structure.getters = getters
    for _, field in ipairs(structure.layout.fields) do
        getters[field.name] = field.member ~= field.name and fields.getter(field, guard) or nil
    end
    if structure.traits.edge then
        getters.target = function(self)
            return (tonumber(self.__target))
        end
    end

    local metatable = {}
    function metatable.__tostring(self)
        local parts = { structure.traits.edge and ("target = %.0f"):format(self.target) or nil }
        for _, field in ipairs(structure.layout.fields) do
            parts[#parts + 1] = ("%s = %s"):format(field.name, tostring(self[field.name]))
        end
        return ("%s{%s}"):format(structure.name, table.concat(parts, ", "))
    end
    for name, method in pairs(structure.traits.metatable or {}) do
        metatable[name] = method
    end
    metatable.__index = makeIndex(structure, getters)
    metatable.__newindex = makeNewIndex(structure, guard)
    ffi.metatype(structure.ctype, metatable)
end

--- Nested structs without strings, by layout.
local nestedStructures = {}

---@param structure tecs.Structure
---@param field tecs.Field
---@param index integer
local function prepareField(structure, field, index)
    field.owner = structure.name
    local nested = field.nested
    if nested then
        local traits = { hooked = structure.traits.hooked }
        field.structure = nestedStructures[nested.native]
            or struct.define(nested.name or field.name, nested, traits)
        nestedStructures[nested.native] = not field.structure.hasStrings and field.structure or nil
        structure.hasBounds = structure.hasBounds or field.structure.hasBounds
    elseif field.choices then
        field.positions = {}
        for position, choice in ipairs(field.choices) do
            field.positions[choice] = position - 1
        end
    end
    field.hasStrings = field.type == "string" or nested ~= nil and field.structure.hasStrings
    local converted = field.hasStrings or storedTypes[field.type] and field.type ~= "pointer"
    local isHidden = converted or struct.hidden[structure.name .. "." .. field.name]
    field.member = isHidden and "__field" .. index or field.name

    local code = fields.newCode({ field })
    fields.emitAssignment(code, field, 1, "value")
    field.assign = code:compile("self, value")

    structure.byName[field.name] = field
    structure.hasStrings = structure.hasStrings or field.hasStrings
    structure.hasBounds = structure.hasBounds or field.minimum ~= nil
end

--- Gives a value that Lua made its own copy of each string in it.
---@param structure tecs.Structure
---@param instance ffi.cdata*
function struct.ownStrings(structure, instance)
    native.ownStrings(structure.layout.native, instance)
    ffi.gc(instance, structure.freeStrings)
    if structure.traits.hooked then
        structure.instances[instance] = true
    end
end

---@param name string
---@param layout tecs.Layout
---@param traits tecs.StructTraits
---@return tecs.Structure
function struct.define(name, layout, traits)
    local structure = {
        name = name,
        layout = layout,
        traits = traits,
        byName = {},
        properties = {},
        hasStrings = false,
        hasBounds = false,
        instances = setmetatable({}, { __mode = "k" }),
        freeStrings = function(instance)
            native.freeStrings(layout.native, instance)
        end,
    }
    for index, field in ipairs(layout.fields) do
        prepareField(structure, field, index)
    end
    declareType(structure)
    attachMetatable(structure)
    structure.defaults = ffi.new(structure.ctype)
    if layout.defaults then
        ffi.copy(structure.defaults, layout.defaults, layout.size)
    end
    return structure
end

--- A function that copies a value to `destination` and returns that. It reads the value member by
--- member, so a value made just before need never exist.
---@param structure tecs.Structure
---@param destination ffi.cdata*
---@return function
function struct.copier(structure, destination)
    local code = Code.new({ destination = destination, copy = ffi.copy })
    for _, member in ipairs(structure.members or {}) do
        code:add("destination[%q] = value[%q]", member, member)
    end
    if not structure.members then
        code:add("copy(destination, value, %d)", structure.layout.size)
    end
    code:add("return destination")
    return code:compile("value")
end

return struct
