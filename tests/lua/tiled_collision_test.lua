local t = require("tiled_harness")
local equal, near, raises, having = t.equal, t.near, t.raises, t.having
local physics, tiled = tecs.physics, tecs.tiled
local STEP = 1 / 60

--- A block, a slope that rises to the right, a one-way ledge and a marker.
local SHAPED = t.tileset([[
    <tile id="0"><objectgroup><object width="8" height="8"/></objectgroup></tile>
    <tile id="1"><objectgroup><object y="8"><polygon points="0,0 8,0 8,-8"/></object>
    </objectgroup></tile>
    <tile id="2"><properties><property name="oneWay" type="bool" value="true"/></properties>
    <objectgroup><object><polyline points="0,0 8,0"/></object></objectgroup></tile>
    <tile id="3"><objectgroup><object id="5"><point/></object></objectgroup></tile>]])

--- Each segment as "x1,y1 x2,y2", sorted. With `neighbours`, those too.
local function outline(world, neighbours)
    world:update(STEP)
    local found = {}
    for index, entity in ipairs(having(world, physics.ColliderOf)) do
        local xy = world:get(entity, physics.ColliderPoints).xy
        found[index] = ("%g,%g %g,%g"):format(xy[0], xy[1], xy[2], xy[3]) ..
            (neighbours and (" %g,%g %g,%g"):format(xy[4], xy[5], xy[6], xy[7]) or "")
    end
    table.sort(found)
    return found
end

t.mapTest("shared edges go and runs join, across chunks", function(write, world)
    local row = ("1"):rep(39)
    local map = tiled.load(write(SHAPED .. t.layer("a", { "2" .. row, "1" .. row })))
    tiled.spawn(world, map, { collision = true })
    equal(outline(world), { "0,16 0,8", "0,8 8,0", "320,0 320,16", "320,16 0,16", "8,0 320,0" })
    tiled.setTile(map, 1, 39, 0, { id = 1, flipH = true })
    equal(outline(world),
        { "0,16 0,8", "0,8 8,0", "312,0 320,8", "320,16 0,16", "320,8 320,16", "8,0 312,0" })
    raises('"point"', function() tiled.setTile(map, 1, 0, 0, { id = 3 }) end)
    equal(tiled.getTile(map, 1, 0, 0).id, 1)
end)

t.mapTest("random edits give the outlines of a fresh build", function(write, world)
    local map = tiled.load(write(SHAPED .. t.layer("a", { "1" }) .. t.layer("b", { "0" })))
    tiled.spawn(world, map, { collision = true })
    math.randomseed(11)
    for _ = 1, 30 do
        for _ = 1, 12 do
            local id = math.random(-1, 2)
            tiled.setTile(map, math.random(2), math.random(13, 18), math.random(0, 4), id >= 0 and
                { id = id, flipH = math.random() < 0.5, flipD = math.random() < 0.3 } or nil)
        end
        local fresh = tecs.ecs.newWorld()
        tiled.spawn(fresh, map, { collision = true })
        equal(outline(world, true), outline(fresh, true))
    end
end)

t.mapTest("a box slides over seams and off the end without snagging", function(write, world)
    tiled.spawn(world, write(SHAPED .. t.layer("a", { ("1"):rep(40) })), { collision = true })
    local box = world:spawn(tecs.Transform2D(10, -4))
    physics.attach(world, box,
        { halfWidth = 4, halfHeight = 4, friction = 0, fixedRotation = true })
    world:update(0.5)
    physics.setVelocity(world, box, 120, 0)
    world:update(2)
    assert(math.abs(world:get(box, tecs.Transform2D).y + 4) < 1)
    world:update(1)
    assert(math.abs(physics.velocity(world, box) - 120) < 1)
    assert(world:get(box, tecs.Transform2D).y > 8)
end)

t.mapTest("a step still stops a sliding box", function(write, world)
    tiled.spawn(world, write(SHAPED .. t.layer("a", { "00001", "11111" })), { collision = true })
    local box = world:spawn(tecs.Transform2D(10, -2))
    physics.attach(world, box, { halfWidth = 4, halfHeight = 10, fixedRotation = true })
    for _ = 1, 60 do
        physics.setVelocity(world, box, 60, 10)
        world:update(STEP)
    end
    assert(math.abs(world:get(box, tecs.Transform2D).x - 28) < 1)
end)

t.mapTest("named layers are solid, with their properties", function(write, world)
    local path = write(t.tileset() .. t.layer("walls", { "11" }, 'visible="0" offsety="100"') ..
        t.layer("grass", { "111" }) .. [[<objectgroup name="zones"><object id="7" width="40"
        height="20"><ellipse/><properties><property name="isSensor" type="bool" value="true"/>
        <property name="categoryBits" type="int" value="4"/></properties></object></objectgroup>
        <objectgroup name="marks"><object id="8"><point/></object></objectgroup>]])
    local function spawn(...)
        tiled.spawn(world, path, { collision = { layers = { ... } } })
    end
    t.fails("'lava'", function() spawn("lava") end)
    t.fails("map.tmx:5: object 8", function() spawn("marks") end)
    spawn("walls", "zones")
    local sensors = having(world, tiled.TiledObject)
    local collider = world:get(sensors[1], physics.Collider)
    equal({ #sensors, collider.isSensor, collider.categoryBits }, { 32, true, 4 })
    equal({ world:get(sensors[1], tiled.TiledObject).id, #outline(world) }, { 7, 36 })
    near(physics.raycast(world, 4, 50, 4, 200).y, 100)
end)

t.mapTest("outlines follow the transform, and not parallax", function(write, world)
    local level = tiled.spawn(world, write(SHAPED .. t.layer("a", { "3" }, 'parallaxy="0.5"'),
        'parallaxoriginy="64"'), { collision = true })
    world:set(level, tecs.Transform2D(100, 30, 0, 1, 0, 2, 2))
    equal(outline(world), { "0,0 16,0" })
    local hit = physics.raycast(world, 115, 0, 115, 90)
    near(hit.y, 30)
    equal(world:get(hit.entity, physics.Collider).oneWay, true)
    world:remove(level, tiled.Tilemap)
    equal(outline(world), {})
end)

t.mapTest("a load keeps the segments that still fit", function(write, world)
    local map = tiled.load(write(SHAPED .. t.layer("a", { "11" })))
    tiled.spawn(world, map, { collision = true })
    local before, segments = outline(world), having(world, physics.ColliderOf)
    local snapshot = world:saveSnapshot()
    tiled.setTile(map, 1, 9, 9, { id = 0 })
    equal(#outline(world), 8)
    world:loadSnapshot(snapshot)
    equal({ outline(world), having(world, physics.ColliderOf) }, { before, segments })
    tiled.setTile(map, 1, 1, 0, nil)
    equal(outline(world), { "0,0 8,0", "0,8 0,0", "8,0 8,8", "8,8 0,8" })
end)

t.mapTest("a reload that cannot collide leaves the outlines as they were", function(write, world)
    local map = tiled.load(write(SHAPED .. t.layer("a", { "1" })))
    tiled.spawn(world, map, { collision = true })
    local before = outline(world)
    write(SHAPED .. t.layer("a", { "4" }))
    tiled.reload(map)
    equal(outline(world), before)
    write(SHAPED .. t.layer("a", { "3" }))
    tiled.reload(map)
    equal(outline(world), { "0,0 8,0" })
end)

t.finish()
