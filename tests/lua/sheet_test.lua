local t = require("files_harness")
local equal, near, raises, refused, write = t.equal, t.near, t.raises, t.refused, t.write
local gfx = tecs.gfx
local sheet, animation = gfx.sheet, gfx.animation

tecs.log.get("tecs.gfx"):setLevel("critical")
tecs.log.get("tecs.watcher"):setLevel("critical")

local function grid(options)
    local full = { name = "grid", imageWidth = 40, imageHeight = 20 }
    full.frameWidth, full.frameHeight = 10, 10
    for key, value in pairs(options or {}) do
        full[key] = value
    end
    return sheet.grid(full)
end

local function order(s, tag, count, seconds)
    local frames = {}
    for index = 1, count do
        frames[index] = s:frameAt(s:tagId(tag), (index - 1) * seconds)
    end
    return frames
end

local function exported(x, duration)
    return { frame = { x = x, y = 0, w = 1, h = 1 }, duration = duration }
end

t.test("a grid is cut by rows", function()
    local s = grid()
    equal(s:frameCount(), 8)
    equal({ s:rect(6) }, { 10, 10, 10, 10 })
    equal({ s:uv(6) }, { 0.25, 0.5, 0.5, 1 })
    equal(s:duration(1), 0.1)
    s = grid({ imageWidth = 38, imageHeight = 26, margin = 2, spacing = 2, duration = 40 })
    equal({ s:frameCount(), s:rect(5) }, { 6, 14, 14, 10, 10 })
    near(s:cycle(0), 0.24)
    equal({ grid({ columns = 2, count = 3 }):rect(3) }, { 0, 10, 10, 10 })
end)

t.test("a binding moves the regions", function()
    local image = gfx.images.id("atlas")
    local sprite = grid():bind(image, 0.5, 0, 1, 0.5):sprite(2)
    equal({ sprite.image, sprite.u0, sprite.v0, sprite.u1, sprite.v1 },
        { image, 0.625, 0, 0.75, 0.25 })
    equal(grid():sprite().image, 0)
end)

t.test("tags play in their direction, by each frame's duration", function()
    local s = grid({ tags = {
        on = { from = 2, to = 4 }, back = { 2, 4, "reverse" }, swing = { 1, 3, "pingpong" },
        rock = { 1, 4, "pingpong_reverse" }, one = { 5, 5, "pingpong" },
    } })
    equal(order(s, "on", 4, 0.1), { 2, 3, 4, 2 })
    equal(order(s, "back", 4, 0.1), { 4, 3, 2, 4 })
    equal(order(s, "swing", 6, 0.1), { 1, 2, 3, 2, 1, 2 })
    equal(order(s, "rock", 7, 0.1), { 4, 3, 2, 1, 2, 3, 4 })
    equal(order(s, "one", 2, 0.1), { 5, 5 })
    equal(s:tags(), { "back", "on", "one", "rock", "swing" })
    equal({ s:hasTag("on"), s:hasTag("off"), s:tagId("off") }, { true, false, 0 })
    s = sheet.rects({
        name = "uneven", imageWidth = 3, imageHeight = 1, tags = { swing = { 1, 3, "pingpong" } },
        frames = { { 0, 0, 1, 1, 50 }, { x = 1, y = 0, w = 1, h = 1 }, { 2, 0, 1, 1, 150 } },
    })
    equal(order(s, "swing", 9, 0.05), { 1, 2, 2, 3, 3, 3, 2, 2, 1 })
    near(s:cycle("swing"), 0.4)
end)

t.test("a slice's key lasts until the next", function()
    local s = grid({ slices = { { name = "hand", data = "left", keys = {
        { frame = 4, x = 2, y = 4, w = 4, h = 2, pivotX = 1, pivotY = 1, centerW = 2 },
        { frame = 1, x = 0, y = 0, w = 5, h = 10 },
    } } } })
    local hand = s:sliceId("hand")
    equal({ s:pivotOf(hand, 3) }, { 0.25, 0.5 })
    near(s:pivotOf(hand, 8), 0.3)
    equal({ s:sliceKeyAt(hand, 3).frame, s:sliceKeyAt(hand, 4).centerW }, { 1, 2 })
    equal({ s:sliceKeyAt(hand, 3).pivotX, s:sliceKeyAt(hand, 4).pivotX }, { nil, 1 })
    equal({ s:pivot("hand").x, s:pivot("hand").slice, s:sliceId("foot") }, { 0.25, hand, 0 })
    equal(s:slices(), { { name = "hand", data = "left" } })
    raises("has no slice 'foot'", function() s:pivot("foot") end)
end)

t.test("a bad sheet names the cause", function()
    raises("'name' is required", function() sheet.grid({}) end)
    raises("needs a name", function() grid({ name = "" }) end)
end)

t.test("each bad option is named", function()
    for text, options in pairs({
        ["frameWidth"] = { frameWidth = 0 },
        ["no cell of 50 by 10"] = { frameWidth = 50 },
        ["count is 9, but the grid has 8 cells"] = { count = 9 },
        ["columns is 5"] = { columns = 5 },
        ["tag 'run' runs from 3 to 9"] = { tags = { run = { 3, 9 } } },
        ["tag 'run': direction"] = { tags = { run = { 1, 2, "sideways" } } },
        ["key at frame 9"] = { slices = { { name = "a", keys = { { frame = 9 } } } } },
        ["slice 'a' has no keys"] = { slices = { { name = "a" } } },
        ["slices must be a list"] = { slices = { a = {} } },
        ["the limit is 65536"] = { imageWidth = 1e6, imageHeight = 1e6 },
        ["duration"] = { duration = 0 },
    }) do
        t.fails(text, function() grid(options) end)
    end
    local base = { name = "r", imageWidth = 4, imageHeight = 4, frames = {} }
    raises("it has no frames", function() sheet.rects(base) end)
    base.frames = { { 0, 0, 1, 1 }, { 3, 0, 2, 1 } }
    raises("frame 2: 2 by 1 at 3, 0 is outside", function() sheet.rects(base) end)
    raises("has no frame 9", function() grid():rect(9) end)
end)

t.test("an export's frames go by their numbers, and its indices shift", function()
    local frames = {}
    for index = 0, 11 do
        frames[("hero2 %d.aseprite"):format(index)] = exported(index, 10 + index)
    end
    local s = sheet.fromAseprite({ json = { frames = frames, meta = {
        image = "hero.png",
        frameTags = { { name = "a", from = 9, to = 11, direction = "pingpong_reverse" },
            { name = "a", from = 0, to = 0 } },
        slices = { { name = "s", keys = { { frame = 0, bounds = { x = 0, y = 0, w = 1, h = 1 },
            pivot = { x = 1, y = 0 } } } } },
    } } })
    equal({ s.name, (s:rect(3)), (s:rect(11)), s:duration(11) }, { "hero.png", 2, 10, 0.02 })
    equal(order(s, "a", 4, 0.0211), { 12, 11, 10, 11 })
    equal({ s:pivotOf("s", 1) }, { 1, 0 })

    s = sheet.fromAseprite({ name = "by tag", json = "\239\187\191" .. [[{"frames": {
        "run 1": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}},
        "jump 0": {"frame": {"x": 1, "y": 0, "w": 1, "h": 1}},
        "jump 1": {"frame": {"x": 2, "y": 0, "w": 1, "h": 1}}}}]] })
    equal({ (s:rect(1)), (s:rect(2)) }, { 0, 1 })
end)

t.test("inner padding is no part of a frame", function()
    local padded = { frame = { x = 10, y = 0, w = 9, h = 8 }, sourceSize = { w = 8, h = 8 },
        spriteSourceSize = { x = 1, y = 3, w = 5, h = 4 } }
    local s = sheet.fromAseprite({ name = "padded", json = { frames = { padded } } })
    equal({ s:rect(1) }, { 12, 2, 5, 4 })
    equal({ s:sourceRect(1) }, { 11, -1, 8, 8 })
end)

t.test("a bad export names the place", function()
    local function read(json)
        sheet.fromAseprite({ name = "bad", json = json })
    end
    t.fails("'bad': line 2", function() read("{\n]") end)
    t.fails("it has no frames", function() read("[]") end)
    t.fails("frames[1]: in 'frame', 'x' must be", function()
        read({ frames = { exported(0), exported("left") } })
    end)
    t.fails("frames[0]: 'duration'", function() read({ frames = { exported(0, -1) } }) end)
    t.fails("frameTags[0]: the direction 'up'", function()
        local tag = { name = "a", from = 0, to = 0, direction = "up" }
        read({ frames = { exported(0) }, meta = { frameTags = { tag } } })
    end)
    t.fails("it is rotated", function()
        read({ frames = { { frame = exported(0).frame, rotated = true } } })
    end)
end)

t.test("replace swaps the contents, unless a name would be lost", function()
    local image = gfx.images.id("kept")
    local s = grid({ name = "swap", tags = { run = { 1, 2 } } }):bind(image)
    local run = s:tagId("run")
    local rebuilt = grid({ name = "swap", tags = { idle = { 1, 1 }, run = { 5, 6 } } })
    equal(sheet.replace(rebuilt), s)
    equal({ s:frameAt(run, 0), rebuilt:frameAt(run, 0), s:sprite().image }, { 5, 5, image })
    rebuilt = grid({ name = "swap", tags = { idle = { 2, 2 } } })
    refused("tag 'run' would be lost", sheet.replace(rebuilt))
    equal({ sheet.get("swap"), s:frameAt("idle", 0) }, { s, 1 })
    refused("no earlier sheet", sheet.replace(grid({ name = "alone" })))
end)

t.folderTest("a loaded sheet binds the image beside it, and follows its file", function(folder)
    local function save(frames)
        return write(folder .. "é 1.json",
            tecs.data.json.encode({ frames = frames, meta = { image = "art\\far/wide.png" } }))
    end
    local path = save({ exported(0, 100), exported(1, 100) })
    raises("wide.png", function() sheet.load(path) end)
    write(folder .. "wide.png", t.WIDE_PNG)
    local s = sheet.load(path)
    equal({ s.name, gfx.images.sizeOf(s:sprite().image) }, { path, 2, 1 })
    equal(sheet.load(path), s)

    local world = tecs.ecs.newWorld()
    animation.install(world)
    local entity = world:spawn(animation.of(s, nil, { time = 0.15 }))
    equal(animation.frameOf(world, entity), 2)
    assert(tecs.io.watcher.install({ root = folder, settle = 0 }))
    save({ exported(1, 1000), exported(0, 100) })
    equal(tecs.io.watcher.scan(), 1)
    equal({ animation.frameOf(world, entity), (s:rect(1)) }, { 1, 1 })
    write(path, "{")
    equal(tecs.io.watcher.scan(), 1)
    equal(s:duration(1), 1)
    raises("é 1.json", function() sheet.load(path) end)
    tecs.io.watcher.uninstall()
end)

t.finish()
