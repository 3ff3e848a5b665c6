local t = require("files_harness")
local equal, raises, refused, write = t.equal, t.raises, t.refused, t.write
local files, watcher, images = tecs.io.files, tecs.io.watcher, tecs.gfx.images

-- Each change is logged, and so is each failure that these tests provoke.
tecs.log.get("tecs.watcher"):setLevel("critical")
tecs.log.get("tecs.app"):setLevel("critical")

--- Installs the watcher on a file that has been read. Gives its path and the list of its changes.
local function watched(folder, settle)
    local path, changes = write(folder .. "a.txt", "one"), {}
    files.read(path)
    assert(watcher.install({ root = folder, settle = settle }))
    watcher.on("document", function(change) changes[#changes + 1] = change end)
    return path, changes
end

local function scans(count)
    local fired = {}
    for index = 1, count do
        fired[index] = watcher.scan()
    end
    return fired
end

local function appTest(name, body, offscreen)
    t.folderTest(name, body, function(folder)
        return {
            watch = { root = folder, interval = 0, settle = 0 },
            offscreen = offscreen,
            window = { width = 8, height = 8 },
        }
    end)
end

t.folderTest("a change fires once, after it has settled", function(folder)
    local path, changes = watched(folder, 2)
    equal(scans(2), { 0, 0 })
    write(path, "a longer text")
    equal(scans(2), { 0, 0 })
    write(path, "and a longer one still")
    equal(scans(5), { 0, 0, 1, 0, 0 })
    equal(changes, { { path = path, kind = "document", file = path } })

    watcher.install({ root = folder })
    write(path, "default")
    equal(scans(3), { 0, 1, 0 })
    watcher.install({ root = folder, settle = 0 })
    write(path, "at once, now")
    equal(scans(2), { 1, 0 })
end)

t.folderTest("a missing or empty file or a directory restarts the count", function(folder)
    local path = watched(folder, 1)
    local aside = folder .. "aside"
    for index, spoil in ipairs({ type, function() write(path, "") end, files.createDirectory }) do
        write(path, ("long"):rep(index))
        equal(scans(1), { 0 })
        files.rename(path, aside)
        spoil(path)
        equal(scans(3), { 0, 0, 0 })
        files.remove(path)
        files.rename(aside, path)
        equal(scans(2), { 0, 1 })
    end
end)

t.folderTest("a return to the baseline cancels a change", function(folder)
    local path = watched(folder, 1)
    files.rename(path, folder .. "aside")
    write(path, "another")
    equal(scans(1), { 0 })
    files.rename(folder .. "aside", path)
    equal(scans(3), { 0, 0, 0 })
end)

t.folderTest("a replacement with the same size and time is a change", function(folder)
    local path = watched(folder, 0)
    write(folder .. "b.txt", "two")
    equal(os.execute(("touch -r '%s' '%sb.txt'"):format(path, folder)), 0)
    files.rename(folder .. "b.txt", path)
    equal(scans(2), { 1, 0 })
end)

t.folderTest("only loaded files under the root are watched", function(folder)
    files.createDirectory(folder .. "in")
    local paths = { folder .. "in/a", folder .. "in/unread", folder .. "inside-not" }
    watcher.install({ root = folder .. "in", settle = 0 })
    files.read(write(paths[1], "1"), "level")
    files.read(write(paths[3], "1"), "level")
    local seen = {}
    watcher.on("level", error)
    watcher.on("level", function(change) seen[#seen + 1] = change.path end)
    for _, path in ipairs(paths) do
        write(path, "changed")
    end
    equal({ watcher.scan(), seen }, { 1, { paths[1] } })
    watcher.on("level", nil)
    write(paths[1], "changed again")
    equal({ watcher.scan(), #seen }, { 1, 1 })
    watcher.uninstall()
    equal(watcher.isInstalled(), false)
    raises("not installed", function() watcher.scan() end)
end)

t.test("bad options are refused", function()
    raises("settle", function() watcher.install({ settle = -1 }) end)
    raises("interval", function() watcher.install({ interval = -1 }) end)
    raises("often", function() tecs.newApplication({ watch = { often = 1 } }) end)
    raises("watch", function() tecs.newApplication({ watch = "yes" }) end)
    raises("handler", function() watcher.on("image", 5) end)
    refused("not a directory", watcher.install({ root = "/no/such/folder" }))
    watcher.on("document", nil)
end)

appTest("a handle reloads in place, at Ingress", function(folder, app)
    local path = write(folder .. "a.txt", "one")
    local asset, seen = app.assets:request("document", path), {}
    app.world:addSystem({
        phase = tecs.ecs.phases.First,
        run = function() seen[#seen + 1] = asset:value() end,
    })
    t.finishFrame(app)
    assert(files.writeAtomic(path, "two"))
    equal({ watcher.scan(), asset:value() }, { 1, "one" })
    t.finishFrame(app)
    write(path, "\255")
    t.finishFrame(app)
    write(path, "three")
    t.finishFrame(app)
    equal({ seen, asset:revision(), app:crashed() }, { { "one", "two", "two", "three" }, 3 })
end)

appTest("a handler takes the place of reloading, and its error is no crash", function(folder, app)
    local path = write(folder .. "a.txt", "one")
    local asset = app.assets:request("document", path)
    watcher.on("document", function() error("not today") end)
    write(path, "second")
    t.finishFrame(app)
    equal({ asset:value(), app:crashed() }, { "one" })
    watcher.on("document", watcher.reload)
    write(path, "the third")
    t.finishFrame(app)
    equal(asset:value(), "the third")
end)

appTest("an asset whose first load failed loads once it is right", function(folder, app)
    local asset = app.assets:start("bytes", folder .. "late.bin")
    equal(asset:wait(), false)
    t.inSystem(app, function() tecs.gfx.Sprite(folder .. "late.png") end)
    assert(app:crashed():find("late.png", 1, true))

    local id = images.id(folder .. "late.png")
    write(folder .. "late.png", t.RED_PNG:sub(1, 40))
    t.finishFrame(app)
    refused("cannot decode", nil, images.failureOf(id))
    write(folder .. "late.png", t.RED_PNG)
    write(folder .. "late.bin", "here")
    t.finishFrame(app)
    equal({ images.stateOf(id), asset:value(), app:clearCrash() }, { "resident", "here", true })
end)

appTest("an image uploaded over or released no longer follows its file", function(folder, app)
    local path = write(folder .. "a.png", t.RED_PNG)
    local kept = images.load(path)
    local uploaded, released = images.load(path, "u"), images.load(path, "r")
    images.upload({ name = "u", width = 1, height = 1, pixels = "abcd" })
    images.release("r")
    write(path, t.WIDE_PNG)
    t.finishFrame(app)
    equal({ images.sizeOf(kept), images.sizeOf(uploaded), (images.sizeOf(released)) }, { 2, 1, 0 })
end)

appTest("a sprite shows the file that replaced its own", function(folder, app)
    local path = write(folder .. "a.png", t.RED_PNG)
    app.world:spawn(tecs.Transform2D(4, 4), tecs.gfx.Size2D(8, 8), tecs.gfx.Sprite(path))
    local function firstPixel()
        t.finishFrame(app)
        return (app.renderer:readPixels():sub(1, 3))
    end
    equal(firstPixel(), "\255\0\0")
    files.rename(write(folder .. "new.png", t.WIDE_PNG), path)
    equal(firstPixel(), "\0\255\0")
    write(path, "broken")
    equal(firstPixel(), "\0\255\0")
end, true)

t.folderTest("an application polls no sooner than its interval", function(folder, app)
    local asset = app.assets:request("bytes", write(folder .. "a", "one"))
    write(folder .. "a", "second")
    t.finishFrame(app)
    equal({ asset:value(), watcher.isInstalled() }, { "one", true })
    app:stop()
    equal(watcher.isInstalled(), false)
end, function(folder) return { watch = { root = folder, interval = 3600, settle = 0 } } end)

t.finish()
