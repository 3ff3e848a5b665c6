--- The errors that `tecs check` reports. Whatever is not certain gives none.
local Values = require("tecs.internal.analysis.values")
local components = require("tecs.internal.analysis.components")
local syntax = require("tecs.internal.analysis.syntax")

---@class tecs.analysis.Finding
---@field node tecs.analysis.Node
---@field message string

---@class tecs.analysis.Checker
---@field values tecs.analysis.Values
---@field findings tecs.analysis.Finding[]
local Checker = {}
Checker.__index = Checker

local luaKinds = {
    ["nil"] = true, boolean = true, number = true, string = true, table = true, ["function"] = true,
}

---@param node tecs.analysis.Node
---@param format string
---@param ... any
function Checker:report(node, format, ...)
    table.insert(self.findings, { node = node, message = format:format(...) })
end

---@param node tecs.analysis.Node
function Checker:reference(node)
    local value = self.values:of(node)
    local name = syntax.dottedName(node) or syntax.textOf(node)
    if self.values:isMissing(value) then
        self:report(node, "unknown component '%s'", name or "?")
    elseif value and luaKinds[value.kind] and not self.mayBeContainer(value) then
        self:report(node, "unknown component%s: it is a %s", name and " '" .. name .. "'" or "",
            value.kind)
    end
end

--- A table that is given to a factory as `container` becomes the component.
---@param value tecs.analysis.Value
---@return boolean
function Checker.mayBeContainer(value)
    return value.kind == "table" and value.node.target ~= nil
end

---@param component tecs.analysis.Component
---@param field tecs.analysis.Field?
---@param node tecs.analysis.Node?
function Checker:fieldType(component, field, node)
    local value = self.values:of(node)
    if not (node and field and field.luaType and value and luaKinds[value.kind]) then
        return
    end
    local mayBeNil = field.isOptional or component.storage ~= "simple"
    if value.kind ~= field.luaType and not (value.kind == "nil" and mayBeNil) then
        self:report(node, "field '%s' of %s must be a %s, got %s",
            field.name, component.name, field.luaType, value.kind)
    end
end

---@param component tecs.analysis.Component
---@param key tecs.analysis.Node
function Checker:fieldName(component, key)
    if components.lacks(self.values, component, key[1]) then
        self:report(key, "%s has no field '%s'", component.name, key[1])
    end
end

---@param component tecs.analysis.Component
---@param value tecs.analysis.Value
function Checker:tableFields(component, value)
    for name, node in pairs(self.values:fieldsOf(value)) do
        if node.tag ~= "Nil" then
            self:fieldName(component, node.target and node.target[2] or node.parent[1])
        end
        self:fieldType(component, component.byName[name], node)
    end
end

--- What `add` is given must be whole, since the simple module has no defaults.
---@param component tecs.analysis.Component
---@param node tecs.analysis.Node?
function Checker:addedValue(component, node)
    local value = self.values:of(node)
    if not (node and value and component.isClosed and luaKinds[value.kind]) then
        return
    elseif value.kind ~= "table" then
        if #component.fields > 0 then
            self:report(node, "a value of %s must be a table, got %s", component.name, value.kind)
        end
        return
    end
    self:tableFields(component, value)
    for _, field in ipairs(component.fields) do
        local _, isAbsent = self.values:fieldOf(value, field.name)
        if isAbsent and not field.isOptional and not self.values:isOpen(value) then
            self:report(node, "this value of %s misses the field '%s'", component.name, field.name)
        end
    end
end

--- The engine's constructors may take more than their fields, so they are asked.
---@param component tecs.analysis.Component
---@param value tecs.analysis.Value
function Checker:builtinFields(component, value)
    for name, node in pairs(Values.written(value)) do
        self:fieldType(component, component.byName[name], node)
        if components.lacks(self.values, component, name) then
            local _, refusal = pcall(component.value.object, { [name] = false })
            if type(refusal) == "string" and refusal:find("has no field", 1, true) then
                self:fieldName(component, node.parent[1])
            end
        end
    end
end

---@param component tecs.analysis.Component
---@param call tecs.analysis.Node
function Checker:arguments(component, call)
    local skipped = components.isRelationship(component) and 2 or 1
    for slot = skipped + 1, #call do
        self:fieldType(component, component.fields[slot - skipped], call[slot])
    end
    local node = call[skipped + #component.fields + 1]
    local extra = self.values:of(node)
    if extra and #component.fields > 0 and luaKinds[extra.kind] and extra.kind ~= "nil" then
        self:report(node, "%s has no field for this argument", component.name)
    end
end

--- For `set(entity, C, value)`, which builds a struct from a table and keeps any other value.
---@param component tecs.analysis.Component
---@param node tecs.analysis.Node?
function Checker:setValue(component, node)
    local value = self.values:of(node)
    if component.storage == "scalar" and component.fields then
        self:fieldType(component, component.fields[1], node)
    elseif value and value.kind == "table" and not component.node then
        self:builtinFields(component, value)
    elseif value and value.kind == "table" and not component.hasOwnConstructor then
        self:tableFields(component, value)
    end
end

---@param component tecs.analysis.Component
---@param call tecs.analysis.Node
function Checker:construction(component, call)
    local value = #call == 2 and self.values:of(call[2]) or nil
    local takesNames = component.storage == "struct" or call[1].tag == "Index"
        and call[1][2][1] == "new"
    if value and value.kind == "table" and not component.node then
        self:builtinFields(component, value)
    elseif component.hasOwnConstructor or not component.fields then
        return
    elseif value and value.kind == "table" and takesNames then
        self:tableFields(component, value)
    else
        self:arguments(component, call)
    end
end

---@param model tecs.analysis.Model
---@return tecs.analysis.Finding[]
return function(model)
    local self = setmetatable({ values = model.values, findings = {} }, Checker)
    for _, node in ipairs(model.references) do
        self:reference(node)
    end
    for _, given in ipairs(model.givenValues) do
        if given.call.tag == "Invoke" and given.component.storage == "simple" then
            self:addedValue(given.component, given.call[5])
        elseif given.call.tag == "Invoke" then
            self:setValue(given.component, given.call[5])
        elseif given.component.storage ~= "simple" then
            self:construction(given.component, given.call)
        end
    end
    for _, touch in ipairs(model.touches) do
        for _, member in ipairs(touch.usage.members) do
            self:fieldName(touch.component, member[2])
            self:fieldType(touch.component, touch.component.byName[member[2][1]], member.assigned)
        end
    end
    return self.findings
end
