-- Images, from Lua.
local ffi = require("ffi")
local t = require("gfx_harness")
local equal, raises = t.equal, t.raises
local gfx, images, Transform2D = tecs.gfx, tecs.gfx.images, tecs.Transform2D

local function writeFile(path, bytes)
    local file = assert(io.open(path, "wb"))
    file:write(bytes)
    file:close()
end

t.test("a name keeps its id through every state", function()
    local id = images.id("hero")
    equal({ images.stateOf(id), images.nameOf(id), images.sizeOf(id) }, { "pending", "hero", 0, 0 })
    equal(t.uploadQuarters("hero"), id)
    equal({ images.stateOf(id), images.sizeOf(id) }, { "resident", 2, 2 })
    equal(images.upload({ name = "hero", width = 3, height = 1, pixels = ("\0"):rep(12) }), id)
    equal({ images.sizeOf(id) }, { 3, 1 })
    equal({ images.release("hero"), images.stateOf(id) }, { true, "released" })
    equal({ images.release("hero") }, { false, "image 'hero' has no pixels to release" })
    equal({ images.id("hero"), images.failureOf(id) }, { id })
    equal({ images.stateOf(60000), images.nameOf(60000) }, { "unknown" })
end)

t.test("a bad upload is refused and keeps the old pixels", function()
    local id = t.uploadQuarters("kept")
    local function with(changes)
        local image = { name = "kept", width = 1, height = 1, pixels = "rgba" }
        for key, value in pairs(changes) do
            image[key] = value
        end
        return image
    end
    raises("name", function() images.upload(with({ name = "" })) end)
    raises("width", function() images.upload(with({ width = 0 })) end)
    raises("height", function() images.upload(with({ height = 8193 })) end)
    raises("4 bytes, not 3", function() images.upload(with({ pixels = "rgb" })) end)
    raises("linear", function() images.upload(with({ filter = "cubic" })) end)
    raises("mirror", function() images.upload(with({ address = "wrap" })) end)
    raises("'width' is required", function() images.upload({ name = "kept" }) end)
    raises("must be a table", function() images.upload("kept") end)
    local unsized = { {}, ffi.new("uint8_t *"), ffi.new("uint8_t (*)[8]"), ffi.typeof("int[2]") }
    for _, pixels in ipairs(unsized) do
        raises("an FFI array", function() images.upload(with({ width = 2, pixels = pixels })) end)
    end
    raises("the id", function() images.stateOf("kept") end)
    raises("the name", function() images.release(id) end)
    equal({ images.sizeOf(id) }, { 2, 2 })
end)

t.test("a missing or damaged file raises an error that names it", function()
    raises("no-such-hero.png", function() gfx.Sprite("no-such-hero.png") end)
    local id = images.id("no-such-hero.png")
    equal(images.stateOf(id), "failed")
    assert(images.failureOf(id):find("no-such-hero.png", 1, true))

    local path = os.tmpname()
    for _, bytes in ipairs({ "", "plain text", "\137PNG\r\n\26\n\0\0", "\255\216\255\224\0" }) do
        writeFile(path, bytes)
        raises(path, function() gfx.Sprite(path) end)
        raises(path, function() images.load(path, "damaged") end)
    end
    os.remove(path)
    raises("a path or an id", function() gfx.Sprite(true) end)
    raises("name", function() gfx.Sprite("") end)
    raises("the path", function() images.load() end)
    raises("filter", function() images.load("a.png", nil, { filter = 1 }) end)
end)

t.test("a name under the asset root is kept relative to it", function()
    local id = images.id(tecs.io.files.assetPath("art/hero.png"))
    equal({ images.nameOf(id), images.id("art/hero.png") }, { "art/hero.png", id })
end)

t.frameTest("a path in a sprite is loaded once", function(world, app)
    local painted = world:spawn(Transform2D(32, 32), gfx.Size2D(64, 64),
        gfx.Sprite(t.uploadQuarters("quarters")))
    app:step()
    local path = os.tmpname()
    assert(app.renderer:screenshot(path))
    world:despawn(painted)

    local sprite = gfx.Sprite(path)
    local named = images.load(path, "copy", { filter = "linear" })
    os.remove(path)
    equal({ images.nameOf(sprite.image), images.sizeOf(sprite.image) }, { path, 64, 64 })
    equal({ gfx.Sprite(path).image, gfx.Sprite({ image = "copy" }).image }, { sprite.image, named })
    world:spawn(Transform2D(0, 32), sprite)
    local expect = t.frame(app)
    expect(31, 0, t.GREEN)
    expect(32, 0, t.BLACK)
    raises(path, function() images.load(path) end)
    equal(images.stateOf(sprite.image), "resident")
end)

--- The table form of a world with a sprite for each name. Making it loads no image.
local function snapshotShowing(...)
    local entities = {}
    for id, name in ipairs({ ... }) do
        entities[id] = { id, { image = name } }
    end
    return {
        version = 1,
        componentTable = { { name = "Sprite" } },
        archetypes = { { columnIndices = { 1 }, entities = entities } },
    }
end

t.frameTest("a load fetches the images that its snapshot names", function(world, app)
    local path = os.tmpname()
    app:step()
    assert(app.renderer:screenshot(path))
    local reserved = images.id("reserved")
    world:loadSnapshot(snapshotShowing("lost.png", path))
    equal({ images.sizeOf(images.id(path)) }, { 64, 64 })
    equal(images.stateOf(images.id("lost.png")), "failed")
    equal(images.stateOf(reserved), "pending")

    local saved = world:saveSnapshot()
    images.release(path)
    world:addSystem({
        phase = tecs.ecs.phases.Update,
        runIf = tecs.ecs.runif.after(0),
        run = function() world:loadSnapshot(saved) end,
    })
    repeat
        assert(app:step(), app:crashed())
    until not world:isParked()
    equal(images.stateOf(images.id(path)), "resident")

    images.release(path)
    images.startLoad(path)
    world:loadSnapshot(saved)
    os.remove(path)
    equal(images.stateOf(images.id(path)), "resident")
end)

t.frameTest("filters and address modes reach the picture", function(world, app)
    local pixels = ffi.new("uint8_t[?]", 8, 255, 0, 0, 255, 0, 0, 255, 255)
    local function strip(y, u1, filter, address)
        local image = images.upload({
            name = "strip" .. y, width = 2, height = 1, pixels = pixels,
            filter = filter, address = address,
        })
        world:spawn(Transform2D(32, y), gfx.Size2D(64, 4), gfx.Sprite(image, 0, 0, u1, 1))
    end
    strip(4, 2)
    strip(12, 2, "nearest", "repeat")
    strip(20, 2, "nearest", "mirror")
    strip(28, 1, "linear")
    local expect = t.frame(app)
    for y, colors in pairs({
        [4] = { t.BLUE, t.BLUE }, [12] = { t.RED, t.BLUE }, [20] = { t.BLUE, t.RED },
    }) do
        expect(40, y, colors[1])
        expect(56, y, colors[2])
    end
    expect(32, 28, { 124, 0, 131 })
    images.release("strip4")
    t.frame(app)(40, 4, t.WHITE)
end)

t.finish()
