--- The Lua side of the ECS cases. Given an entity count, it returns the steps that C times.
local ecs = tecs.ecs

local STEP = 0.5

---@type integer
local entityCount = ...

local fields = { { "x", "float" }, { "y", "float" } }
local Position = ecs.newFFIComponent({ name = "LuaPosition", fields = fields })
local Velocity = ecs.newFFIComponent({ name = "LuaVelocity", fields = fields })

local world = ecs.newWorld()
local movers = world:newQuery({ include = { Position, Velocity } })
local last, runs = 0, 0

local steps = {}

function steps.spawn()
    local entity = 0
    for index = 0, entityCount - 1 do
        entity = world:spawn(Position(index % 1024, 0), Velocity(1, 2))
    end
    world:commit()
    last = entity
end

function steps.despawnAll()
    world:batchDespawn(movers)
    world:commit()
end

function steps.iterate()
    for archetype, count in movers:iter() do
        local positions, velocities = archetype:getMut(Position), archetype:get(Velocity)
        for row = 1, count do
            local position, velocity = positions[row], velocities[row]
            position.x = position.x + velocity.x * STEP
            position.y = position.y + velocity.y * STEP
        end
    end
    runs = runs + 1
end

function steps.check()
    assert(movers:count() == entityCount, "an entity is missing")
    assert(world:get(last, Position).y == runs, "the last entity did not move as it should")
end

return steps
