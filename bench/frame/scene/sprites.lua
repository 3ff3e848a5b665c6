-- The workload as a Tecs application.
local workload = require("workload")
local gfx, Transform2D = tecs.gfx, tecs.Transform2D

local Velocity =
    tecs.ecs.newFFIComponent({ name = "Velocity", fields = { { "x", "float" }, { "y", "float" } } })
local image = gfx.images.upload({
    name = "sprite", width = workload.SIDE, height = workload.SIDE, pixels = workload.PIXELS,
})
local app = tecs.newApplication({
    window = { width = workload.WIDTH, height = workload.HEIGHT },
    presentMode = "immediate",
    logLevel = "error", -- A software GPU is too slow for the fixed clock, which would warn.
})
local world = app.world
local moving = world:newQuery({ include = { Transform2D, Velocity } })

local sprites = { app = app, moving = moving, entities = {} }

function sprites.spawn()
    local x, y, velocityX, velocityY = workload.nextSprite()
    return world:spawn(Transform2D(x, y), Velocity(velocityX, velocityY), gfx.Sprite(image))
end

function sprites.frame()
    assert(app:step(), app:crashed())
    assert(app.renderer:wait())
end

world:addSystem({
    phase = tecs.ecs.phases.Update,
    run = function()
        for archetype, count in moving:iter() do
            workload.move(archetype:getMut(Transform2D), archetype:getMut(Velocity), count)
        end
    end,
})
for index = 1, workload.SPRITES do
    sprites.entities[index] = sprites.spawn()
end
assert(app:start())

return sprites
