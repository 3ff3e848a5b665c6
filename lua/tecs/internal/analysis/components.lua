--- Describes a component: its name, and the fields that its values have.
local kinds = require("tecs.ecs.kinds")
local syntax = require("tecs.internal.analysis.syntax")

---@class tecs.analysis.Field
---@field name string
---@field type string As it is declared.
---@field luaType string? What a value must be, if that is certain.
---@field isOptional boolean?

---@class tecs.analysis.Component
---@field name string
---@field storage "simple"|"table"|"struct"|"tag"|"scalar"
---@field value tecs.analysis.Value
---@field node tecs.analysis.Node? Nil for one of the engine's.
---@field fields tecs.analysis.Field[]? Nil if they are not declared, or not all known.
---@field byName table<string, tecs.analysis.Field>
---@field isClosed boolean? Its values have no other members.
---@field hasOwnConstructor boolean?

local components = {}

local luaTypes = {
    number = "number", integer = "number", float = "number", double = "number",
    string = "string", boolean = "boolean", bool = "boolean",
    table = "table", ["function"] = "function",
}

--- What a value gets from its type.
local inherited = { componentType = true, componentName = true, componentId = true }

---@param name string
---@param declared string?
---@return tecs.analysis.Field
local function newField(name, declared)
    declared = declared or "any"
    local bare = declared:gsub("%?$", "")
    return {
        name = name,
        type = declared,
        luaType = luaTypes[bare] or bare:find("^u?int%d+_t$") and "number" or nil,
        isOptional = bare ~= declared or declared:find("nil") ~= nil,
    }
end

--- The items of a table whose contents are all in its constructor.
---@param values tecs.analysis.Values
---@param node tecs.analysis.Node?
---@return tecs.analysis.Node?
function components.itemsOf(values, node)
    local value = values:of(node)
    if not value or value.kind ~= "table" or values:isOpen(value) then
        return nil
    end
    return #values:keysAssignedIn(value) == 0 and value.node or nil
end

---@param values tecs.analysis.Values
---@param node tecs.analysis.Node?
---@param read fun(item: tecs.analysis.Node): string?, string?
---@return tecs.analysis.Field[]?
local function readFields(values, node, read)
    local items = components.itemsOf(values, node)
    local fields = items and {}
    for index, item in ipairs(items or {}) do
        local name, declared = read(item)
        if not name then
            return nil
        end
        fields[index] = newField(name, declared)
    end
    return fields
end

---@param values tecs.analysis.Values
---@param component tecs.analysis.Component
local function readSimple(values, component)
    local call = component.node --[[@as tecs.analysis.Node]]
    component.name = values:text(call[2]) or component.name
    component.fields = readFields(values, call[3], function(item)
        return item.tag == "Pair" and item[1][1] or nil, values:text(item[2])
    end)
    component.isClosed = component.fields ~= nil
end

---@param values tecs.analysis.Values
---@param component tecs.analysis.Component
local function readOptions(values, component)
    local options = values:of(component.node[2])
    if not options or options.kind ~= "table" then
        return
    end
    local given = values:fieldsOf(options)
    component.name = values:text(given.name) or component.name
    component.fields = readFields(values, given.fields, function(item)
        if item.tag == "Table" then
            return values:text(item[1]), values:text(item[2])
        end
        return values:text(item), nil
    end)
    if component.storage == "scalar" then
        component.fields = { newField("value", values:text(given.kind)) }
        return
    end
    component.hasOwnConstructor = (given.init or given.new or given.__call) ~= nil
    local mayGrow = component.storage == "table" and component.hasOwnConstructor
    component.isClosed = component.fields ~= nil and not values:isOpen(options)
        and not (mayGrow or given.container or given.metatable)
end

---@param component tecs.analysis.Component
local function readBuiltin(component)
    local kind = kinds.byType[component.value.object]
    component.name, component.storage = kind.name, kind.storage
    component.hasOwnConstructor = kind.fresh ~= nil
    component.isClosed = kind.storage == "struct"
    component.fields = kind.structure and {}
    for index, field in ipairs(kind.structure and kind.structure.layout.fields or {}) do
        -- An integer may stand for a resource or a choice, and so take a name.
        local isReal = field.count == 0 and (field.type == "float" or field.type == "double")
        component.fields[index] =
            { name = field.name, type = field.type, luaType = isReal and "number" or nil }
    end
end

---@param values tecs.analysis.Values
---@param value tecs.analysis.Value|{storage: string, component: tecs.analysis.Component?}|nil
---@return tecs.analysis.Component? component The same one each time; nil for any other value.
function components.describe(values, value)
    if not value or value.kind ~= "component" or value.component then
        return value and value.component
    end
    local node = value.node
    local component = {
        name = node and syntax.storedAs(node) or "(unnamed)",
        storage = value.storage,
        value = value,
        node = node,
        byName = {},
    }
    if not node then
        readBuiltin(component)
    else
        (value.isSimple and readSimple or readOptions)(values, component)
    end
    for _, field in ipairs(component.fields or {}) do
        component.byName[field.name] = field
    end
    value.component = component
    return component
end

---@param component tecs.analysis.Component
---@return boolean
function components.isRelationship(component)
    local kind = kinds.byType[component.value.object]
    return component.value.isRelationship or kind and kind.relationship or false
end

--- Whether a value of the component is certain to lack that member.
---@param values tecs.analysis.Values
---@param component tecs.analysis.Component
---@param key string
---@return boolean
function components.lacks(values, component, key)
    if not component.isClosed or component.byName[key] then
        return false
    elseif component.storage == "simple" then
        return true
    end
    local value = component.value
    local kind = kinds.byType[value.object]
    local structure = kind and kind.structure --[[@as tecs.Structure]]
    if kind and (structure.properties[key] or structure.getters[key] or kind.type[key] ~= nil) then
        return false
    end
    return not inherited[key] and not (key == "target" and components.isRelationship(component))
        and not values:isAssigned(value, key) and not values:hasComputedKeys(value)
end

return components
