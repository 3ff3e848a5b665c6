-- A game with something for every tool to work on.
local ecs, gfx, physics = tecs.ecs, tecs.gfx, tecs.physics

local function plugin(world, app)
    physics.install(world)
    physics.attach(world, world:spawn(ecs.Name("wall"), tecs.Transform2D(32, 32),
        gfx.Size2D(16, 16), gfx.Tint(1, 0, 0)), { kind = "static" })
    world:createState("menu")
    world:addSystem({ name = "game.Idle", phase = ecs.phases.Update, run = function() end })
    world.resources.score = { points = 3 }
    assert(app.audio:load("../../../examples/lantern/assets/sounds/jump.ogg"))
    assert(app.assets:request("image", "../../../examples/animation/coin.png"))
    tecs.gpu.materials.addRoot("../../../examples/materials/shaders")
end

return tecs.newApplication({ plugin = plugin, window = { width = 64, height = 64 } })
