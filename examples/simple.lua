--- The simple ECS: plain tables, immediate effects, and systems that you call yourself.
local ecs = require("tuaecs")

local Position = ecs.component("Position", { x = "number", y = "number" })
local Velocity = ecs.component("Velocity", { x = "number", y = "number" })

local world = ecs.world()
for speed = 10, 30, 10 do
    local ball = world:create()
    world:add(ball, Position, { x = 0, y = 0 })
    world:add(ball, Velocity, { x = speed, y = 0 })
end

local roll = ecs.system(world, { Position, Velocity }, function(ball, position, velocity, dt)
    position.x = position.x + velocity.x * dt
    if position.x > 25 then
        world:destroy(ball)
    end
end)

for _ = 1, 60 do
    roll:update(1 / 60)
end
print(roll.query:count() .. " balls are still rolling")
