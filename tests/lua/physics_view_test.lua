local harness = require("gfx_harness")
local physics, gfx, BLACK = tecs.physics, tecs.gfx, harness.BLACK

local STATIC, SENSOR = { 0x7B, 0xE4, 0x95 }, { 0xFF, 0xD8, 0x4D }

harness.frameTest("outlines follow the camera and leave the world alone", function(world, app)
    physics.install(world)
    physics.attach(world, world:spawn(tecs.Transform2D(16.5, 16.5)), { kind = "static" })
    physics.attach(world, world:spawn(tecs.Transform2D(44.5, 44.5)),
        { kind = "static", radius = 10, isSensor = true })
    world:update(1 / 60)
    world:setTimeScale(0)
    harness.frame(app)(8, 16, BLACK)
    local hash = world:hash()

    physics.setDebugView(app, true)
    local pixel = harness.frame(app)
    pixel(8, 16, STATIC)
    pixel(16, 24, STATIC)
    pixel(16, 16, BLACK)
    pixel(44, 34, SENSOR)
    pixel(35, 35, BLACK)
    harness.equal(world:hash(), hash)

    world:spawn(gfx.Camera2D(16.25, 16.25, 2), gfx.ActiveCamera)
    harness.frame(app)(16, 32, STATIC)
    world:spawn(tecs.Transform2D(0, 0), gfx.PointLight2D)
    harness.frame(app)(16, 32, STATIC)
    physics.setDebugView(app, false)
    harness.frame(app)(16, 32, BLACK)
end)

harness.finish()
