--- Finds a project's components, queries and systems, and each use of a component's value.
local Values = require("tecs.internal.analysis.values")
local components = require("tecs.internal.analysis.components")
local syntax = require("tecs.internal.analysis.syntax")
local usage = require("tecs.internal.analysis.usage")

---@class tecs.analysis.Term
---@field node tecs.analysis.Node
---@field role "include"|"includeAny"|"exclude"
---@field component tecs.analysis.Component? Nil if it is unresolved.

---@class tecs.analysis.Query
---@field name string?
---@field node tecs.analysis.Node
---@field terms tecs.analysis.Term[]
---@field isDynamic boolean? Its list is built as the game runs.
---@field owner tecs.analysis.System?

---@class tecs.analysis.System
---@field name string?
---@field node tecs.analysis.Node
---@field phase string?
---@field body tecs.analysis.Node? Nil if it is unresolved.
---@field query tecs.analysis.Query? Of a simple system.

---@class tecs.analysis.Touch
---@field component tecs.analysis.Component
---@field node tecs.analysis.Node Names the component.
---@field usage tecs.analysis.Usage
---@field within tecs.analysis.Node? The function that it is in.
---@field query tecs.analysis.Query? For a callback's parameter.

---@class tecs.analysis.Loop
---@field query tecs.analysis.Query
---@field node tecs.analysis.Node The call.
---@field body tecs.analysis.Node? What runs for each entity, or for each archetype.
---@field isByArchetype boolean?

---@class tecs.analysis.Model
---@field values tecs.analysis.Values
---@field components tecs.analysis.Component[]
---@field queries tecs.analysis.Query[]
---@field systems tecs.analysis.System[]
---@field loops tecs.analysis.Loop[]
---@field touches tecs.analysis.Touch[]
---@field references tecs.analysis.Node[] Each expression that must be a component.
---@field givenValues {component: tecs.analysis.Component, call: tecs.analysis.Node}[]
---@field package typeIn table<tecs.analysis.Value, tecs.analysis.Value> By `container`.
---@field package holders table<tecs.analysis.Value, boolean> Whether each table has a component.
---@field package queryAt table<tecs.analysis.Node, tecs.analysis.Query|false>
local Model = {}
Model.__index = Model

local expandsToMany = { Call = true, Invoke = true, Dots = true }

---@param node tecs.analysis.Node?
---@return tecs.analysis.Component?
function Model:componentOf(node)
    local value = self.values:of(node)
    return (components.describe(self.values, self.typeIn[value] or value))
end

--- The component that `C(...)` or `C.new(...)` builds.
---@param call tecs.analysis.Node
---@return tecs.analysis.Component?
function Model:componentBuiltBy(call)
    local isNew = call[1].tag == "Index" and syntax.textOf(call[1][2]) == "new"
    return (self:componentOf(isNew and call[1][1] or call[1]))
end

--- A table that is given to a factory as `container` becomes the component.
---@param call tecs.analysis.Node
function Model:noteContainer(call)
    local values = self.values
    local made = values:of(call)
    if made and made.kind == "component" and made.node == call then
        local container = values:of((values:fieldOf(values:of(call[2]), "container")))
        if container and container.kind == "table" then
            self.typeIn[container] = made
        end
    end
end

--- Whether the expression looks in vain in a table of components, as `Parts.Helth` does. That is
--- a slip even where nothing is known of the world.
---@param node tecs.analysis.Node?
---@return boolean
function Model:missesAmongComponents(node)
    local value = self.values:of(node)
    local holder = value and value.kind == "absent" and value.object
    if holder and self.holders[holder] == nil then
        self.holders[holder] = false
        for _, expression in pairs(self.values:fieldsOf(holder)) do
            self.holders[holder] = self.holders[holder] or self:componentOf(expression) ~= nil
        end
    end
    return self.holders[holder] or false
end

--- Other libraries have methods with the names of a world's.
---@param call tecs.analysis.Node
---@return boolean
function Model:isForeign(call)
    local receiver = self.values:of(call[1])
    return receiver ~= nil and (receiver.kind == "table" or receiver.kind == "engine")
end

---@param query tecs.analysis.Query
---@param list tecs.analysis.Node?
---@param role string
function Model:addTerms(query, list, role)
    local items = components.itemsOf(self.values, list)
    query.isDynamic = query.isDynamic or items == nil
    for index, item in ipairs(items or {}) do
        local component = self:componentOf(item)
        table.insert(query.terms, { node = item, role = role, component = component })
        if index == #items and expandsToMany[item.tag] and not component then
            query.isDynamic = true
        end
    end
end

--- Other libraries have methods named `query` too.
---@param call tecs.analysis.Node
---@param query tecs.analysis.Query
---@return boolean
function Model:isSimpleQuery(call, query)
    local receiver = self.values:of(call[1])
    local isOurs = receiver ~= nil and receiver.kind == "world"
    for _, term in ipairs(query.terms) do
        isOurs = isOurs or term.component ~= nil and term.component.storage == "simple"
            or self:missesAmongComponents(term.node)
    end
    return isOurs or not receiver and syntax.dottedName(call[1]) == "world" and call[3] ~= nil
end

---@param call tecs.analysis.Node
---@param query tecs.analysis.Query
function Model:readDescriptor(call, query)
    local options = self.values:of(call[3])
    local isKnown = options and options.kind == "table" and not self.values:isOpen(options)
    query.isDynamic = call[3] ~= nil and not isKnown
    for _, role in ipairs(isKnown and { "include", "includeAny", "exclude" } or {}) do
        local list, isAbsent = self.values:fieldOf(options, role)
        if not isAbsent then
            self:addTerms(query, list, role)
        end
    end
    query.name = self.values:text((self.values:fieldOf(options, "name"))) or query.name
end

--- The query that a call makes: of `query`, `newQuery` or the simple module's `system`.
---@param call tecs.analysis.Node
---@return tecs.analysis.Query?
function Model:queryMadeBy(call)
    if self.queryAt[call] == nil then
        local query = { node = call, name = syntax.storedAs(call), terms = {} }
        local method = call.tag == "Invoke" and call[2][1]
        if method == "newQuery" then
            self:readDescriptor(call, query)
        else
            self:addTerms(query, call[3], "include")
        end
        local isForeign = method == "newQuery" and self:isForeign(call)
            or method == "query" and not self:isSimpleQuery(call, query)
        self.queryAt[call] = not isForeign and query
    end
    return self.queryAt[call] or nil
end

---@param node tecs.analysis.Node?
---@return tecs.analysis.Node?
function Model:functionOf(node)
    local value = self.values:of(node)
    return value and value.kind == "function" and value.node or nil
end

---@param query tecs.analysis.Query
---@param call tecs.analysis.Node
---@param body tecs.analysis.Node?
function Model:addCallback(query, call, body)
    table.insert(self.loops, { query = query, node = call, body = body })
    local parameters = body and body[1] or {}
    local rest = parameters[#parameters]
    for index, term in ipairs(body and query.terms or {}) do
        local found, parameter = usage.new(), parameters[index + 1]
        if parameter and parameter.tag == "Id" then
            usage.followVariable(found, parameter.variable, usage.VALUE)
        else
            found.escapes = rest ~= nil and rest.tag == "Dots"
        end
        self.touches[#self.touches + 1] = term.component and {
            component = term.component,
            node = term.node,
            usage = found,
            within = body,
            query = query,
        }
    end
end

---@param call tecs.analysis.Node
function Model:addSimpleSystem(call)
    local query = self:queryMadeBy(call) --[[@as tecs.analysis.Query]]
    local system =
        { name = query.name, node = call, body = self:functionOf(call[4]), query = query }
    query.owner = system
    table.insert(self.systems, system)
    self:addCallback(query, call, system.body)
end

---@param call tecs.analysis.Node
function Model:addScheduledSystem(call)
    local values = self.values
    local options = values:of(call[3])
    local phase = values:of((values:fieldOf(options, "phase")))
    table.insert(self.systems, {
        name = values:text((values:fieldOf(options, "name"))),
        node = call,
        phase = phase and phase.path and phase.path:match("%w+$"),
        body = self:functionOf((values:fieldOf(options, "run"))),
    })
end

---@param node tecs.analysis.Node?
---@return tecs.analysis.Query?
function Model:queryOf(node)
    local value = self.values:of(node)
    return value and value.kind == "query" and self:queryMadeBy(value.node) or nil
end

---@param call tecs.analysis.Node
function Model:addLoop(call)
    local query = self:queryOf(call[1])
    if query and call[2][1] == "each" then
        self:addCallback(query, call, self:functionOf(call[3]))
    elseif query then
        local statement = call.parent.parent
        local body = statement and statement.tag == "Forin" and statement[3] or nil
        table.insert(self.loops, { query = query, node = call, body = body, isByArchetype = true })
    end
end

--- What each method does by being called, and whether it returns the value.
local accessors = {
    get = { returns = true },
    getMut = { returns = true, mayWrite = true },
    has = {},
    add = { returns = true, writes = true },
    remove = { returns = true, writes = true },
    set = { writes = true },
    batchSet = { writes = true },
    batchRemove = { writes = true },
    getFirstRelationship = { returns = true },
    forEachRelationship = { visits = true },
}

--- What a call of an accessor does with the component's value.
---@param call tecs.analysis.Node
---@param component tecs.analysis.Component
---@param isColumn boolean?
---@return tecs.analysis.Usage
function Model:usageIn(call, component, isColumn)
    local accessor, found = accessors[call[2][1]], usage.new(component)
    local visitor = accessor.visits and self:functionOf(call[5])
    local parameter = visitor and visitor[1][1]
    if accessor.returns then
        usage.follow(found, call, isColumn and usage.COLUMN or usage.VALUE)
    elseif parameter and parameter.tag == "Id" then
        usage.followVariable(found, parameter.variable, usage.VALUE)
    elseif accessor.visits then
        found.escapes = not visitor or parameter ~= nil
    end
    found.writes = found.writes or accessor.writes or accessor.mayWrite and not found.reads
    return found
end

local takesInstance = { set = true, batchSet = true }

---@param call tecs.analysis.Node
function Model:addAccess(call)
    local accessor, receiver = accessors[call[2][1]], self.values:of(call[1])
    local isColumn = #call == 3 and accessor.returns and not accessor.writes
    local node = isColumn and call[3] or call[4]
    if not node or self:isForeign(call) then
        return
    end
    local takesType = receiver and receiver.kind == "world" and not takesInstance[call[2][1]]
    if takesType or self:missesAmongComponents(node) then
        table.insert(self.references, node)
    end
    local component = self:componentOf(node) or node.tag == "Call" and self:componentBuiltBy(node)
    if not component then
        return
    end
    local found = self:usageIn(call, component, isColumn)
    table.insert(self.touches,
        { component = component, node = node, usage = found, within = call.within })
    if call[2][1] == "add" or call[2][1] == "set" then
        table.insert(self.givenValues, { component = component, call = call })
    end
end

local loopMethods = { each = true, iter = true, group = true, count = true }
local batchMethods = { batchSet = true, batchRemove = true, batchDespawn = true }

---@param call tecs.analysis.Node
function Model:addBatch(call)
    local query = self:queryOf(call[3])
    if query then
        table.insert(self.loops, { query = query, node = call, isByArchetype = true })
    end
    if accessors[call[2][1]] then
        self:addAccess(call)
    end
end

---@param call tecs.analysis.Node
function Model:addSpawn(call)
    for slot = 3, #call do
        local node = call[slot].tag == "Call" and call[slot][1] or call[slot]
        if self:missesAmongComponents(node) then
            table.insert(self.references, node)
        end
    end
end

---@param call tecs.analysis.Node
function Model:addCall(call)
    local value, method = self.values:of(call), call.tag == "Invoke" and call[2][1]
    local made = value and value.node == call and value.kind
    if made == "query" or made == "system" then
        self.queries[#self.queries + 1] = self:queryMadeBy(call)
    end
    if made == "component" then
        table.insert(self.components, self:componentOf(call))
    elseif made == "system" then
        self:addSimpleSystem(call)
    elseif method == "addSystem" then
        self:addScheduledSystem(call)
    elseif loopMethods[method] then
        self:addLoop(call)
    elseif batchMethods[method] then
        self:addBatch(call)
    elseif method == "spawn" then
        self:addSpawn(call)
    elseif accessors[method] then
        self:addAccess(call)
    elseif not method then
        local component = self:componentBuiltBy(call)
        self.givenValues[#self.givenValues + 1] = component
            and { component = component, call = call }
    end
end

---@param project tecs.analysis.Project
---@return tecs.analysis.Model
function Model.build(project)
    local self = setmetatable({
        values = Values.new(project),
        components = {}, queries = {}, systems = {}, loops = {}, touches = {},
        references = {}, givenValues = {}, queryAt = {}, typeIn = {}, holders = {},
    }, Model)
    for _, file in ipairs(project.files) do
        for _, call in ipairs(file.calls) do
            self:noteContainer(call)
        end
    end
    for _, file in ipairs(project.files) do
        for _, call in ipairs(file.calls) do
            self:addCall(call)
        end
    end
    for _, query in ipairs(self.queries) do
        for _, term in ipairs(query.terms) do
            table.insert(self.references, term.node)
        end
    end
    return self
end

return Model
