--- Turns the field lists that games write into structs.
local ffi = require("ffi")
local check = require("tecs.internal.check")
local native = require("tecs.internal.native")
local struct = require("tecs.internal.struct")

local layouts = {}

local MOST_FIELDS = 1000
local LONGEST_ARRAY = 2 ^ 20

local plainTypes = { int = "int32_t" }
for name in ([[int8_t uint8_t int16_t uint16_t int32_t uint32_t int64_t uint64_t
    float double bool entity string]]):gmatch("%S+") do
    plainTypes[name] = name
end

---@param text string
---@return ffi.ctype*?
local function parsePointer(text)
    local parsed, ctype = pcall(ffi.typeof, text)
    return parsed and text:match("^[%w_%s*]+%*$") and ctype or nil
end

---@param field table Gets the type's description.
---@param text string
---@param what string
local function parseType(field, text, what)
    local element, count = text:match("^%s*(.-)%s*%[(%d+)%]%s*$")
    element = element or text:match("^%s*(.-)%s*$")
    if count then
        field.count = tonumber(count)
        check.integer(field.count, what .. ": the length", 1, LONGEST_ARRAY)
    end
    field.names = native.nameTables[element]
    field.ctype = element:find("*", 1, true) and parsePointer(element) or nil
    field.type = plainTypes[element] or field.names and "named" or field.ctype and "pointer"
    if not field.type then
        check.fail("%s has the unknown type '%s'; use %s, a pointer, or an array such as float[4]",
            what, text, check.names(plainTypes))
    end
end

---@param entry any
---@param owner string
---@return table
local function parseField(entry, owner)
    if type(entry) ~= "table" or #entry ~= 2 then
        check.refuse(entry, owner .. ": each field", 'a name and a type, such as {"x", "float"}')
    end
    check.name(entry[1], owner .. ": the name of a field")
    local field, what = { name = entry[1] }, ("%s: field '%s'"):format(owner, entry[1])
    if type(entry[2]) == "table" and #entry[2] > 0 then
        check.list(entry[2], what)
        field.type, field.choices = "enum", entry[2]
    else
        check.string(entry[2], what .. ": the type")
        parseType(field, entry[2], what)
    end
    return field
end

--- Defaults are listed in field order, or given by name.
---@param defaults table?
---@param names string[]
---@param owner string
---@return table inOrder
function layouts.orderDefaults(defaults, names, owner)
    local positions, ordered = {}, {}
    for index, name in ipairs(names) do
        positions[index], positions[name] = index, index
    end
    for key, value in pairs(defaults or {}) do
        if not positions[key] then
            check.fail("%s: default '%s' matches no field", owner, tostring(key))
        end
        ordered[positions[key]] = value
    end
    return ordered
end

--- Checks a field list and lays it out. This makes no FFI struct yet.
---@param name string
---@param list table
---@param reserved table<string, boolean> Names that no field may have.
---@param edge boolean?
---@return tecs.Layout
function layouts.parse(name, list, reserved, edge)
    check.list(list, name .. ": fields")
    if #list > MOST_FIELDS then
        check.fail("%s has %d fields; the limit is %d", name, #list, MOST_FIELDS)
    end
    local parsed, pointerTypes = {}, {}
    for index, entry in ipairs(list) do
        local field = parseField(entry, name)
        if reserved[field.name] then
            check.fail("%s: a field cannot be named '%s'", name, field.name)
        end
        parsed[index], pointerTypes[field.name] = field, field.ctype
    end
    local layout = native.defineLayout(name, parsed, edge)
    layout.pointerTypes = pointerTypes
    return layout
end

---@param layout tecs.Layout
---@return string[]
function layouts.fieldNames(layout)
    local names = {}
    for index, field in ipairs(layout.fields) do
        names[index] = field.name
    end
    return names
end

--- Makes the struct of a parsed layout.
---@param layout tecs.Layout
---@param defaults table?
---@param traits tecs.StructTraits
---@return tecs.Structure
function layouts.define(layout, defaults, traits)
    local name = layout.name --[[@as string]]
    local ordered = layouts.orderDefaults(defaults, layouts.fieldNames(layout), name)
    local structure = struct.define(name, layout, traits)
    if structure.hasStrings then
        struct.ownStrings(structure, structure.defaults)
    end
    for index, field in ipairs(layout.fields) do
        if ordered[index] ~= nil then
            field.assign(structure.defaults, ordered[index])
        elseif field.type == "string" and field.count == 0 then
            field.assign(structure.defaults, "")
        end
    end
    return structure
end

return layouts
