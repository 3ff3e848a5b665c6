local harness = require("gfx_harness")
local equal, raises = harness.equal, harness.raises
local gfx, Transform2D = tecs.gfx, tecs.Transform2D
local lighting, passes = gfx.lighting, tecs.gpu.passes

local function grey(level)
    return { 255 * level, 255 * level, 255 * level }
end

harness.test("settings have defaults, and nil turns them off", function()
    harness.allNear({ lighting.ambient() }, { 1, 1, 1 })
    lighting.setShadows({ steps = 8 })
    local shadows = lighting.shadows() or {}
    harness.allNear(
        { shadows.steps, shadows.margin, shadows.height, shadows.dropOpacity, shadows.dropLength },
        { 8, 200, 64, 0.4, 512 })
    lighting.setBloom(true)
    local bloom = lighting.bloom() or {}
    harness.allNear(
        { bloom.scale, bloom.threshold, bloom.knee, bloom.intensity }, { 0.5, 0.8, 0.1, 0.7 })
    lighting.setShadows(nil)
    lighting.setBloom(nil)
    equal(lighting.shadows() or lighting.bloom(), nil)
    local light = gfx.PointLight2D()
    harness.allNear({ light.height, light.radius, light.r, light.intensity }, { 64, 256, 1, 1 })
    equal(gfx.Occluder2D().height + gfx.DropShadow2D().height, 2)
end)

harness.test("bad settings and declarations name their cause", function()
    raises("ambientLight: b", function() lighting.setAmbient(0, 0, -1) end)
    raises("steps", function() lighting.setShadows({ steps = 257 }) end)
    raises("unknown option 'radius'", function() lighting.setBloom({ radius = 1 }) end)
    raises("scale", function() lighting.setBloom({ scale = 0 }) end)
    harness.fails("ambientLight", function()
        tecs.newApplication({ ambientLight = { -1, 0, 0 } })
    end)
    raises("rgba16f", function() passes.declareTarget({ name = "a", format = "rgb" }) end)
    raises("scale", function() passes.declareTarget({ name = "a", scale = 0 }) end)
    raises("name", function() passes.declarePass({}) end)
    raises("must be a list", function() passes.declarePass({ name = "a", inputs = "lit" }) end)
    raises("no pass 'sky'", function() passes.insertPassBefore("sky", { name = "a" }) end)
    raises("the most is 16", function()
        passes.setParameters("present", { ("x"):rep(17):byte(1, -1) })
    end)
    raises("pass 'present':1: error: 'sky'", function()
        passes.setShader("present", "vec4 postprocess(vec2 uv) { return sky; }")
    end)
    equal(#passes.passes(), 12)
    equal(#passes.targets(), 12)
end)

harness.frameTest("the options, a light, an occluder and a pass all draw", function(world, app)
    equal((lighting.bloom() or {}).threshold, 5)
    world:spawn(Transform2D(32, 0), gfx.Size2D(200, 200))
    world:spawn(Transform2D(10.5, 32.5), gfx.PointLight2D({ height = 50, radius = 100 }))
    world:spawn(Transform2D(30, 32), gfx.Size2D(10, 20), gfx.Occluder2D())
    lighting.setShadows({ margin = 0 })
    local check = harness.frame(app)
    check(10, 32, grey(0.2 + 0.25))
    check(45, 32, grey(0.2))
    equal(app.renderer:stats().lights.count, 1)

    passes.declareTarget({ name = "veil", format = "r8", scale = 0.5, clear = { 0.4, 0, 0, 0 } })
    passes.insertPassBefore("present", { name = "wipe", outputs = { "veil" } })
    passes.declarePass({
        name = "mix",
        inputs = { "scene", "veil" },
        parameters = { 0.2 },
        shader = [[vec4 postprocess(vec2 uv) {
            return vec4(texture(input0, uv).r, texture(input1, uv).r, parameters[0], 1);
        }]],
    })
    harness.frame(app)(45, 32, { 51, 102, 51 })
    passes.setParameters("mix", { 1 })
    harness.frame(app)(45, 32, { 51, 102, 255 })
    equal(table.concat(passes.passes(), " ", 12), "wipe present mix")
    passes.reset()
    lighting.reset()
end, { ambientLight = { 0.2, 0.2, 0.2 }, bloom = { threshold = 5 } })

harness.frameTest("views split the frame, and survive a snapshot", function(world, app)
    local View, newCamera2D = gfx.views.View, gfx.views.newCamera2D
    world:spawn(Transform2D(500, 0), gfx.Size2D(8, 8), gfx.Tint(1, 0, 0))
    world:spawn(View({ camera2D = newCamera2D({ x = 500 }), width = 0.5 }))
    local right = world:spawn(View({ camera2D = newCamera2D(), x = 0.5, width = 0.5 }))
    harness.frame(app)(48, 32, harness.BLACK)
    world:getMut(right, View).camera2D.x = 500
    world:loadSnapshot(world:saveSnapshot())
    local check = harness.frame(app)
    check(16, 32, harness.RED)
    check(48, 32, harness.RED)
    raises("no camera", function() world:spawn(View({})) end)
    raises("leaves the frame", function()
        world:spawn(View({ camera2D = newCamera2D(), y = 0.5 }))
    end)
end, { maxViews = 2 })

harness.frameTest("leaping over empty ground changes no pixel", function(world, app)
    local random = world:randomStream("occluders")
    local function picture()
        harness.frame(app)
        return (app.renderer:readPixels())
    end
    local function compare()
        local leaping = picture()
        -- It adds nothing, but the engine no longer trusts the mask, and takes every sample.
        passes.insertPassBefore("lighting", {
            name = "nothing", outputs = { "occluders" }, load = true,
            shader = "vec4 postprocess(vec2 uv) { return vec4(0.0); }",
        })
        local marching = picture()
        passes.reset()
        assert(leaping == marching, "the pictures differ")
        return leaping
    end
    lighting.setAmbient(0, 0, 0)
    lighting.setShadows({ steps = 64, margin = 20 })
    world:spawn(Transform2D(160, 120), gfx.Size2D(320, 240))
    world:spawn(Transform2D(150, 110), gfx.PointLight2D(50, 500, 1, 1, 0, 2))
    world:spawn(Transform2D(-10, 20), gfx.PointLight2D(90, 600, 0, 0, 1, 2))
    local before = picture()
    -- The last round has more casters than are given halos.
    for _, added in ipairs({ 2, 6, 50 }) do
        for _ = 1, added do
            local x, y = random:range(-15, 335), random:range(-15, 255)
            world:spawn(gfx.Size2D(random:range(1, 30), 3), gfx.Occluder2D(),
                Transform2D(x, y, 0, 2, random:range(0, 3)))
        end
        local after = compare()
        assert(after ~= before, "nothing casts a shadow")
        before = after
    end
    lighting.setShadows(nil)
    lighting.setAmbient(1, 1, 1)
end, { window = { width = 320, height = 240 } })

harness.finish()
