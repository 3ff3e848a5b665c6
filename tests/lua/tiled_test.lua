local t = require("tiled_harness")
local equal, near, raises, having = t.equal, t.near, t.raises, t.having
local gfx, tiled = tecs.gfx, tecs.tiled

local ANIMATED = [[<tile id="1" type="water"><properties><property name="deep" type="bool"
    value="true"/></properties><animation><frame tileid="2" duration="100"/>
    <frame tileid="3" duration="300"/></animation></tile>]]

local function tile(id, flipH)
    return { tileset = 1, id = id, flipH = flipH or false, flipV = false, flipD = false }
end

t.test("groups flatten into their layers", function()
    local map = tiled.load(t.MAPS .. "groups.tmx")
    local deep, index = tiled.getLayer(map, "deep")
    equal({ index, deep.group, deep.offsetX, deep.offsetY }, { 2, "outer/inner", -4, 4 })
    equal({ deep.parallaxX, deep.parallaxY, deep.tint.b }, { 0.5, 1, map.layers[3].tint.b })
    near(deep.opacity, 0.56)
    near(deep.tint.r, 128 / 255)
    equal(select(2, tiled.getLayer(map, "outer/inner/deep")), 2)
    equal({ tiled.getLayer(map, "unseen").visible, #map.layers }, { false, 6 })
    equal(tiled.getLayer(map, "outer"), nil)
end)

t.mapTest("properties keep their types", function(write, _, _, folder)
    local map = tiled.load(write([[<properties><property name="s">one
two</property><property name="i" type="int" value="-3"/><property name="f" type="float"
        value="1e-1"/><property name="b" type="bool" value="false"/><property name="o"
        type="object" value="7"/><property name="c" type="color" value="#00ff0000"/>
        <property name="file" type="file" value="a\..\b.lua"/><property name="k" type="class">
        <properties><property name="l" type="list"><item type="int" value="1"/><item value="x"/>
        </property></properties></property></properties>]]))
    equal(map.properties, { s = "one\ntwo", i = -3, f = 0.1, b = false, o = 7,
        c = { r = 1, g = 0, b = 0, a = 0 }, file = folder .. "b.lua", k = { l = { 1, "x" } } })
end)

t.mapTest("an object is laid over its template and its tile", function(write, _, _, folder)
    local function property(name, value)
        return ('<properties><property name="%s" value="%s"/></properties>'):format(name, value)
    end
    t.write(folder .. "set.tsx", t.tileset('<tile id="2" type="gem">' .. property("a", "tile") ..
        "</tile>"))
    t.write(folder .. "gem.tx", [[<template><tileset firstgid="5" source="set.tsx"/>
        <object name="ruby" gid="7" rotation="30">]] .. property("b", "template") ..
        "</object></template>")
    local objects = tiled.load(write(t.tileset() .. [[<objectgroup><object template="gem.tx"/>
        <object template="gem.tx" gid="1" width="3">]] .. property("b", "own") ..
        "</object></objectgroup>")).layers[1].objects
    local gem, other = objects[1], objects[2]
    equal({ gem.name, gem.class, gem.width, gem.rotation, gem.tile.tileset, gem.tile.id },
        { "ruby", "gem", 8, 30, 2, 2 })
    equal({ gem.properties, other.properties }, { { a = "tile", b = "template" }, { b = "own" } })
    equal({ other.class, other.width, other.tile }, { "", 3, tile(0) })
end)

t.mapTest("what is newer than the reader is named in a warning", function(write)
    local map = tiled.load(write([[<properties><property name="p" type="vector" value="1 2"/>
        </properties><objectgroup mode="overlay"><object id="1"><star/></object></objectgroup>]]))
    local warnings = table.concat(map.warnings, "\n")
    for _, part in ipairs({ "map.tmx:1:", "vector", "map.tmx:2:", "overlay", "<star>" }) do
        assert(warnings:find(part, 1, true), part)
    end
    equal({ map.properties.p, map.layers[1].objects[1].shape }, { "1 2", "unknown" })
    raises("oblique", function() tiled.load(write("", 'orientation="oblique"')) end)
end)

t.test("each point is in the cell whose centre it is near", function()
    for _, name in ipairs({ "infinite", "isometric", "staggered-x-even", "staggered-y-odd",
        "hexagonal-x-odd", "hexagonal-y-even" }) do
        local map = tiled.load(t.MAPS .. name .. ".tmx")
        local width, height = map.tileWidth - map.tileWidth % 2, map.tileHeight - map.tileHeight % 2
        for cell = 0, 48 do
            local x, y = cell % 7 - 3, math.floor(cell / 7) - 3
            local left, top = tiled.tileToWorld(map, x, y)
            for _, at in ipairs({ { 0.5, 0.5 }, { 0.1, 0.5 }, { 0.9, 0.5 }, { 0.5, 0.1 },
                { 0.5, 0.9 }, { 0.3, 0.3 } }) do
                equal({ tiled.worldToTile(map, left + at[1] * width, top + at[2] * height) },
                    { x, y })
            end
        end
    end
    equal({ tiled.tileToWorld(tiled.load(t.MAPS .. "isometric.tmx"), 1, 0) }, { 114, 3 })
end)

t.mapTest("edits reach every instance, a chunk at a time", function(write, world)
    local map = tiled.load(write(t.tileset() .. t.layer("a", { "10" }) .. "<objectgroup/>"))
    local other = tecs.ecs.newWorld()
    tiled.spawn(world, map)
    tiled.spawn(other, map, { layer = 3, z = 10 })
    tiled.setTile(map, "a", 17, 1, { id = 3, flipH = true })
    equal({ tiled.getTile(map, 1, 17, 1), tiled.getTile(map, 1, 99, -1) }, { tile(3, true) })
    equal(#having(world, gfx.TileChunk), 2)
    tiled.setTile(map, 1, 0, 0, nil)
    local chunks = having(other, gfx.TileChunk)
    local at = other:get(chunks[1], tecs.Transform2D)
    equal({ #chunks, at.x, at.y, at.z, at.layer }, { 1, 128, 0, 11, 3 })
    equal(other:get(chunks[1], gfx.TileChunk).tiles[18], 4 + gfx.tiles.FLIP_H)

    raises("no layer 9", function() tiled.setTile(map, 9, 0, 0, nil) end)
    raises("not a tile layer", function() tiled.setTile(map, 2, 0, 0, nil) end)
    raises("outside", function() tiled.setTile(map, 1, 40, 0, tile(0)) end)
    raises("no tileset 2", function() tiled.setTile(map, 1, 0, 0, { tileset = 2, id = 0 }) end)
    raises("id 4", function() tiled.setTile(map, 1, 0, 0, tile(4)) end)
    raises("map", function() tiled.getTile({}, 1, 0, 0) end)
    local infinite = tiled.load(t.MAPS .. "infinite.tmx")
    tiled.setTile(infinite, 1, -5000, -70000, tile(2))
    equal(tiled.getTile(infinite, 1, -5000, -70000), tile(2))
end)

t.mapTest("factories place their entities, which outlast the Tilemap", function(write, world)
    local path = write(t.tileset() .. t.layer("a", { "1" }) .. [[<objectgroup offsetx="2">
        <object id="1" type="crate" x="10" y="20" width="8" height="4" rotation="90"/>
        <object id="2" gid="1" x="0" y="8"/><object id="3" x="1"/></objectgroup>]])
    local made = {}
    tiled.registerObject("crate", function(_, object)
        equal({ object.id, object.shape, object.rotation }, { 1, "rectangle", 90 })
        made[#made + 1] = world:spawn(tecs.Transform2D(0, 0, 0, 1, 0, 3, 3), gfx.Size2D(5, 5))
        return made[#made]
    end)
    tiled.install(world)
    local level = world:spawn(tiled.Tilemap({ path = path }), tecs.Transform2D(100, 0))
    world:update(0)
    world:getMut(level, tecs.Transform2D).y = 50
    world:update(0)
    local at = world:get(made[1], tecs.Transform2D)
    equal({ #made, at.x, at.y, at.z, at.scaleX }, { 1, 110, 74, 2, 3 })
    near(at.rotation, math.pi / 2)
    equal(world:get(having(world, gfx.Sprite)[1], tecs.Transform2D).x, 106)
    equal(tiled.mapOf(world, level).width, 40)

    world:remove(level, tiled.Tilemap)
    equal(having(world, tecs.ecs.ChildOf), made)
    world:despawn(level)
    equal(having(world, tecs.Transform2D), {})

    tiled.registerObject("crate", function() error("no crates today") end)
    t.fails("no crates today", function() tiled.spawn(world, path) end)
    equal(having(world, tecs.Transform2D), {})
    tiled.registerObject("crate", nil)
end)

t.mapTest("an animated tile is written only when its frame changes", function(write, world)
    tiled.spawn(world, write(t.tileset(ANIMATED) .. t.layer("a", { "2" })))
    local sprite = having(world, tiled.TileSource)[1]
    local source = world:get(sprite, tiled.TileSource)
    equal({ source.localId, source.tilesetName, source.class, source.properties },
        { 1, "small", "water", { deep = true } })
    world:get(sprite, gfx.Sprite).u0 = 0.75
    world:update(0.09)
    equal(world:get(sprite, gfx.Sprite).u0, 0.75)
    world:update(0.01)
    near(world:get(sprite, gfx.Sprite).u0, 11 / 20)
    world:update(0.3)
    near(world:get(sprite, gfx.Sprite).u0, 1 / 20)
end)

for _, format in ipairs({ "binary", "table" }) do
    t.mapTest("a snapshot keeps edits and objects: " .. format, function(write, world)
        local map = tiled.load(write(t.tileset(ANIMATED) .. t.layer("a", { "11" }) .. [[
            <objectgroup><object id="1" type="hero"/><object id="2" gid="2"/>
            <object id="3" gid="2"/></objectgroup>]]))
        local runs = 0
        tiled.registerObject("hero", function(into)
            runs = runs + 1
            return into:spawn(tecs.Transform2D)
        end)
        local level = tiled.spawn(world, map)
        tiled.setTile(map, 1, 0, 0, tile(2))
        world:despawn(having(world, tiled.TileSource)[1])
        local snapshot = world:saveSnapshot({ format = format })
        tiled.setTile(map, 1, 1, 0, nil)

        local fresh, hashes = tecs.ecs.newWorld({ fixedMaxSteps = 1000 }), {}
        tiled.install(fresh)
        for _, into in ipairs({ fresh, world }) do
            into:loadSnapshot(snapshot)
            hashes[#hashes + 1] = into:hash()
            into:update(0.15)
            local chunks, sprites = having(into, gfx.TileChunk), having(into, tiled.TileSource)
            local cells = into:get(chunks[1], gfx.TileChunk).tiles
            equal({ #chunks, cells[1], cells[2], #sprites }, { 1, 3, 1, 1 })
            near(into:get(sprites[1], gfx.Sprite).u0, 11 / 20)
            equal({ #having(into, tiled.TiledObject), runs }, { 2, 1 })
            equal(tiled.mapOf(into, level) == map, into == world)
        end
        equal(hashes[1], hashes[2])
        tiled.registerObject("hero", nil)

        os.remove(map.path)
        local last = tecs.ecs.newWorld()
        tiled.install(last)
        t.fails("map.tmx", function() last:loadSnapshot(snapshot) end)
    end)
end

t.mapTest("a layer that an edit rebuilds takes the same ids after a load", function(write, world)
    local map = tiled.load(write(t.tileset(ANIMATED) .. [[<tileset firstgid="5" tilewidth="20"
        tileheight="20"><image source="small.png"/></tileset>]] ..
        t.layer("a", { ("2"):rep(40) })))
    tiled.spawn(world, map)
    for x = 10, 39 do
        tiled.setTile(map, 1, x, 0, nil)
    end
    world:update(0.1)
    local snapshot = world:saveSnapshot()
    local function overlap()
        tiled.setTile(map, 1, 0, 1, { tileset = 2, id = 0 })
        world:update(0.1)
        for x = 10, 39 do
            tiled.setTile(map, 1, x, 0, tile(1))
        end
        world:update(0.1)
        return world:hash()
    end
    local straight = overlap()
    world:loadSnapshot(snapshot)
    equal(overlap(), straight)
end)

t.mapTest("a map follows its files, and keeps its edits", function(write, world, _, folder)
    local function saveTileset(details)
        t.write(folder .. "set.tsx", (t.tileset(details):gsub('firstgid="1"', "")))
    end
    local function saveMap(row, objects)
        return write('<tileset firstgid="1" source="set.tsx"/>' .. t.layer("a", { row }) ..
            "<objectgroup>" .. objects .. "</objectgroup>")
    end
    local watcher, seen = tecs.io.watcher, {}
    local function settle()
        equal(watcher.scan(), 1)
        world:update(0)
    end
    tecs.log.get("tecs.watcher"):setLevel("critical")
    tiled.registerObject("bat", function(_, object) seen[#seen + 1] = object.id end)
    saveTileset()
    local map = tiled.load(saveMap("1", '<object id="1" type="bat"/>'))
    tiled.spawn(world, map)
    tiled.setTile(map, 1, 5, 5, tile(3))
    assert(watcher.install({ root = folder, settle = 0 }))

    saveMap("12", '<object id="1" type="bat"/><object id="2" type="bat"/>')
    settle()
    local chunks = having(world, gfx.TileChunk)
    equal({ #chunks, world:get(chunks[1], gfx.TileChunk).tiles[2], seen }, { 1, 2, { 1, 2 } })
    saveTileset(ANIMATED)
    settle()
    equal({ #having(world, tiled.TileSource), tiled.getTile(map, 1, 5, 5) }, { 1, tile(3) })
    saveMap("9", "")
    settle()
    equal({ map.revision, #map.layers[2].objects }, { 3, 2 })
    watcher.uninstall()
    tiled.registerObject("bat", nil)
end)

t.test("every public map loads and spawns", function()
    local folder = os.getenv("TECS_CORPUS") or ""
    folder = folder ~= "" and folder or t.MAPS
    for _, name in ipairs(assert(tecs.io.files.glob(folder))) do
        if name:match("%.tmx$") then
            local world, map = tecs.ecs.newWorld(), tiled.load(folder .. "/" .. name)
            tiled.spawn(world, map)
            equal(map.warnings, {})
            assert(#having(world, gfx.Tint) > 0, name)
        end
    end
end)

t.mapTest("hexagons with an odd side step by a tip and a side", function(_, _, _, folder)
    for size, step in pairs({ [13] = 9, [14] = 9, [15] = 10 }) do
        for index, axis in ipairs({ "x", "y" }) do
            local map = tiled.load(t.write(folder .. "hexagons.tmx", ([[<map width="9" height="9"
                orientation="hexagonal" tilewidth="%d" tileheight="%d" hexsidelength="5"
                staggeraxis="%s" staggerindex="odd"/>]]):format(size, size, axis)))
            local x, y = tiled.tileToWorld(map, 6, 6)
            equal(({ x, y })[index], 6 * step)
            equal({ tiled.worldToTile(map, x + size / 2, y + size / 2) }, { 6, 6 })
        end
    end
end)

t.finish()
