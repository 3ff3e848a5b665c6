local t = require("files_harness")
local blockFont = require("block_font")
local equal, near, raises, refused = t.equal, t.near, t.raises, t.refused
local gfx, text, Text = tecs.gfx, tecs.gfx.text, tecs.gfx.Text

tecs.log.get("tecs.text"):setLevel("critical")
tecs.log.get("tecs.watcher"):setLevel("critical")

local blocks = assert(gfx.newTTF({ bytes = blockFont(), name = "blocks" }))

--- At this size a letter is 60 wide, a space 25 and a line 100 high.
local function sample(string, wrapWidth, align)
    return Text(string, blocks, 100, align, wrapWidth)
end

local function sizeOf(...)
    return { text.measureText(sample(...)) }
end

t.test("Text and fonts have their defaults", function()
    local value = Text()
    equal({ value.text, value.font, value.size, value.align }, { "", 0, 16, "left" })
    equal({ value.wrapWidth, value.outline, value.outlineColor.a }, { 0, 0, 1 })
    equal({ blocks.name, blocks.size, blocks.raster }, { "blocks", 48, "sdf" })
    equal(blocks.lineHeight, 1)
    near(blocks.ascent, 0.8)
    near(blocks.descent, 0.2)
    equal(Text("", "blocks").font, blocks.id)
    assert(text.font("blocks") == blocks and text.font(blocks.id) == blocks)
    equal({ text.font().id, text.font("nobody's") }, { 0 })
end)

t.test("bad values raise", function()
    raises("size", function() Text("a", nil, 0) end)
    raises("wrapWidth", function() Text({ wrapWidth = -1 }) end)
    raises("align", function() Text({ align = "justify" }) end)
    raises("absent.ttf", function() Text("a", "absent.ttf") end)
    raises("no font has that id", function() tecs.ecs.newWorld():spawn(Text("a", 999)) end)
    raises("wrapWidth", function() text.measureText(Text("a"), -1) end)
    raises("a Text", function() text.measureText("a") end)
    raises("either a source or bytes", function() gfx.newTTF({}) end)
    raises("needs a name", function() gfx.newTTF({ bytes = blockFont() }) end)
    raises("raster", function() gfx.newTTF({ source = "a.ttf", raster = "msdf" }) end)
    raises("size", function() gfx.newTTF({ source = "a.ttf", size = 0 }) end)
end)

t.folderTest("a bad font gives the cause and leaves the old one", function(folder)
    local whole = blockFont()
    for cause, bytes in pairs({
        ["it is empty"] = "",
        ["it is not a TrueType or OpenType file"] = t.RED_PNG,
        ["it is a WOFF file"] = "wOF2" .. whole,
        ["it is cut short"] = whole:sub(1, 200),
        ["a table is missing or damaged"] = whole:gsub("hhea", "hhex"),
    }) do
        refused("'blocks': " .. cause, gfx.newTTF({ bytes = bytes, name = "blocks" }))
        local path = t.write(folder .. "bad.ttf", bytes)
        refused("bad.ttf': " .. cause, gfx.newTTF({ source = path, name = "blocks" }))
    end
    refused("absent.ttf", gfx.newTTF({ source = folder .. "absent.ttf" }))
    equal(sizeOf("AA"), { 120, 100 })
end)

t.test("LF and CRLF break lines, and trailing blanks have no width", function()
    equal(sizeOf(""), { 0, 100 })
    equal(sizeOf("A A"), { 145, 100 })
    equal(sizeOf("A\nAA\r\nA"), { 120, 300 })
    equal(sizeOf("A \t \n"), { 60, 200 })
    equal(sizeOf("  A"), { 110, 100 })
    equal(sizeOf("A\tA\tA"), { 260, 100 })
    equal(sizeOf("\239\187\191A"), { 60, 100 })
end)

t.test("lines wrap greedily at blanks, and a long word overflows", function()
    equal(sizeOf("A A A", 230), { 230, 100 })
    equal(sizeOf("A A A", 229.9), { 145, 200 })
    equal(sizeOf("A\tA   A", 1), { 60, 300 })
    equal(sizeOf("A AAAA A", 100), { 240, 300 })
    equal(sizeOf("A\194\160A", 1), { 145, 100 })
    equal({ text.measureText(sample("A A", 1), 0) }, { 145, 100 })
    equal({ text.measureIntrinsic(sample("A AAA\nA", 1)) }, { 265, 200, 180 })
    equal({ text.measureText({ text = "A", font = "blocks", size = 10 }) }, { 6, 10 })
end)

t.test("lines align within the widest, and carets follow", function()
    for align, left in pairs({ left = 0, center = 60, right = 120 }) do
        local value = sample("AAA A ", 200, align)
        equal({ text.caret(value, 4) }, { left, 100, 100 })
        equal(text.caret(value, 6), left + 85)
        equal(text.offsetAt(value, left + 35, 150), 5)
        equal(text.offsetAt(value, 1e30, 0), 3)
    end
    equal({ text.nextOffset("e\204\129x", 0), text.previousOffset("e\204\129x", 3) }, { 3, 0 })
end)

t.worldTest("width and height follow the text, and only changes are laid out", function(world)
    text.install(world)
    local first, second = world:spawn(sample("A")), world:spawn(sample("AA\nA"))
    world:update(0)
    equal({ world:get(second, Text).width, world:get(second, Text).height }, { 120, 200 })
    assert(world:has(first, tecs.Transform2D) and world:has(first, gfx.Tint))
    world:getMut(first, Text).text = "AAA"
    world:set(second, sample("AA\nA"))
    world:update(0)
    equal({ world:get(first, Text).width, world:get(second, Text).width }, { 180, 120 })
    equal(text.layouts(world), 3)
end)

t.worldTest("snapshots keep a font by name, and an unknown one selects none", function(world)
    text.install(world)
    local entity = world:spawn(Text("A\255", blocks, 100, "right", 7, 2, { 1, 0, 0, 0.5 }))
    world:update(0)
    for _, format in ipairs({ "binary", "table" }) do
        world:loadSnapshot(world:saveSnapshot({ format = format }))
        world:update(0)
        local value = world:get(entity, Text)
        equal({ value.text, value.font, value.align }, { "A\255", blocks.id, "right" })
        equal({ value.width, value.outline, value.outlineColor.a }, { 120, 2, 0.5 })
    end
    local snapshot = require("saving").toTable(world)
    local renamed = 0
    for _, value in ipairs(snapshot.archetypes[1].entities[1]) do
        if type(value) == "table" and value.font == "blocks" then
            value.font, renamed = "gone", renamed + 1
        end
    end
    world:loadSnapshot(snapshot)
    equal({ renamed, world:get(entity, Text).font }, { 1, 0 })
end)

t.folderTest("a font is an asset that reloads, and a bad save is ignored", function(folder, app)
    local path = t.write(folder .. "é font.ttf", blockFont())
    local handle = assert(app.assets:request("font", path))
    equal(handle:value(), blockFont())
    local font = assert(gfx.newTTF({ source = path, size = 20, raster = "alpha" }))
    local entity = app.world:spawn(Text("AA", path, 100))
    local function widthAfter(bytes)
        t.write(path, bytes)
        for _ = 1, 3 do
            t.finishFrame(app)
        end
        return app.world:get(entity, Text).width
    end
    t.finishFrame(app)
    equal(widthAfter(blockFont(800) .. "\0"), 160)
    equal({ handle:revision(), font.name, font.size, font.raster }, { 2, path, 20, "alpha" })
    equal(widthAfter("not a font"), 160)
    handle:release()
end, function(folder)
    return { watch = { root = folder, interval = 0, settle = 0 } }
end)

t.test("a size of 0 is refused in plain words", function()
    t.raises("above 0 and at most 100000", function() tecs.gfx.Text({ size = 0 }) end)
end)

t.finish()
