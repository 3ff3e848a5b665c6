--- Follows the edges of relationships.
local archetypes = require("tecs.ecs.archetypes")
local check = require("tecs.internal.check")
local entities = require("tecs.ecs.entities")
local kinds = require("tecs.ecs.kinds")
local leaves = require("tecs.internal.leaves")
local native = require("tecs.internal.native")
local world = require("tecs.ecs.world")

local edgeAddress = leaves.edge

---@class tecs.World
local World = world.World

---@class tecs.Archetype
local Archetype = archetypes.Archetype

local DEEPEST_WALK = 2 ^ 31 - 1

---@param self tecs.World
---@param entity tecs.Entity
---@param relationship any
---@param index integer
---@return any
local function edgeAt(self, entity, relationship, index)
    local handle = entities.handleFor(self, entity, "the source of an edge")
    local kind = kinds.relationship(relationship, "the type of an edge")
    local address = edgeAddress(handle, entity, kind.id, index)
    if address < 0 then
        world.explain(self, entity, "the source of an edge")
    end
    return address > 0 and entities.valueAt(self, kind, address) or nil
end

--- The edge with the lowest target.
---@generic T
---@param entity tecs.Entity
---@param relationship tecs.ComponentType|T[][]
---@return T
function World:getFirstRelationship(entity, relationship)
    return (edgeAt(self, entity, relationship, 0))
end

--- Visits an entity's edges by ascending target.
---@generic T
---@param entity tecs.Entity
---@param relationship tecs.ComponentType|T[][]
---@param visit fun(edge: T)
function World:forEachRelationship(entity, relationship, visit)
    local index, edge = 0, edgeAt(self, entity, relationship, 0)
    check.callable(visit, "forEachRelationship: the callback")
    while edge do
        local target = edge.target
        visit(edge)
        -- The edges of a staged spawn change at once, so `visit` may have moved this one.
        edge = edgeAt(self, entity, relationship, index)
        while edge and edge.target <= target do
            index = index + 1
            edge = edgeAt(self, entity, relationship, index)
        end
    end
end

---@param self tecs.Archetype
---@param row any
---@return tecs.Entity
local function entityInRow(self, row)
    local view, count = archetypes.liveView(self)
    check.integer(row, "the row", 1, count)
    return view[row]
end

---@generic T
---@param relationship tecs.ComponentType|T[][]
---@param row integer
---@return T
function Archetype:getFirstRelationship(relationship, row)
    local entity = entityInRow(self, row)
    return (edgeAt(self._world, entity, relationship, 0))
end

---@generic T
---@param relationship tecs.ComponentType|T[][]
---@param row integer
---@param visit fun(edge: T)
function Archetype:forEachRelationship(relationship, row, visit)
    local entity = entityInRow(self, row)
    self._world:forEachRelationship(entity, relationship, visit)
end

---@param self tecs.World
---@param entity any
---@param relationship any
---@param name string
---@return integer id
local function checkWalk(self, entity, relationship, name)
    native.checkWorld(self)
    check.entity(entity, name .. ": the entity")
    return kinds.relationship(relationship, name .. ": the type").id
end

--- The entities with an edge to `target`, ascending. Needs `reverseIndex`.
---@param relationship tecs.ComponentType
---@param target tecs.Entity
---@return tecs.Entity[]
function World:relationshipSources(relationship, target)
    local id = checkWalk(self, target, relationship, "relationshipSources")
    return (native.sources(self, target, id, 0))
end

--- Visits each entity with an edge to `target`. Needs `reverseIndex`.
---@param target tecs.Entity
---@param relationship tecs.ComponentType
---@param visit fun(source: tecs.Entity, context: any)
---@param context any?
function World:targets(target, relationship, visit, context)
    local id = checkWalk(self, target, relationship, "targets")
    check.callable(visit, "targets: the callback")
    for _, source in ipairs(native.sources(self, target, id, 0)) do
        visit(source, context)
    end
end

--- `for depth, entity in world:traverse(root, R)` visits the descendants depth-first, from depth 0.
--- Needs `reverseIndex`.
---@param root tecs.Entity
---@param relationship tecs.ComponentType
---@return fun(): integer?, tecs.Entity?
function World:traverse(root, relationship)
    local id = checkWalk(self, root, relationship, "traverse")
    local flat, index = native.descendants(self, root, id, 0), 0
    return function()
        index = index + 2
        return flat[index - 1], flat[index]
    end
end

--- Follows first edges upwards from depth 1, until `visit` returns false.
---@param entity tecs.Entity
---@param relationship tecs.ComponentType
---@param visit fun(ancestor: tecs.Entity, depth: integer, context: any): boolean?
---@param context any?
---@param maxDepth integer? 100.
function World:walkUp(entity, relationship, visit, context, maxDepth)
    local id = checkWalk(self, entity, relationship, "walkUp")
    check.callable(visit, "walkUp: the callback")
    if maxDepth ~= nil then
        check.integer(maxDepth, "walkUp: maxDepth", 1, DEEPEST_WALK)
    end
    native.walkUp(self, entity, id, 0, maxDepth or 0, function(ancestor, depth)
        return visit(ancestor, depth, context) ~= false
    end)
end
