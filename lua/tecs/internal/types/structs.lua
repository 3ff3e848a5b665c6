--- Makes the classes of a component or an event from the description of its struct.
local Class = require("tecs.internal.types.class")

local structs = {}

local luaTypes = {
    float = "number",
    double = "number",
    bool = "boolean",
    string = "string",
    entity = "tecs.Entity",
    named = "integer|string",
    pointer = "ffi.cdata*",
}

---@param choices string[]
---@return string
function structs.choiceType(choices)
    local quoted = {}
    for index, choice in ipairs(choices) do
        if choice:find('["%c\\]') then
            return "string"
        end
        quoted[index] = '"' .. choice .. '"'
    end
    return (table.concat(quoted, "|"))
end

---@param element string
---@return string
function structs.arrayOf(element)
    return (element:find("|") and "(%s)[]" or "%s[]"):format(element)
end

--- Nil for a type that is not one of a struct's.
---@param name string As in `tecs_type`.
---@return string?
function structs.luaType(name)
    return luaTypes[name] or name:find("^u?int%d*_?t?$") and "integer" or nil
end

---@param field tecs.Field
---@param mark string "?" where a nested struct's fields may be left out.
---@return string
local function typeOf(field, mark)
    local element = field.choices and structs.choiceType(field.choices)
        or structs.luaType(field.type)
    if field.nested then
        local parts = {}
        for index, inner in ipairs(field.nested.fields) do
            parts[index] = ("%s%s: %s"):format(inner.name, mark, typeOf(inner, mark))
        end
        element = "{" .. table.concat(parts, ", ") .. "}"
    end
    return field.count > 0 and structs.arrayOf(element or "any") or element or "any"
end

---@param field tecs.Field
---@param defaults ffi.cdata*?
---@return string?
local function defaultOf(field, defaults)
    if not defaults or field.count > 0 or field.nested or field.type == "pointer" then
        return nil
    end
    local value = defaults[field.name]
    if type(value) == "number" then
        return (value % 1 == 0 and math.abs(value) < 2 ^ 53 and "%.0f" or "%g"):format(value)
    end
    return type(value) == "string" and ("%q"):format(value)
        or type(value) == "boolean" and tostring(value) or nil
end

--- Adds a layout's fields to a class. One that the class has already keeps its type and its text.
---@param class tecs.types.Class
---@param layout tecs.Layout
---@param defaults ffi.cdata*?
---@return tecs.types.Member[] arguments The same fields, as a constructor takes them.
function structs.addFields(class, layout, defaults)
    local arguments = {}
    for index, field in ipairs(layout.fields) do
        local declared = class.byName[field.name]
        local member = declared or class:set(field.name, { type = typeOf(field, "") })
        member.default = defaultOf(field, defaults)
        arguments[index] =
            { name = field.name, type = declared and declared.type or typeOf(field, "?") }
    end
    return arguments
end

--- Gives a type the constructors that take its fields in order, and by name.
---@param class tecs.types.Class
---@param value string The class that they make.
---@param arguments tecs.types.Member[]
---@param isEdge boolean? A target comes before the fields.
function structs.addConstructors(class, value, arguments, isEdge)
    local inOrder = { isEdge and "target: tecs.Entity" or nil }
    for _, argument in ipairs(arguments) do
        table.insert(inOrder, ("%s?: %s"):format(argument.name, argument.type))
    end
    local list = table.concat(inOrder, ", ")
    local byName = ("fun(fields: {%s}): %s"):format(list, value)
    if #class.overloads == 0 then
        class.overloads = { ("fun(%s): %s"):format(list, value), list ~= "" and byName or nil }
    end
    for index, overload in ipairs(class.overloads) do
        class.overloads[index] = overload:find("^fun%(fields: table%)") and byName or overload
    end
end

--- LuaLS cannot infer through a generic class, but it can through the element of an array. So an
--- event type passes for an array of its payloads, and a component type for an array of its
--- columns: `world:get` takes `T[][]` and returns `T`.
---@param class tecs.types.Class
---@param element string
function structs.setElement(class, element)
    class:set("[integer]", { type = element })
end

---@param classes table<string, tecs.types.Class>
---@param name string
---@param ... string Its parents, if it is new.
---@return tecs.types.Class
function structs.classNamed(classes, name, ...)
    classes[name] = classes[name] or Class.new(name, ...)
    return classes[name]
end

---@param value tecs.types.Class
---@param arguments tecs.types.Member[]
---@param isEdge boolean?
---@return string
local function usageOf(value, arguments, isEdge)
    local parts = { isEdge and "target" or nil }
    for _, argument in ipairs(arguments) do
        local default = value.byName[argument.name].default
        table.insert(parts, argument.name .. (default and " = " .. default or ""))
    end
    return (table.concat(parts, ", "))
end

---@param classes table<string, tecs.types.Class>
---@param name string Of the class of its values.
---@param kind tecs.Kind
---@return tecs.types.Class type
function structs.addComponent(classes, name, kind)
    local class = structs.classNamed(classes, name .. "Type", "tecs.ComponentType")
    local structure = kind.structure
    if class.byName["[integer]"] then
        -- Its module puts properties of its own in front of the struct.
        return class
    elseif not structure or kind.storage == "scalar" then
        local value = structure and typeOf(structure.layout.fields[1], "")
        structs.setElement(class, structs.arrayOf(value or "any"))
        class.overloads = { value and ("fun(value?: %s): table"):format(value) or "fun(...): any" }
        return class
    end
    local value = structs.classNamed(classes, name)
    local arguments = structs.addFields(value, structure.layout, structure.defaults)
    class.usage = usageOf(value, arguments, kind.relationship)
    if kind.relationship then
        value:set("target", { type = "tecs.Entity" })
    end
    structs.addConstructors(class, name, arguments, kind.relationship)
    structs.setElement(class, name .. "[]")
    return class
end

---@param classes table<string, tecs.types.Class>
---@param name string Of the class of its payloads.
---@param layout tecs.Layout?
---@return tecs.types.Class type
function structs.addEvent(classes, name, layout)
    local class = structs.classNamed(classes, name .. "Type", "tecs.EventType")
    if not classes[name] and layout then
        local arguments = structs.addFields(structs.classNamed(classes, name), layout)
        structs.addConstructors(class, name, arguments)
    elseif #class.overloads == 0 then
        class.overloads = { ("fun(...: any): %s"):format(classes[name] and name or "any") }
    end
    structs.setElement(class, classes[name] and name or "any")
    return class
end

return structs
