--- The smallest use of the ECS: one component, one system, one entity.
local ecs, Transform2D = tecs.ecs, tecs.Transform2D

local Velocity = ecs.newFFIComponent({
    name = "Velocity",
    fields = { { "x", "float" }, { "y", "float" } },
})

local world = ecs.newWorld()
local moving = world:newQuery({ include = { Transform2D, Velocity } })

world:addSystem({
    name = "game.Drift",
    phase = ecs.phases.Update,
    run = function(dt)
        for archetype, count in moving:iter() do
            local at, velocity = archetype:getMut(Transform2D), archetype:get(Velocity)
            for row = 1, count do
                at[row].x = at[row].x + velocity[row].x * dt
                at[row].y = at[row].y + velocity[row].y * dt
            end
        end
    end,
})

local leaf = world:spawn(Transform2D(), Velocity(30, 10))
for _ = 1, 60 do
    world:update(1 / 60)
end
local at = world:get(leaf, Transform2D)
print(("after a second the leaf is at %.0f, %.0f"):format(at.x, at.y))
