-- What tmxrasterizer cannot show, checked against pixels worked out here.
local t = require("tiled_harness")
local gfx, tiled, COLORS = tecs.gfx, tecs.tiled, t.COLORS

t.drawnMapTest("a chunk draws from its top left, and again when written", function(_, world, app)
    local chunk = world:spawn(tecs.Transform2D(8, 8), gfx.TileChunk({
        tileset = t.MAPS .. "small.png", tileWidth = 8, tileHeight = 8, columns = 2, spacing = 2,
        margin = 1, cellHeight = 16, tiles = { 1, [18] = 3 + gfx.tiles.FLIP_V } }))
    local pixel = t.frame(app)
    pixel(12, 12, t.BLACK)
    pixel(12, 20, COLORS[0])
    pixel(19, 39, t.WHITE)
    world:getMut(chunk, gfx.TileChunk).tiles[1] = 2
    t.frame(app)(12, 20, COLORS[1])
    t.raises("1 to 256", function() return world:get(chunk, gfx.TileChunk).tiles[0] + 1 end)

    local wild = world:getMut(chunk, gfx.TileChunk)
    wild.columns, wild.offsetX, wild.tileWidth = 0, 0 / 0, 2 ^ 32 - 1
    t.frame(app)(12, 20, t.BLACK)
end)

t.drawnMapTest("parallax is about the authored origin", function(write, world, app)
    local path = write(t.tileset() .. t.layer("far", { "1" }, 'parallaxx="0.5"') ..
        [[<imagelayer offsety="20" repeatx="1"><image source="small.png"/></imagelayer>]],
        'parallaxoriginx="20"')
    local level = tiled.spawn(world, path)
    world:set(level, tecs.Transform2D(1000, 0))
    local camera = world:spawn(gfx.Camera2D(1020, 32), gfx.ActiveCamera)
    t.frame(app)(12 + 4, 4, COLORS[0])
    world:getMut(camera, gfx.Camera2D).x = 1040
    t.frame(app)(2 + 4, 4, COLORS[0])
    world:getMut(camera, gfx.Camera2D).x = 1000 + 32 + 20 * 5000
    local pixel = t.frame(app)
    pixel(5, 25, COLORS[0])
    pixel(55, 25, COLORS[1])
    pixel(5, 45, t.BLACK)
    world:set(level, tecs.ecs.Disabled)
    t.frame(app)(5, 25, t.BLACK)
end)

t.drawnMapTest("features from after Tiled 1.8", function(write, world, app)
    tiled.spawn(world, write(t.tileset() .. [[<tileset firstgid="5" objectalignment="center"
        fillmode="preserve-aspect-fit"><tile id="0" x="14" y="4" width="4" height="2">
        <image source="small.png"/></tile></tileset>
        <tileset firstgid="6" tilewidth="10" tileheight="20" tilerendersize="grid">
        <image source="small.png"/></tileset>]] .. t.layer("a", { "1156" }) ..
        t.layer("b", { "3" }, 'mode="add"') .. t.layer("c", { "02" }, 'mode="multiply"') ..
        [[<objectgroup><object gid="5" x="32" y="32" width="16" height="16" opacity="0.5"/>
        </objectgroup>]]))
    local pixel = t.frame(app)
    pixel(4, 4, { 255, 160, 255 })
    pixel(12, 4, { 52, 47, 19 })
    pixel(19, 6, COLORS[1])
    pixel(20, 6, t.BLACK)
    pixel(19, 5, t.BLACK)
    pixel(28, 2, COLORS[0])
    pixel(28, 6, COLORS[2])
    pixel(24, 28, { 30, 100, 40 })
    pixel(24, 27, t.BLACK)
end)

t.drawnMapTest("an edit that makes tiles overlap keeps their order", function(write, world, app)
    local map = tiled.load(write(t.tileset() .. [[<tileset firstgid="5" tilewidth="20"
        tileheight="20"><image source="small.png"/></tileset>]] ..
        t.layer("a", { "000", "020", "002" })))
    tiled.spawn(world, map)
    t.frame(app)(12, 12, COLORS[1])
    tiled.setTile(map, 1, 1, 2, { tileset = 2, id = 0 })
    local pixel = t.frame(app)
    pixel(12, 9, COLORS[0])
    pixel(20, 20, COLORS[1])
end)

t.drawnMapTest("text is drawn on request", function(write, world, app)
    local path = write([[<objectgroup><object width="64" height="64"><text pixelsize="40"
        color="#00ff00" halign="center" valign="center">█</text></object></objectgroup>]])
    tiled.spawn(world, path)
    t.frame(app)(32, 32, t.BLACK)
    tiled.spawn(world, path, { text = true })
    t.frame(app)(32, 32, t.GREEN)
end)

t.drawnMapTest("a sibling file is a material map", function(write, world, app, folder)
    assert(tecs.io.files.copy(folder .. "small.png", folder .. "small_e.png"))
    tiled.spawn(world, write(t.tileset() .. t.layer("a", { "2" })))
    gfx.lighting.setAmbient(0, 0, 0)
    local pixel = t.frame(app)
    gfx.lighting.setAmbient(1, 1, 1)
    pixel(4, 4, COLORS[1])
end)

t.finish()
