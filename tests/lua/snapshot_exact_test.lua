--- A load brings back the ids and the hash of worlds that use maps, UI, text and particles.
local t = require("tiled_harness")
local gfx, tiled, ui = tecs.gfx, tecs.tiled, tecs.ui
local equal, having = t.equal, t.having

local ANIMATED = [[<tile id="1"><animation><frame tileid="1" duration="30"/>
    <frame tileid="2" duration="30"/></animation></tile>]]
local SOLID = '<tile id="0"><objectgroup><object width="8" height="8"/></objectgroup></tile>'

--- The hashes and new ids of some frames, with `act(world, frame)` before each.
local function play(world, act)
    local trail = { world:hash() }
    for frame = 1, 12 do
        act(world, frame)
        world:update(1 / 60)
        trail[#trail + 1] = world:spawn()
        trail[#trail + 1] = world:hash()
    end
    return trail
end

--- Saves `world`, and checks that it and a new one both go on from the save as it did.
local function expectExact(world, act, install)
    local snapshot = world:saveSnapshot()
    local expected = play(world, act)
    local fresh = tecs.ecs.newWorld()
    if install then
        install(fresh)
    end
    for _, into in ipairs({ world, fresh }) do
        into:loadSnapshot(snapshot)
        equal(play(into, act), expected)
    end
end

--- Fills and clears cells, so that chunks and sprites come and go.
local function editing(level)
    return function(world, frame)
        local tile = frame % 3 > 0 and { tileset = 1, id = frame % 4 } or nil
        tiled.setTile(tiled.mapOf(world, level), 1, frame % 5, frame % 2, tile)
    end
end

for _, name in ipairs({ "groups", "isometric", "infinite", "objects", "resized", "left-up" }) do
    t.test("a load is exact with the map " .. name, function()
        local world = tecs.ecs.newWorld()
        local level = tiled.spawn(world, t.MAPS .. name .. ".tmx", { smooth = true, text = true })
        world:update(1 / 60)
        local isEditable = tiled.mapOf(world, level).layers[1].kind == "tile"
        expectExact(world, isEditable and editing(level) or function() end)
    end)
end

for _, collision in ipairs({ false, true }) do
    local name = "a load is exact with edits, collision " .. tostring(collision)
    t.mapTest(name, function(write, world)
        local path = write(t.tileset(SOLID .. ANIMATED) .. t.layer("a", { "1112", "1021" }) ..
            '<imagelayer repeatx="1"><image source="small.png"/></imagelayer>')
        local level = tiled.spawn(world, path, { collision = collision })
        play(world, editing(level))
        tiled.setTile(tiled.mapOf(world, level), 1, 20, 0, { tileset = 1, id = 0 })
        expectExact(world, function(into, frame)
            editing(level)(into, frame * 7)
        end)
        expectExact(world, editing(level))
    end)
end

t.mapTest("a load installs maps, and so keeps their edits", function(write, world)
    local level = tiled.spawn(world, write(t.tileset() .. t.layer("a", { "11" })))
    tiled.setTile(tiled.mapOf(world, level), 1, 1, 0, { tileset = 1, id = 3 })
    local fresh = tecs.ecs.newWorld()
    fresh:loadSnapshot(world:saveSnapshot())
    fresh:update(1 / 60)
    equal(tiled.getTile(tiled.mapOf(fresh, level), 1, 1, 0).id, 3)
end)

t.mapTest("a load rebuilds a map whose file has changed", function(write, world)
    local level = tiled.spawn(world, write(t.tileset() .. t.layer("a", { "11" })))
    tiled.setTile(tiled.mapOf(world, level), 1, 1, 0, { tileset = 1, id = 3 })
    write(t.tileset() .. t.layer("a", { "21" }))
    local fresh = tecs.ecs.newWorld()
    fresh:loadSnapshot(world:saveSnapshot())
    local chunks = having(fresh, gfx.TileChunk)
    local cells = fresh:get(chunks[1], gfx.TileChunk).tiles
    equal({ #chunks, cells[1], cells[2] }, { 1, 2, 4 })
end)

t.mapTest("a load rebuilds the tiles that a filter left out", function(write, world)
    tiled.spawn(world, write(t.tileset() .. t.layer("a", { "11" })))
    world:loadSnapshot(world:saveSnapshot({ filterQuery = { exclude = { gfx.TileChunk } } }))
    equal(#having(world, gfx.TileChunk), 1)
end)

t.test("a load is exact with a UI", function()
    local function install(world)
        gfx.text.install(world)
        ui.install(world)
    end
    local world = tecs.ecs.newWorld()
    install(world)
    local root = world:spawn(ui.Root({}), ui.Style({ flexDirection = "column" }))
    local earlier = world:spawn(ui.Style({}), ui.Scroll({}), tecs.ecs.ChildOf(root))
    local list = world:spawn(ui.Style({ height = 50, flexDirection = "column" }), ui.Scroll({}),
        tecs.ecs.ChildOf(root))
    local label = world:spawn(ui.Style({}), gfx.Text({ text = "some words to wrap" }),
        ui.Intrinsic({ source = "text", wrap = true }), tecs.ecs.ChildOf(list))
    ui.button(world, { parent = list, label = "Go" })
    ui.slider(world, { parent = list })
    world:update(1 / 60)
    -- This leaves the first clip region free, and the second in use.
    world:despawn(earlier)
    world:update(1 / 60)
    expectExact(world, function(into, frame)
        into:getMut(label, ui.Style).style.width = 30 + frame * 9
        into:spawn(ui.Style({ height = 9 }), ui.Interaction({}), tecs.ecs.ChildOf(list))
        into:getMut(list, ui.Scroll).y = frame * 3
    end, install)
end)

t.test("a load is exact with text and particles", function()
    local function install(world)
        gfx.text.install(world)
        gfx.particles.install(world)
    end
    local world = tecs.ecs.newWorld()
    install(world)
    local effect = gfx.particles.newEffect({ name = "exact", schedule = { rate = 40 } })
    local label = world:spawn(tecs.Transform2D(), gfx.Text({ text = "score" }))
    local emitter = world:spawn(tecs.Transform2D(),
        gfx.particles.ParticleEmitter({ effect = effect }))
    gfx.particles.emitAt(world, effect, 1, 2, 3)
    world:update(1 / 60)
    expectExact(world, function(into, frame)
        into:getMut(label, gfx.Text).text = ("score "):rep(frame)
        into:getMut(emitter, gfx.particles.ParticleEmitter):burst(frame)
        gfx.particles.emitAt(into, effect, frame, 2, 3)
    end, install)
end)

t.finish()
