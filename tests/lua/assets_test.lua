local t = require("files_harness")
local equal, raises, refused, write = t.equal, t.raises, t.refused, t.write
local gfx, images = tecs.gfx, tecs.gfx.images

local function appTest(name, body)
    t.folderTest(name, function(folder, app) body(folder, app.assets, app) end,
        function() return {} end)
end

--- Starts `action` as a system of a new world, which must park. Gives the world.
local function parked(action)
    local world = tecs.ecs.newWorld()
    world:addSystem({ phase = tecs.ecs.phases.Update, run = action })
    equal(world:update(0), false)
    return world
end

local function finish(world)
    while not world:update(0) do
        tecs.io.poll(1)
    end
end

appTest("each builtin kind gives its value", function(folder, assets)
    local binary = write(folder .. "a.bin", "\239\187\191\0\255")
    equal(assets:request(tecs.assets.bytes, binary):value(), "\239\187\191\0\255")
    equal(assets:request("document", write(folder .. "é a.txt", "\239\187\191hé")):value(), "hé")
    local shader = write(folder .. "a.frag", "\239\187\191void main() {}")
    equal(assets:request(tecs.assets.shader, shader):value(), "void main() {}")
    equal(assets:request("bytes", write(folder .. "empty", "")):value(), "")
    local png = write(folder .. "wide.png", t.WIDE_PNG)
    local image = { name = png, width = 2, height = 1, pixels = "\0\255\0\255\0\0\255\255" }
    equal(assets:request("image", png):value(), image)
    equal(tecs.assets.loadImage(png), image)
    equal({ images.sizeOf(images.upload(tecs.assets.loadImage(png))) }, { 2, 1 })
    equal(tecs.assets.loadString(binary), "\239\187\191\0\255")
    assert(tecs.assets.loadString("harness.lua"):find("The harness of the Lua tests", 1, true))
end)

appTest("a file that cannot be loaded gives the cause", function(folder, assets)
    refused("none.txt", assets:request("bytes", folder .. "none.txt"))
    refused("directory", assets:request("bytes", folder))
    write(folder .. "a", "\n\255")
    refused("line 2, column 1: byte 0xFF", assets:request("document", folder .. "a"))
    refused("neither PNG nor JPEG", tecs.assets.loadImage(folder .. "a"))
    equal(assets:pending(), 0)
end)

appTest("bad arguments raise, and so do kinds that no plugin has added", function(_, assets)
    raises("kind 'cheese'", function() assets:request("cheese", "a") end)
    raises("a.glb", function() tecs.assets.loadGLTF("a.glb") end)
    raises("needs a path", function() assets:request("bytes", "") end)
    raises("path", function() assets:request("bytes") end)
    raises("':'", function() assets.request("bytes", "a") end)
    raises("asset handle", function() assets:reload("bytes", {}) end)
    local asset = assets:request("bytes", "harness.lua")
    raises("not as image", function() assets:reload("image", asset) end)
end)

appTest("overlapping requests share a load; a later one loads anew", function(folder, assets, app)
    local path = write(folder .. "a.txt", "one")
    local shared, pending
    t.inSystem(app, function()
        shared = tecs.batch({
            function() return assets:request("bytes", path) end,
            function() return assets:request("bytes", folder .. "./a.txt") end,
            function() return assets:request("document", path) end,
            function() pending = assets:pending() end,
        })
    end)
    equal(app:crashed(), nil)
    equal({ pending, shared[1] == shared[2], shared[1] == shared[3] }, { 2, true, false })
    equal({ shared[1]:holds(), shared[3]:holds() }, { 2, 1 })
    local later = assets:request("bytes", write(path, "two"))
    equal({ later:value(), later:holds(), shared[1]:value() }, { "two", 1, "one" })
end)

appTest("the last release frees, and further ones do nothing", function(folder, assets)
    local asset = assets:request("bytes", write(folder .. "a", "one"))
    equal(asset:retain():holds(), 2)
    asset:release()
    equal({ asset:resident(), asset:value() }, { true, "one" })
    asset:release()
    asset:release()
    equal({ asset:resident(), asset:holds(), asset:state() }, { false, 0, "released" })
    equal(asset:value(), nil)
    raises("released", function() asset:retain() end)
    refused("released", assets:reload("bytes", asset))
    tecs.scoped("owner", function(scope)
        asset = scope:own(assets:request("bytes", folder .. "a"))
    end)
    equal(asset:holds(), 0)
end)

appTest("a reload swaps the value in place, and a failed one keeps it", function(folder, assets)
    local path = write(folder .. "a", "one")
    local asset = assets:request("document", path)
    equal({ asset:value(), asset:revision() }, { "one", 1 })
    write(path, "two")
    equal(assets:reload("document", asset), true)
    equal({ asset:value(), asset:revision() }, { "two", 2 })
    write(path, "\255")
    refused("not UTF-8", assets:reload("document", asset))
    equal({ asset:value(), asset:revision(), asset:holds() }, { "two", 2, 1 })
end)

appTest("started loads are counted, drained and cancelled", function(folder, assets)
    local good = assets:start("bytes", write(folder .. "a", "one"))
    local bad, unwanted = assets:start("bytes", folder .. "b"), assets:start("image", folder .. "a")
    equal({ assets:pending(), good:state(), good:value() }, { 3, "loading" })
    unwanted:release()
    assets:start("document", folder .. "a")
    t.collect()
    equal(assets:pending(), 2)
    equal(assets:drain(), true)
    equal({ assets:pending(), good:value(), bad:state() }, { 0, "one", "failed" })
    refused(bad:failure(), bad:wait())
    write(folder .. "b", "mended")
    assert(assets:reload("bytes", bad))
    equal({ bad:value(), bad:revision(), bad:failure() }, { "mended", 1 })
end)

appTest("a load whose only waiter is cancelled ends with it", function(folder, assets)
    local path = write(folder .. "a", "one")
    local world = parked(function() assets:request("bytes", path) end)
    equal(assets:pending(), 1)
    world:shutdown()
    equal(assets:pending(), 0)

    local kept = assets:start("bytes", path)
    parked(function() assets:request("bytes", path) end):shutdown()
    equal({ kept:holds(), kept:wait(), kept:value() }, { 1, true, "one" })
end)

appTest("stopping cancels loads but not holds", function(folder, assets, app)
    local held = assets:request("bytes", write(folder .. "a", "one"))
    local image = images.startLoad(write(folder .. "red.png", t.RED_PNG))
    local loading = assets:start("document", folder .. "a")
    app:stop()
    equal({ held:value(), assets:pending(), images.stateOf(image) }, { "one", 0, "failed" })
    refused("shutdown cancelled it", loading:wait())
    raises("has stopped", function() assets:request("bytes", folder .. "a") end)
    raises("has stopped", function() assets:reload("bytes", held) end)
    equal(tecs.assets.loadString(folder .. "a"), "one")
end)

appTest("a sprite's path parks a system, and shares the load of its file", function(folder, assets)
    local path, sprite = write(folder .. "wide.png", t.WIDE_PNG), nil
    local world = parked(function() sprite = gfx.Sprite(path) end)
    local copy, asset = images.startLoad(path, "copy"), assets:start("image", path)
    equal({ assets:pending(), images.stateOf(copy), sprite }, { 1, "pending" })
    finish(world)
    equal({ images.sizeOf(sprite.image) }, { 2, 1 })
    equal({ images.sizeOf(copy) }, { 2, 1 })
    equal(asset:value().pixels, "\0\255\0\255\0\0\255\255")
    finish(parked(function() images.load(path) end))
end)

appTest("an image load gives way to what was asked for after it", function(folder, assets)
    local id = images.startLoad(write(folder .. "wide.png", t.WIDE_PNG), "contested")
    images.upload({ name = "contested", width = 1, height = 3, pixels = ("x"):rep(12) })
    local missing = images.startLoad(folder .. "none.png")
    assets:drain()
    equal({ images.sizeOf(id) }, { 1, 3 })
    refused("none.png", nil, images.failureOf(missing))

    local named = images.startLoad(folder .. "wide.png", "on its way")
    equal({ gfx.Sprite("on its way").image, images.stateOf(named) }, { named, "resident" })
end)

t.finish()
