--- Components and helpers that most Lua ECS tests use.
local ecs = tecs.ecs

local common = {}

local pair = { { "x", "float" }, { "y", "float" } }

common.Position = ecs.newFFIComponent({ name = "Position", fields = pair })
common.Velocity = ecs.newFFIComponent({ name = "Velocity", fields = pair, defaults = { 1, 2 } })
common.Health = ecs.newComponent({ name = "Health", fields = { "hp" }, defaults = { 10 } })
common.Enemy = ecs.newTagComponent({ name = "Enemy" })
common.Score = ecs.newScalarComponent({ name = "Score", kind = "number" })

--- Spawns and publishes.
function common.publish(world, ...)
    local entity = world:spawn(...)
    world:commit()
    return entity
end

function common.archetypeOf(world, entity)
    local found, foundRow
    world:forEachArchetype(function(archetype)
        for row = 1, archetype.entities[0] do
            if archetype.entities[row] == entity then
                found, foundRow = archetype, row
            end
        end
    end)
    return found, foundRow
end

--- The entities that a query loop visits, in order.
function common.visited(...)
    local list = {}
    for _, count, entities in ... do
        for row = 1, count do
            list[#list + 1] = entities[row]
        end
    end
    return list
end

--- The first value of each step of a loop.
function common.collect(...)
    local list = {}
    for value in ... do
        list[#list + 1] = value
    end
    return list
end

--- A list, and a function that makes callbacks which append a label to it.
function common.recorder()
    local log = {}
    return log, function(label)
        return function()
            log[#log + 1] = label
        end
    end
end

return common
