--- Defines component types, and finds the ones that C defined.
local check = require("tecs.internal.check")
local kinds = require("tecs.ecs.kinds")
local layouts = require("tecs.internal.layouts")
local native = require("tecs.internal.native")
local packing = require("tecs.ecs.packing")
local savers = require("tecs.ecs.snapshot.savers")
local storage = require("tecs.ecs.storage")
local struct = require("tecs.internal.struct")

---@class tecs.ComponentOptions
---@field name string Unique. Snapshots store it.
---@field requires any[]? Types and instances that join an entity along with this component.
---@field transient boolean? Left out of snapshots.
---@field container table? Becomes the type, and supplies methods.
---@field fields table? Names, or for a struct pairs of name and type.
---@field defaults table? In field order, or by name.
---@field init fun(instance: any, ...: any)?
---@field new (fun(data: table): any)?
---@field __call fun(instance: any, ...: any)?
---@field metatable table? Of a struct.
---@field serialize (fun(instance: any): table?)?
---@field deserialize (fun(world: tecs.World, data: table): any)?

---@class tecs.ScalarOptions: tecs.ComponentOptions
---@field kind "number"|"boolean"|"string"
---@field default number|boolean|string?

---@class tecs.RelationshipOptions: tecs.ComponentOptions
---@field exclusive boolean?
---@field sparse boolean?
---@field reverseIndex boolean?
---@field cascadeDelete boolean?

local components = {}

---@param ... table
---@return table
local function merge(...)
    local merged = {}
    for _, source in ipairs({ ... }) do
        for name, value in pairs(source) do
            merged[name] = value
        end
    end
    return merged
end

local commonOptions = {
    name = check.name,
    requires = check.list,
    transient = check.boolean,
    container = check.table,
}
local savedOptions =
    merge(commonOptions, { serialize = check.callable, deserialize = check.callable })
local scalarOptions = merge(savedOptions, { kind = check.later, default = check.later })
local tableOptions = merge(savedOptions, {
    fields = check.list,
    defaults = check.table,
    init = check.callable,
    new = check.callable,
    __call = check.callable,
})
local structOptions = merge(tableOptions, { metatable = check.table })
local edgeOptions = {
    exclusive = check.boolean,
    sparse = check.boolean,
    reverseIndex = check.boolean,
    cascadeDelete = check.boolean,
}

local reservedNames = { componentType = true }
local reservedEdgeNames = { componentType = true, target = true }

local scalarTypes = { number = "double", boolean = "bool", string = "string" }

--- Checks what every factory takes, before anything is made.
---@param factory string
---@param options table
---@param allowed table
---@param relationship boolean?
---@return tecs.Kind
local function begin(factory, options, allowed, relationship)
    check.options(options, factory, relationship and merge(allowed, edgeOptions) or allowed)
    local name = options.name
    check.name(name, factory .. ": name")
    if native.findComponent(name) ~= 0 then
        check.fail("%s: a component named '%s' already exists", factory, name)
    elseif kinds.byType[options.container] then
        check.fail("%s: the container is a component type already", name)
    elseif options.defaults and not options.fields then
        check.fail("%s: defaults need fields", name)
    elseif options.init and not options.fields and not options.new then
        check.fail("%s: init needs fields or new", name)
    elseif options.transient and options.serialize then
        check.fail("%s: a transient component is never saved, so it takes no serialize", name)
    end
    local kind = {
        name = name,
        type = options.container or {},
        relationship = relationship,
        exclusive = options.exclusive,
        sparse = options.sparse,
        transient = options.transient,
        serialize = options.serialize,
        deserialize = options.deserialize,
    }
    return kind
end

---@param options tecs.ComponentOptions
---@param cause string
local function needSaveHooks(options, cause)
    if not options.transient and not (options.serialize and options.deserialize) then
        check.fail("%s: %s; give it serialize and deserialize, or make it transient",
            options.name, cause)
    end
end

--- Registers the component with C, which gives it its id.
---@param kind tecs.Kind
---@param options table
---@param stored {table: boolean?, scalar: boolean?}
local function register(kind, options, stored)
    local structure, requires = kind.structure, {}
    for index, requirement in ipairs(options.requires or {}) do
        requires[index] = kinds.pattern(requirement)
    end
    kind.saver = savers.create(kind, options, stored.table)
    local description = merge(options, stored, {
        saver = kind.saver,
        relationship = kind.relationship,
        layout = structure and structure.layout.native,
        defaults = structure and structure.defaults,
    })
    local pack = packing.pack(nil, requires, #requires, kind.name .. ": each requirement", true)
    kind.id = native.registerComponent(description, pack.values, pack.count)
    packing.finish(pack, kind.id ~= 0)
end

---@param kind tecs.Kind
---@param options table
---@return tecs.ComponentType
local function defineStruct(kind, options)
    local edge = kind.relationship
    if not edge and #(options.fields or {}) == 0 then
        check.fail("%s: a struct needs fields; a component without data is a tag", kind.name)
    end
    local layout = layouts.parse(
        kind.name, options.fields or {}, edge and reservedEdgeNames or reservedNames, edge)
    if next(layout.pointerTypes) then
        needSaveHooks(options, "a pointer field cannot be saved as it is")
    end
    kind.structure = layouts.define(layout, options.defaults,
        { edge = edge, methods = kind.type, metatable = options.metatable })
    register(kind, options, {})
    storage.struct(kind, options)
    kinds.register(kind)
    return kind.type
end

---@param kind tecs.Kind
---@param options table
---@return tecs.ComponentType
local function defineTable(kind, options)
    local names, taken = {}, merge(kind.relationship and reservedEdgeNames or reservedNames)
    for index, name in ipairs(options.fields or {}) do
        check.name(name, kind.name .. ": the name of a field")
        if taken[name] then
            check.fail("%s: the field name '%s' is repeated or reserved", kind.name, name)
        end
        names[index], taken[name] = name, true
    end
    if kind.relationship and (options.init or options.__call) then
        needSaveHooks(options, "an edge with init or __call cannot be rebuilt from its fields")
    end
    local defaults = layouts.orderDefaults(options.defaults, names, kind.name)
    kind.fieldNames = names
    register(kind, options, { table = true })
    storage.table(kind, defaults, options)
    kinds.register(kind)
    return kind.type
end

--- A component whose values are C structs, stored side by side.
---@param options tecs.ComponentOptions
---@return tecs.ComponentType
function components.newFFIComponent(options)
    return (defineStruct(begin("newFFIComponent", options, structOptions), options))
end

--- A component whose values are Lua tables.
---@param options tecs.ComponentOptions
---@return tecs.ComponentType
function components.newComponent(options)
    return (defineTable(begin("newComponent", options, tableOptions), options))
end

--- A component with no data.
---@param options tecs.ComponentOptions
---@return tecs.ComponentType
function components.newTagComponent(options)
    local kind = begin("newTagComponent", options, commonOptions)
    register(kind, options, {})
    storage.tag(kind)
    kinds.register(kind)
    return kind.type
end

--- A component that is one number, boolean or string.
---@param options tecs.ScalarOptions
---@return tecs.ComponentType
function components.newScalarComponent(options)
    local kind = begin("newScalarComponent", options, scalarOptions)
    local fieldType = scalarTypes[options.kind]
    if not fieldType then
        check.refuse(options.kind, kind.name .. ": kind", '"number", "boolean" or "string"')
    end
    local layout = layouts.parse(kind.name, { { "value", fieldType } }, reservedNames)
    kind.structure = layouts.define(layout, { options.default }, {})
    register(kind, options, { scalar = true })
    storage.scalar(kind)
    kinds.register(kind)
    return kind.type
end

--- A relationship whose edges are a target alone, or tables.
---@param options tecs.RelationshipOptions
---@return tecs.ComponentType
function components.newRelationship(options)
    local kind = begin("newRelationship", options, tableOptions, true)
    local hasPayload = options.fields or options.new or options.__call
    return ((hasPayload and defineTable or defineStruct)(kind, options))
end

--- A relationship whose edges are C structs.
---@param options tecs.RelationshipOptions
---@return tecs.ComponentType
function components.newFFIRelationship(options)
    return (defineStruct(begin("newFFIRelationship", options, structOptions, true), options))
end

--- Adds to a type's `requires`, which is how two come to require each other. No world may have
--- used the type yet.
---@param component tecs.ComponentType
---@param requirement any
function components.addRequirement(component, requirement)
    local kind = kinds.term(component, "addRequirement: the component")
    local list = { kinds.pattern(requirement) }
    local pack = packing.pack(nil, list, 1, "addRequirement: the requirement", true)
    packing.finish(pack, native.addRequirement(kind.id, pack.values))
end

--- The type of a registered component.
---@param id integer
---@param options {init: function?, __call: function?, isValid: function?}? Read on first use.
---   `isValid` spares a call to the `validate` hook, across which no allocation can be dropped.
---@return tecs.ComponentType
function components.typeWithId(id, options)
    if kinds.byId[id] then
        return kinds.byId[id].type
    end
    local described = native.describeComponent(id)
    local kind = {
        id = id,
        name = described.name,
        type = {},
        relationship = described.relationship,
        exclusive = described.exclusive,
        sparse = described.sparse,
        transient = described.transient,
        validated = described.validated,
    }
    if described.layout.size == 0 then
        storage.tag(kind)
    else
        kind.structure = struct.define(kind.name, described.layout,
            { edge = kind.relationship, hooked = described.hooked, methods = kind.type })
        storage[described.scalar and "scalar" or "struct"](kind, options or {})
    end
    kinds.register(kind)
    return kind.type
end

--- The type with that name, whether Lua or C defined it.
---@param name string
---@return tecs.ComponentType?
function components.findComponent(name)
    local id = native.findComponent(name)
    return id ~= 0 and components.typeWithId(id) or nil
end

return components
