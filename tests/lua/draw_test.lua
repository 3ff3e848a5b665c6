-- The components of a drawn quad, from Lua.
local t = require("gfx_harness")
local equal, raises, frame, frameTest = t.equal, t.raises, t.frame, t.frameTest
local BLACK, WHITE, RED, GREEN, BLUE = t.BLACK, t.WHITE, t.RED, t.GREEN, t.BLUE

t.test("neither the ECS nor the graphics components start a device", function()
    tecs.ecs.newWorld():spawn(tecs.Transform2D(1, 2))
    equal(package.loaded["tecs.gfx"], nil)
    local world = tecs.ecs.newWorld()
    world:spawn(tecs.gfx.Sprite(t.uploadQuarters("early")))
    world:update(1 / 60)
    local function hasDriver()
        local file = assert(io.open("/proc/self/maps"))
        local libraries = file:read("*a")
        file:close()
        return libraries:find("libvulkan", 1, true) ~= nil
    end
    assert(not hasDriver())
    local app = tecs.newApplication({ offscreen = true })
    assert(app:start() and hasDriver() and app:stop())
end)

local gfx, Transform2D = tecs.gfx, tecs.Transform2D

t.test("components have their documented fields and defaults", function()
    for component, text in pairs({
        [gfx.Tint] = "Tint{r = 1, g = 1, b = 1, a = 1}",
        [gfx.Sprite] = "Sprite{image = 0, u0 = 0, v0 = 0, u1 = 1, v1 = 1}",
        [gfx.Material] = "Material{id = 0, param = 0.25}",
        [gfx.Size2D] = "Size2D{width = 1, height = 1}",
        [gfx.Pivot] = "Pivot{x = 0.5, y = 0.5, slice = 0}",
        [gfx.Flash] = "Flash{r = 1, g = 1, b = 1, amount = 0}",
        [gfx.Clip] = "Clip{index = 0}",
        [gfx.Blend] = "Blend{mode = alpha}",
        [gfx.Parallax] = "Parallax{x = 1, y = 1}",
        [gfx.Camera2D] = "Camera2D{x = 0, y = 0, zoom = 1, rotation = 0}",
        [gfx.PreviousTransform2D] = "PreviousTransform2D{x = 0, y = 0, rotation = 0}",
    }) do
        equal(tostring(component()), text)
    end
    equal({ gfx.Tint({ g = 0.5 }).g, gfx.Blend("add").mode }, { 0.5, "add" })
end)

t.test("constructors refuse bad values", function()
    raises("Tint", function() gfx.Tint(255, 0, 0) end)
    raises("Tint", function() gfx.Tint(1, 1, 1, 0 / 0) end)
    raises("width", function() gfx.Size2D(math.huge, 1) end)
    raises("u1", function() gfx.Sprite(0, 0, 0, "1") end)
    raises("amount", function() gfx.Flash(1, 1, 1, 2) end)
    raises("Pivot", function() gfx.Pivot(0 / 0) end)
    raises("index", function() gfx.Clip(256) end)
    raises("multiply", function() gfx.Blend("screen") end)
    raises("layer", function() Transform2D(0, 0, 0, 0) end)
    raises("no field 'red'", function() gfx.Tint({ red = 1 }) end)
end)

t.worldTest("a sprite, a material or a size brings what drawing needs", function(world)
    for _, component in ipairs({ gfx.Sprite, gfx.Material, gfx.Size2D }) do
        local entity = world:spawn(component())
        world:commit()
        assert(world:has(entity, Transform2D) and world:has(entity, gfx.Renderable2D))
        equal(world:get(entity, gfx.Tint).a, 1)
    end
end)

frameTest("a quad needs the tag, hides when disabled and shows when paused", function(world, app)
    local function square(x, ...)
        world:spawn(Transform2D(x, 8, 0, 1, 0, 8, 8), gfx.Tint(1, 0, 0), ...)
    end
    square(8, gfx.Renderable2D)
    square(24)
    square(40, gfx.Renderable2D, tecs.ecs.Disabled)
    square(56, gfx.Renderable2D, tecs.ecs.Paused)
    local expect = frame(app)
    for x, color in pairs({ [3] = BLACK, [4] = RED, [11] = RED, [12] = BLACK }) do
        expect(x, 8, color)
    end
    expect(24, 8, BLACK)
    expect(40, 8, BLACK)
    expect(56, 8, RED)
end)

frameTest("a sprite scales, mirrors, turns clockwise and takes a region", function(world, app)
    local image = t.uploadQuarters("quarters")
    world:spawn(Transform2D(8, 8, 0, 1, 0, 4, 4), gfx.Sprite(image))
    world:spawn(Transform2D(24, 8, 0, 1, 0, -1, 1), gfx.Sprite(image), gfx.Size2D(8, 8))
    world:spawn(Transform2D(40, 8, 0, 1, math.pi / 2, 4, 4), gfx.Sprite(image))
    world:spawn(Transform2D(56, 8, 0, 1, 0, 4, 4), gfx.Sprite(image, 0, 0.5, 0.5, 1))
    local expect = frame(app)
    expect(4, 4, RED)
    expect(11, 11, WHITE)
    expect(12, 11, BLACK)
    expect(20, 4, GREEN)
    expect(37, 5, BLUE)
    expect(42, 5, RED)
    expect(54, 6, BLUE)
    expect(53, 6, BLACK)
end)

frameTest("a pivot sits at the position, and the quad turns about it", function(world, app)
    local entity = world:spawn(Transform2D(32, 32), gfx.Size2D(16, 4), gfx.Pivot(0, 0))
    local expect = frame(app)
    expect(47, 35, WHITE)
    expect(31, 32, BLACK)
    world:getMut(entity, Transform2D).rotation = math.pi / 2
    expect = frame(app)
    expect(29, 46, WHITE)
    expect(47, 35, BLACK)
end)

frameTest("an absent image is white, and a flash mixes the result", function(world, app)
    local size = gfx.Size2D(8, 8)
    world:spawn(Transform2D(8, 8), gfx.Sprite(gfx.images.id("later")), size, gfx.Tint(0, 1, 0))
    world:spawn(Transform2D(24, 8), size, gfx.Tint(1, 0, 0), gfx.Flash(0, 0, 1, 0.25))
    local expect = frame(app)
    expect(5, 5, GREEN)
    expect(24, 8, { 191, 0, 64 })
    t.uploadQuarters("later")
    frame(app)(5, 5, BLACK)
end)

frameTest("a clip region cuts a quad until it is cleared", function(world, app)
    world:spawn(Transform2D(32, 32), gfx.Size2D(64, 64), gfx.Clip(255))
    gfx.clips.setRegion(255, { x = 10, y = 20, width = 4, height = 8 })
    local expect = frame(app)
    expect(10, 20, WHITE)
    expect(13, 27, WHITE)
    expect(14, 27, BLACK)
    expect(10, 19, BLACK)
    gfx.clips.clearRegion(255)
    frame(app)(0, 0, WHITE)
end)

t.test("clip regions go by name or in order, and a bad one changes nothing", function()
    local clips = gfx.clips
    equal({ clips.regionOf(1) }, { -math.huge, -math.huge, math.huge, math.huge })
    clips.setRegion(1, { 1, 2, 30, 40 })
    raises("the index", function() clips.setRegion(0, { 0, 0, 1, 1 }) end)
    raises("the index", function() clips.regionOf(256) end)
    raises("the index", function() clips.clearRegion(1.5) end)
    raises("the region must be a table", function() clips.setRegion(1) end)
    raises("width", function() clips.setRegion(1, { 0, 0, -1, 1 }) end)
    raises("x", function() clips.setRegion(1, { 0 / 0, 0, 1, 1 }) end)
    raises("a width and a height", function() clips.setRegion(1, { width = 1 }) end)
    raises("unknown option 'w'", function() clips.setRegion(1, { w = 1 }) end)
    equal({ clips.regionOf(1) }, { 1, 2, 31, 42 })
end)

frameTest("alpha below 1 or a blend mode picks the blended lane", function(world, app)
    local size = gfx.Size2D(8, 8)
    world:spawn(Transform2D(32, 8), gfx.Size2D(64, 16), gfx.Tint(0.4, 0.4, 0.4))
    world:spawn(Transform2D(8, 8), size, gfx.Tint(1, 0, 0, 0.5))
    world:spawn(Transform2D(24, 8), size, gfx.Tint(0.2, 0, 0), gfx.Blend("add"))
    world:spawn(Transform2D(40, 8), size, gfx.Tint(0.5, 1, 0), gfx.Blend("multiply"))
    world:spawn(Transform2D(56, 8), size, gfx.Tint(0, 0, 1), gfx.Blend())
    world:spawn(Transform2D(56, 12, 0, 2), size)
    local expect = frame(app)
    expect(8, 8, { 179, 51, 51 })
    expect(24, 8, { 153, 102, 102 })
    expect(40, 8, { 51, 102, 0 })
    expect(56, 6, BLUE)
    expect(56, 10, WHITE)
    equal({ app.renderer:countDrawn() }, { 2, 4 })
end)

frameTest("statistics count what was kept, dropped and sent", function(world, app)
    local first = world:batchSpawn(12, { gfx.Size2D })
    app:step()
    local stats = app.renderer:stats().sprites
    equal({ stats.count, stats.dropped, stats.rewritten }, { 10, 2, 10 })
    assert(stats.uploadedBytes > 0 and stats.extractSeconds() > 0)
    world:spawn(gfx.Camera2D(5, 5), gfx.ActiveCamera)
    app:step()
    equal(app.renderer:stats().sprites.uploadedBytes, 0)
    world:getMut(first, Transform2D).x = 3
    app:step()
    assert(app.renderer:stats().sprites.uploadedBytes > 0)
end, { maxSprites = 10 })

frameTest("a NaN written into a column hides that quad alone", function(world, app)
    local broken = world:spawn(Transform2D(8, 8), gfx.Size2D(8, 8))
    world:spawn(Transform2D(24, 8), gfx.Size2D(8, 8))
    world:commit()
    world:getMut(broken, Transform2D).x = 0 / 0
    local expect = frame(app)
    expect(8, 8, BLACK)
    expect(24, 8, WHITE)
end)

t.finish()
