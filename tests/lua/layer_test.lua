-- Layers, from Lua.
local t = require("gfx_harness")
local allNear, equal, near, raises = t.allNear, t.equal, t.near, t.raises
local gfx, layers, Transform2D = tecs.gfx, tecs.gfx.layers, tecs.Transform2D

local function layerTest(name, body)
    t.test(name, function()
        layers.reset()
        body()
    end)
end

layerTest("configuring a layer resets what is left out", function()
    equal({ layers.MAX, layers.describe(3).sort }, { 16, "topdown" })
    layers.configure(3, { sort = "z", screenSpace = true, parallax = 0.5, unlit = true })
    assert(layers.describe(3).unlit)
    layers.configure(3, { sort = "isometric", overlay = true })
    equal(layers.describe(3), {
        sort = "isometric", screenSpace = false, virtualCoords = false, ignoreZoom = false,
        parallax = 1, unlit = false, overlay = true, behindMeshes = false,
    })
end)

layerTest("bad settings are refused and change nothing", function()
    local both = { sort = "z", screenSpace = true, virtualCoords = true }
    raises("'sort' is required", function() layers.configure(1, { parallax = 2 }) end)
    raises("must be a table", function() layers.configure(1) end)
    raises("isometric", function() layers.configure(1, { sort = "y" }) end)
    raises("not both", function() layers.configure(1, both) end)
    raises("parallax", function() layers.configure(1, { sort = "z", parallax = math.huge }) end)
    raises("unknown option 'lit'", function() layers.configure(1, { sort = "z", lit = true }) end)
    raises("the layer", function() layers.configure(17, { sort = "z" }) end)
    raises("the layer", function() layers.depthOf(0, 0, 0, 0) end)
    raises("depthOf: z", function() layers.depthOf(1, 0 / 0, 0, 0) end)
    raises("above 0", function() layers.setExtents(0) end)
    raises("half", function() layers.setExtents(1, "far") end)
    raises("above 0", function() layers.setVirtualSize(100, -1) end)
    raises("letterbox", function() layers.setVirtualSize(100, 100, "integer") end)
    raises("zoom", function() layers.place(1, 0, 0, 0, 0, 0, 0, 8, 8) end)
    equal(layers.describe(1).sort, "topdown")
    near(layers.depthOf(1, 500, 0, 0), (15 + 0.99 * 0.5) / 16)
end)

layerTest("depth follows the sort and the extents", function()
    layers.configure(2, { sort = "z" })
    layers.configure(3, { sort = "isometric" })
    layers.setExtents(10, 100)
    near(layers.depthOf(1, 5, 0, 100), (15 + 0.99 * (1 - 0.35 - 0.3)) / 16)
    near(layers.depthOf(2, 99, 0, 0), 14 / 16)
    near(layers.depthOf(3, 5, -100, 0), (13 + 0.99 * (1 - 1 / 3)) / 16)
    equal(layers.depthOf(40, 1, 2, 3), layers.depthOf(16, 1, 2, 3))
    layers.setExtents()
    near(layers.depthOf(1, 250, 0, 5000), (15 + 0.99 * (1 - 0.175 - 0.225)) / 16)
end)

layerTest("a layer's mode decides where a point is placed", function()
    local function placed(options)
        options.sort = "z"
        layers.configure(1, options)
        return { layers.place(1, 96, 54, 40, 20, 2, 0, 200, 100) }
    end
    allNear(placed({}), { 212, 118 })
    allNear(placed({ parallax = 0.5 }), { 252, 138 })
    allNear(placed({ ignoreZoom = true }), { 156, 84 })
    allNear(placed({ screenSpace = true }), { 96, 54 })
    layers.setVirtualSize(100, 100, "letterbox")
    allNear(placed({ virtualCoords = true }), { 146, 54 })
    layers.setVirtualSize()
    allNear(placed({ virtualCoords = true }), { 10, 5 })
end)

t.frameTest("a higher layer covers, then depth, then the later spawn", function(world, app)
    local function square(x, z, layer, ...)
        world:spawn(Transform2D(x, 8, z, layer), gfx.Size2D(8, 8), gfx.Tint(...))
    end
    square(8, 0, 2, 1, 0, 0)
    square(8, 1000, 1, 0, 1, 0)
    square(24, 5, 1, 1, 0, 0)
    square(24, 0, 1, 0, 1, 0)
    square(40, 0, 99, 0, 1, 0)
    square(40, 0, 16, 1, 0, 0)
    local expect = t.frame(app)
    for x = 8, 40, 16 do
        expect(x, 8, t.RED)
    end
end)

t.frameTest("parallax, screen space and overlays are drawn as placed", function(world, app)
    layers.configure(2, { sort = "z", parallax = 0.5 })
    layers.configure(3, { sort = "z", screenSpace = true, overlay = true })
    world:spawn(gfx.Camera2D(40, 0), gfx.ActiveCamera)
    local size = gfx.Size2D(2, 2)
    world:spawn(Transform2D(0, 0, 0, 2), size, gfx.Tint(1, 0, 0))
    world:spawn(Transform2D(0, 10, 0, 2), size, gfx.Tint(0, 1, 0), gfx.Parallax(0.5, 1))
    world:spawn(Transform2D(5, 5, 0, 3), size, gfx.Tint(0, 0, 1))
    local expect = t.frame(app)
    expect(12, 32, t.RED)
    expect(22, 42, t.GREEN)
    expect(5, 5, t.BLUE)
    equal({ app.renderer:countDrawn() }, { 2, 1 })
end)

t.finish()
