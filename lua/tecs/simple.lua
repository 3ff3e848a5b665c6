--- A small ECS of plain tables, with immediate effects and no phases.
---
--- This file needs nothing else, so a copy of it named tuaecs.lua works in LÖVE or any LuaJIT.

---@class tecs.simple.Component
---@field name string
---@field schema table<string, string>?
local Component = {}

--- The entities of a store, in the order they came. A removal leaves its id here until a tidying,
--- so that a loop which is under way neither skips nor repeats anything.
---@class tecs.simple.Roster
---@field [integer] integer
---@field length integer
---@field loops integer How many are reading it. An error in a callback leaves this too high.

---@class tecs.simple.Store
---@field values table<integer, any>
---@field listed table<integer, true>
---@field roster tecs.simple.Roster
---@field count integer

---@class tecs.simple.World
---@field package _last integer
---@field package _alive table<integer, true>
---@field package _stores table<tecs.simple.Component, tecs.simple.Store>
---@field package _storeList tecs.simple.Store[]
local World = {}
World.__index = World

---@class tecs.simple.Query
---@field package _stores tecs.simple.Store[]
---@field package _key string Tells its components from those of other queries.
---@field package _visit function?
local Query = {}
Query.__index = Query

---@class tecs.simple.System
---@field query tecs.simple.Query
---@field enabled boolean
---@field package _callback function
---@field package _visit function
local System = {}
System.__index = System

--- Wider queries pass their values through a list, since a function's locals are limited.
local WIDEST_UNROLLED = 32
local STALE_IDS_ALLOWED = 16

---@param format string
---@param ... any
local function fail(format, ...)
    error(format:format(...), 4)
end

---@param component any
---@param what string
local function checkComponent(component, what)
    if getmetatable(component) ~= Component then
        fail("%s must be a component, got %s", what, type(component))
    end
end

---@param callback any
---@param what string
local function checkCallback(callback, what)
    if type(callback) ~= "function" then
        fail("%s must be a function, got %s", what, type(callback))
    end
end

---@param components any
---@param owner string
local function checkList(components, owner)
    if type(components) ~= "table" or next(components) == nil then
        fail("%s: the components must be a list of one or more", owner)
    end
    for index = 1, math.max(table.maxn(components), 1) do
        if getmetatable(components[index]) ~= Component then
            fail("%s: item %d must be a component, got %s", owner, index, type(components[index]))
        end
    end
end

---@param world tecs.simple.World
---@param component tecs.simple.Component
---@return tecs.simple.Store
local function storeOf(world, component)
    local store = world._stores[component]
    if not store then
        store = { values = {}, listed = {}, roster = { length = 0, loops = 0 }, count = 0 }
        world._stores[component] = store
        world._storeList[#world._storeList + 1] = store
    end
    return store
end

--- Drops the ids that have lost their value. A loop keeps the roster that it started with.
---@param store tecs.simple.Store
local function tidy(store)
    local old, values, listed = store.roster, store.values, store.listed
    local new = old.loops == 0 and old or { loops = 0 }
    local kept = 0
    for index = 1, old.length do
        local entity = old[index]
        if values[entity] == nil then
            listed[entity] = nil
        else
            kept = kept + 1
            new[kept] = entity
        end
    end
    new.length = kept
    store.roster = new
end

---@param store tecs.simple.Store
local function tidyIfStale(store)
    if store.roster.length > store.count * 1.25 + STALE_IDS_ALLOWED then
        tidy(store)
    end
end

---@param store tecs.simple.Store
---@param entity integer
---@return any
local function take(store, entity)
    local value = store.values[entity]
    if value ~= nil then
        store.values[entity] = nil
        store.count = store.count - 1
    end
    return value
end

--- Ids are never used again.
---@return integer
function World:create()
    local entity = self._last + 1
    self._last = entity
    self._alive[entity] = true
    return entity
end

--- Does nothing to a dead id.
---@param entity integer
function World:destroy(entity)
    if self._alive[entity] then
        self._alive[entity] = nil
        for _, store in ipairs(self._storeList) do
            take(store, entity)
        end
    end
end

--- Attaches or replaces a value, which is kept as it is and not copied.
---@generic T
---@param entity integer
---@param component tecs.simple.Component
---@param value T
---@return T
function World:add(entity, component, value)
    checkComponent(component, "add: the second argument")
    if value == nil then
        error(("add: the value of %s must not be nil; use remove"):format(component.name), 2)
    elseif not self._alive[entity] then
        error(("add: cannot add %s to %s, a dead entity"):format(component.name, entity), 2)
    end
    local store = storeOf(self, component)
    if not store.listed[entity] then
        tidyIfStale(store)
        local roster = store.roster
        roster.length = roster.length + 1
        roster[roster.length] = entity
        store.listed[entity] = true
    end
    if store.values[entity] == nil then
        store.count = store.count + 1
    end
    store.values[entity] = value
    return value
end

---@generic T
---@param entity integer
---@param component tecs.simple.Component|T[]
---@return T
function World:get(entity, component)
    local store = self._stores[component]
    if not store then
        checkComponent(component, "get: the second argument")
        return nil
    end
    return store.values[entity]
end

---@param entity integer
---@param component tecs.simple.Component
---@return boolean
function World:has(entity, component)
    checkComponent(component, "has: the second argument")
    return self:get(entity, component) ~= nil
end

---@param entity integer
---@param component tecs.simple.Component
---@return any removed
function World:remove(entity, component)
    checkComponent(component, "remove: the second argument")
    local store = self._stores[component]
    return store and take(store, entity)
end

--- Destroys every entity, which also ends any loop that is under way.
function World:clear()
    self._alive = {}
    for _, store in ipairs(self._storeList) do
        local values = store.values
        for entity in pairs(values) do
            values[entity] = nil
        end
        store.listed, store.roster, store.count = {}, { length = 0, loops = 0 }, 0
    end
end

---@param world tecs.simple.World
---@param components tecs.simple.Component[]
---@return tecs.simple.Query
local function newQuery(world, components)
    local stores, names = {}, {}
    for index, component in ipairs(components) do
        stores[index], names[index] = storeOf(world, component), component.name
    end
    return (setmetatable({ _stores = stores, _key = table.concat(names, ",") }, Query))
end

--- A query for the entities that have every one of the components.
---@param components tecs.simple.Component[]
---@return tecs.simple.Query
function World:query(components)
    checkList(components, "query")
    return (newQuery(self, components))
end

---@param stores tecs.simple.Store[]
---@param entity integer
---@param into any[]
---@return boolean
local function gather(stores, entity, into)
    for index = 1, #stores do
        into[index] = stores[index].values[entity]
        if into[index] == nil then
            return false
        end
    end
    return true
end

---@param passesDt boolean
---@return function
local function wideLoop(passesDt)
    return function(stores, roster, callback, dt)
        local values, width = { [#stores + 1] = dt }, #stores + (passesDt and 1 or 0)
        for index = 1, roster.length do
            if gather(stores, roster[index], values) then
                callback(roster[index], unpack(values, 1, width))
            end
        end
    end
end

--- Each call makes new code, so that the JIT compiles it for one callback and not for all.
---@param width integer
---@param passesDt boolean
---@return function
local function newLoop(width, passesDt)
    if width > WIDEST_UNROLLED then
        return (wideLoop(passesDt))
    end
    local columns, reads, arguments = {}, {}, { "entity" }
    for index = 1, width do
        columns[index] = ("local values# = stores[#].values"):gsub("#", index)
        reads[index] = ("local value# = values#[entity] if value# ~= nil then"):gsub("#", index)
        arguments[index + 1] = "value" .. index
    end
    arguments[width + 2] = passesDt and "dt" or nil
    local source = ([[
        local stores, roster, callback, dt = ...
        %s
        for index = 1, roster.length do
            local entity = roster[index]
            %s callback(%s) %s
        end]]):format(table.concat(columns, " "), table.concat(reads, " "),
        table.concat(arguments, ", "), ("end "):rep(width))
    return (assert(loadstring(source, "=query loop")))
end

--- By key, so that a query which is made anew on each frame still finds its compiled loop.
---@type table<string, function>
local loops = {}

---@param stores tecs.simple.Store[]
---@return tecs.simple.Roster
local function rarestRoster(stores)
    local rarest = stores[1]
    for index = 2, #stores do
        rarest = stores[index].count < rarest.count and stores[index] or rarest
    end
    tidyIfStale(rarest)
    return rarest.roster
end

---@param stores tecs.simple.Store[]
---@param loop function
---@param callback function
---@param dt any
local function visit(stores, loop, callback, dt)
    local roster = rarestRoster(stores)
    roster.loops = roster.loops + 1
    loop(stores, roster, callback, dt)
    roster.loops = roster.loops - 1
end

---@param query tecs.simple.Query
---@param passesDt boolean
---@return function
local function loopOf(query, passesDt)
    local key = ("%d %s %s"):format(#query._stores, passesDt, query._key)
    loops[key] = loops[key] or newLoop(#query._stores, passesDt)
    return loops[key]
end

--- Calls `callback(entity, values...)` for each match. It may remove, destroy and clear. Entities
--- that come to match meanwhile may or may not be visited.
---@param callback fun(entity: integer, ...: any)
function Query:each(callback)
    checkCallback(callback, "each: the callback")
    self._visit = self._visit or loopOf(self, false)
    visit(self._stores, self._visit, callback)
end

--- It visits each match.
---@return integer
function Query:count()
    local roster, values, count = rarestRoster(self._stores), {}, 0
    for index = 1, roster.length do
        count = count + (gather(self._stores, roster[index], values) and 1 or 0)
    end
    return count
end

--- Does nothing unless the system is enabled.
---@param dt number?
function System:update(dt)
    if self.enabled then
        visit(self.query._stores, self._visit, self._callback, dt)
    end
end

---@class tecs.simple
local simple = {}

---@param name string
---@param schema table<string, string>? Field names and types, for `tecs check` and for readers.
---@return tecs.simple.Component
function simple.component(name, schema)
    if type(name) ~= "string" or name == "" then
        error("component: the name must be a string that is not empty", 2)
    elseif schema ~= nil and type(schema) ~= "table" then
        error(("component: the schema of %s must be a table"):format(name), 2)
    end
    return (setmetatable({ name = name, schema = schema }, Component))
end

---@return tecs.simple.World
function simple.world()
    return (setmetatable({ _last = 0, _alive = {}, _stores = {}, _storeList = {} }, World))
end

--- Each update calls `callback(entity, values..., dt)` for each match.
---@param world tecs.simple.World
---@param components tecs.simple.Component[]
---@param callback fun(entity: integer, ...: any)
---@return tecs.simple.System
function simple.system(world, components, callback)
    if getmetatable(world) ~= World then
        error("system: the first argument must be a world from ecs.world()", 2)
    end
    checkList(components, "system")
    checkCallback(callback, "system: the callback")
    local query = newQuery(world, components)
    local system = { query = query, enabled = true, _callback = callback }
    system._visit = loopOf(query, true)
    return (setmetatable(system, System))
end

return simple
