-- Three materials of the game's own. Run it with --watch and edit a file in shaders/.
local gfx, Transform2D = tecs.gfx, tecs.Transform2D

local function plugin(world)
    tecs.gpu.materials.addRoot("shaders")

    gfx.lighting.setAmbient(0.16, 0.17, 0.24)
    gfx.lighting.setBloom({})
    world:spawn(gfx.Camera2D(), gfx.ActiveCamera)
    world:spawn(Transform2D(-520, -200), gfx.PointLight2D(260, 4000, 1, 0.96, 0.9, 1.6))
    world:spawn(Transform2D(0, -120), gfx.PointLight2D(120, 300, 1, 0.9, 0.8, 0.6))

    world:spawn(Transform2D(-300, 0), gfx.Size2D(250, 250), gfx.Material("planet", 0.5),
        gfx.Blend())
    local card = world:spawn(Transform2D(0, 0, 0, 1, 0.1), gfx.Size2D(180, 250),
        gfx.Material("burn"), gfx.Tint(1, 0.96, 0.88))
    world:spawn(Transform2D(300, 0), gfx.Size2D(250, 250), gfx.Material("portal"),
        gfx.Tint(0.6, 0.3, 1))

    local time = 0
    world:addSystem({
        name = "materials.Burn",
        phase = tecs.ecs.phases.Update,
        run = function(dt)
            time = time + dt
            world:getMut(card, gfx.Material).param = 0.4 + 0.4 * math.sin(0.6 * time)
        end,
    })
end

return tecs.newApplication({
    plugin = plugin,
    window = { title = "Materials", width = 960, height = 360 },
})
