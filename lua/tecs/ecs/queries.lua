--- Queries and their loops.
---
--- A loop keeps no state of its own: the query remembers where each archetype stood when it was
--- last visited. So loops allocate nothing, nest, and may be left early.
local archetypes = require("tecs.ecs.archetypes")
local check = require("tecs.internal.check")
local kinds = require("tecs.ecs.kinds")
local leaves = require("tecs.internal.leaves")
local native = require("tecs.internal.native")
local world = require("tecs.ecs.world")

local withId = archetypes.withId
local queryArchetype, queryCount, queryIsOpen, rowCount =
    leaves.queryArchetype, leaves.queryCount, leaves.queryIsOpen, leaves.rowCount
local nextGroup, groupOf, groupStart, groupCount =
    leaves.nextGroup, leaves.groupOf, leaves.groupStart, leaves.groupCount

---@class tecs.World
local World = world.World

---@class tecs.QueryOptions
---@field include tecs.ComponentType[]? All of these.
---@field includeAny tecs.ComponentType[]? One or more of these.
---@field exclude tecs.ComponentType[]? None of these.
---@field name string?
---@field type "logic"|"render"? A logic query leaves out paused entities.
---@field temp boolean? Matches only the archetypes that exist now.
---@field groupBy (fun(archetype: tecs.Archetype): integer)?
---@field onEntitiesAdded tecs.RangeCallback?
---@field onEntitiesRemoved tecs.RangeCallback?

---@alias tecs.QueryStep fun(query, previous): tecs.Archetype, integer, table<integer, tecs.Entity>

---@class tecs.Query
---@field name string?
---@field _handle userdata
---@field _parent tecs.World
---@field _successors table<tecs.Archetype, integer> The index after each archetype's.
local Query = {}
Query.__index = Query

local queries = { Query = Query }

local LARGEST_GROUP = check.LARGEST_EXACT

---@param self any
---@return userdata
local function handleOf(self)
    if getmetatable(self) ~= Query then
        check.wrongSelf(self, "a query")
    end
    return self._handle
end

---@param self any
---@return userdata
local function openHandle(self)
    local handle = handleOf(self)
    if queryIsOpen(handle) == 0 then
        native.checkQuery(self)
    end
    return handle
end

---@param self tecs.Query
---@param index integer
---@return tecs.Archetype?
local function visit(self, index)
    local id = queryArchetype(self._handle, index)
    if id > 0 then
        local archetype = withId(self._parent, id)
        self._successors[archetype] = index + 1
        return archetype
    elseif id < 0 then
        native.checkQuery(self)
    end
    return nil
end

---@param self tecs.Query
---@param previous tecs.Archetype?
local function step(self, previous)
    local archetype = visit(self, previous and self._successors[previous] or 0)
    if archetype then
        return archetype, rowCount(archetype._view), archetype.entities
    end
    return nil
end

--- `for archetype, count, entities in query:iter()` visits each non-empty match.
---@return tecs.QueryStep
---@return tecs.Query
function Query:iter()
    handleOf(self)
    return step, self
end

--- The number of entities that match.
---@return integer
function Query:count()
    local count = queryCount(handleOf(self))
    if count < 0 then
        native.checkQuery(self)
    end
    return count
end

---@param self tecs.Query
---@param previous integer?
---@return integer?
local function stepGroups(self, previous)
    local group = nextGroup(openHandle(self), previous and previous + 1 or -LARGEST_GROUP)
    return group == group and group or nil
end

--- `for id in query:groups()` visits the non-empty groups, ascending.
---@return fun(query, previous): integer?
---@return tecs.Query
function Query:groups()
    handleOf(self)
    return stepGroups, self
end

---@param self tecs.Query
---@param previous tecs.Archetype|integer At first, the group.
local function stepInGroup(self, previous)
    local handle = openHandle(self)
    local group, index
    if type(previous) == "number" then
        group, index = previous, groupStart(handle, previous)
    else
        group, index = groupOf(handle, previous._view), self._successors[previous]
    end
    local archetype = visit(self, index)
    if archetype and groupOf(handle, archetype._view) == group then
        return archetype, rowCount(archetype._view), archetype.entities
    end
    return nil
end

--- As `iter`, over one group.
---@param id integer
---@return tecs.QueryStep
---@return tecs.Query
---@return integer
function Query:group(id)
    handleOf(self)
    check.integer(id, "group: the id", -LARGEST_GROUP, LARGEST_GROUP)
    return stepInGroup, self, id
end

---@param archetype tecs.Archetype
---@return integer?
function Query:getGroup(archetype)
    local handle = openHandle(self)
    if type(archetype) ~= "table" or not rawget(archetype, "_view") then
        check.refuse(archetype, "getGroup: the argument", "an archetype")
    end
    local view = archetypes.liveView(archetype)
    local group = archetype._world == self._parent and groupOf(handle, view)
    return group == group and group or nil
end

---@param id integer
---@return integer
function Query:getGroupCount(id)
    local handle = openHandle(self)
    check.integer(id, "getGroupCount: the id", -LARGEST_GROUP, LARGEST_GROUP)
    return (groupCount(handle, id))
end

---@class tecs.Cursor One traversal of a query, which can be ended from outside its loop.
---@field _query tecs.Query
---@field _step function?
---@field _closed boolean?
local Cursor = {}
Cursor.__index = Cursor

---@param self any
local function checkCursor(self)
    if getmetatable(self) ~= Cursor then
        check.wrongSelf(self, "a cursor")
    end
end

---@param self tecs.Cursor
---@param previous any
local function stepCursor(self, previous)
    if self._closed then
        return nil
    end
    return self._step(self._query, previous)
end

---@param self tecs.Cursor
---@param method function
---@param id integer?
local function traverse(self, method, id)
    checkCursor(self)
    if self._step or self._closed then
        check.fail("this cursor has been used or closed; make another with query:newCursor()")
    end
    local stepQuery, _, first = method(self._query, id)
    self._step = stepQuery
    return stepCursor, self, first
end

function Cursor:iter()
    return traverse(self, Query.iter)
end

function Cursor:groups()
    return traverse(self, Query.groups)
end

---@param id integer
function Cursor:group(id)
    return traverse(self, Query.group, id)
end

function Cursor:close()
    checkCursor(self)
    self._closed = true
end

---@return tecs.Cursor
function Query:newCursor()
    openHandle(self)
    return (setmetatable({ _query = self }, Cursor))
end

local queryOptions = {
    include = check.list,
    includeAny = check.list,
    exclude = check.list,
    name = check.string,
    temp = check.boolean,
    groupBy = check.callable,
    onEntitiesAdded = check.callable,
    onEntitiesRemoved = check.callable,
    type = function(value, what)
        if value ~= "logic" and value ~= "render" then
            check.refuse(value, what, '"logic" or "render"')
        end
    end,
}

---@param options tecs.QueryOptions
---@param name string
---@param owner string
---@return integer[] flat Ids and targets.
local function flattenTerms(options, name, owner)
    local list, flat = options[name] or {}, {}
    if #list > native.QUERY_TERMS then
        check.fail("%s: %s has %d terms; the limit is %d", owner, name, #list, native.QUERY_TERMS)
    end
    for index, component in ipairs(list) do
        local kind, target = kinds.term(component, ("%s: %s[%d]"):format(owner, name, index))
        flat[2 * index - 1], flat[2 * index] = kind.id, target
    end
    return flat
end

--- Checks a descriptor, and puts what it matches as C takes it.
---@param options any
---@param owner string
---@return table
function queries.describe(options, owner)
    check.options(options, owner, queryOptions)
    return {
        name = options.name,
        logic = options.type == "logic",
        temp = options.temp,
        include = flattenTerms(options, "include", owner),
        includeAny = flattenTerms(options, "includeAny", owner),
        exclude = flattenTerms(options, "exclude", owner),
    }
end

---@param options tecs.QueryOptions?
---@return tecs.Query
function World:newQuery(options)
    native.checkWorld(self)
    options = options == nil and {} or options
    local described = queries.describe(options, "newQuery")
    ---@cast options tecs.QueryOptions
    local groupBy, added, removed =
        options.groupBy, options.onEntitiesAdded, options.onEntitiesRemoved
    described.onEntitiesAdded = added and archetypes.rangeCallback(self, added)
    described.onEntitiesRemoved = removed and archetypes.rangeCallback(self, removed)
    described.groupBy = groupBy and function(id)
        return (groupBy(withId(self, id)))
    end
    local query = native.newQuery(self, described)
    query.name = options.name
    query._successors = setmetatable({}, { __mode = "k" })
    self._listeners[query] = (added or removed) and true or nil
    return (setmetatable(query, Query))
end

return queries
