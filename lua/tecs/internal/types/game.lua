--- Makes classes for a project's own components, from what the analysis finds in its files.
---
--- A factory's result is typed by the name that it is given: the component "Health" has the type
--- `game.HealthType`, and its values are `game.Health`.
local Class = require("tecs.internal.types.class")
local structs = require("tecs.internal.types.structs")

local game = {}

local plainTypes = {
    any = true, boolean = true, integer = true, number = true, string = true, table = true,
    userdata = true, ["function"] = true,
}

---@param field tecs.analysis.Field
---@param storage string
---@return string
local function typeOf(field, storage)
    local bare = field.type:gsub("%?$", "")
    local element, isArray = bare:gsub("%s*%[%d*%]$", "")
    local found = plainTypes[element] and element or structs.luaType(element) or "any"
    found = storage == "simple" and found == "integer" and "number" or found
    return isArray > 0 and structs.arrayOf(found) or found
end

--- The functions and values that the game stores in the type, which its values have too.
---@param value tecs.types.Class
---@param component tecs.analysis.Component
---@param model tecs.analysis.Model
---@param project tecs.analysis.Project
local function addAssigned(value, component, model, project)
    for _, file in ipairs(project.files) do
        for _, store in ipairs(file.stores) do
            local name = store[2].tag == "String" and store[2][1]:match("^%a[%w_]*$")
            if name and not value.byName[name] and model.values:of(store[1]) == component.value then
                value:set(name, { type = "any" })
            end
        end
    end
end

--- Components that share a name, as those of two games in one folder may, share their fields.
---@param value tecs.types.Class
---@param component tecs.analysis.Component
---@return tecs.types.Member[]? arguments Nil unless the constructor is known.
local function addFields(value, component)
    local arguments, hasOddName = {}, false
    for index, field in ipairs(component.fields or {}) do
        local declared, earlier = typeOf(field, component.storage), value.byName[field.name]
        if field.name:find("^%a[%w_]*$") then
            arguments[index] = value:set(field.name, {
                type = earlier and earlier.type ~= declared and "any" or declared,
                isOptional = field.isOptional,
            })
        else
            hasOddName = true
        end
    end
    if not component.isClosed or hasOddName then
        value:set("[string]", { type = "any" })
    end
    local isKnown = component.fields and not component.hasOwnConstructor and not hasOddName
    return isKnown and arguments or nil
end

---@param classes table<string, tecs.types.Class>
---@param component tecs.analysis.Component
---@return tecs.types.Class value
local function addComponent(classes, component)
    local isSimple = component.storage == "simple"
    local name = (isSimple and "game.simple." or "game.") .. component.name
    local isRepeat = classes[name .. "Type"] ~= nil
    local class = structs.classNamed(
        classes, name .. "Type", isSimple and "tecs.simple.Component" or "tecs.ComponentType")
    local value = structs.classNamed(classes, name)
    local arguments = addFields(value, component)
    local isEdge = component.value.isRelationship
    if isEdge then
        value:set("target", { type = "tecs.Entity" })
    end
    -- A simple component has no columns, and without a schema it may hold any value.
    structs.setElement(class, not isSimple and name .. "[]" or component.fields and name or "any")
    if arguments and not isSimple and not isRepeat then
        structs.addConstructors(class, name, arguments, isEdge)
    elseif not isSimple then
        class.overloads = { "fun(...: any): " .. name }
    end
    return value
end

---@param model tecs.analysis.Model
---@param project tecs.analysis.Project
---@return tecs.types.Class[]
function game.classes(model, project)
    local classes, sorted = {}, {}
    for _, component in ipairs(model.components) do
        local hasValues = component.storage ~= "tag" and component.storage ~= "scalar"
        if component.node and hasValues and component.name:find("^[%a_][%w_.%-]*$") then
            addAssigned(addComponent(classes, component), component, model, project)
        end
    end
    for index, name in ipairs(Class.sortedKeys(classes)) do
        sorted[index] = classes[name]
    end
    return sorted
end

local factories = {
    newComponent = "T",
    newFFIComponent = "T",
    -- Until the definitions are written again, a new relationship still has `targeting`.
    newFFIRelationship = "T|tecs.ComponentType",
    newRelationship = "T|tecs.ComponentType",
}

---@param member tecs.types.Member
---@param first string The type of its first parameter.
---@param result string
local function capture(member, first, result)
    local signature = member.signature --[[@as tecs.types.Signature]]
    signature.generic = "T"
    signature.params[1] = { name = signature.params[1].name, type = first }
    signature.returns = { { type = result } }
end

--- A component that is newer than the definitions has a class that nothing declares, which LuaLS
--- lets pass only for a table.
---@param slots (tecs.types.Slot|tecs.types.Member)[]
local function admitNewComponents(slots)
    for _, slot in ipairs(slots) do
        for _, name in ipairs({ "tecs%.ComponentType", "tecs%.simple%.Component" }) do
            if slot.type and slot.type:find("^" .. name .. "%[%]") then
                slot.type = slot.type:gsub(name, "(%0|table)")
            elseif slot.type and slot.type:find("^" .. name .. "$") then
                slot.type = slot.type .. "|table"
            end
        end
    end
end

--- Makes each factory return the class that is named after its component.
---@param api tecs.types.Api
function game.captureNames(api)
    for _, class in pairs(api.classes) do
        admitNewComponents(class.name:find("Options$") and class.members or {})
        for _, member in ipairs(class.members) do
            admitNewComponents(member.signature and member.signature.params or {})
        end
    end
    for name, result in pairs(factories) do
        local member = api.classes["tecs.ecs"].byName[name]
        capture(member, member.signature.params[1].type .. "|{[string]: game.`T`Type}", result)
    end
    capture(api.classes["tecs.simple"].byName.component, "game.simple.`T`Type", "T")
end

return game
