--- Batches and bundles.
local common = require("common")
local t = require("harness")

local ecs = tecs.ecs
local equal, raises, worldTest = t.equal, t.raises, t.worldTest
local Position, Velocity, Health = common.Position, common.Velocity, common.Health
local Enemy, publish = common.Enemy, common.publish

worldTest("a batch spawn returns the first id, or a list when they are scattered", function(world)
    equal({ world:batchSpawn(3, { Position(4) }) }, { 1 })
    assert(not world:has(1, Position))
    world:commit()
    equal(world:get(3, Position).x, 4)
    world:despawn(2)
    world:commit()
    equal({ world:batchSpawn(2, {}) }, { nil, { 2 + 2 ^ 22, 4 } })
    raises("maxEntities", function() world:batchSpawn(2 ^ 21, {}) end)
    raises("count", function() world:batchSpawn(-1, {}) end)
    raises("list", function() world:batchSpawn(1, Position) end)
end)

worldTest("batchSpawnAt checks every id first", function(world)
    local taken = publish(world)
    raises("slot", function() world:batchSpawnAt({ 7, taken }, { Health(1) }) end)
    raises("entity id", function() world:batchSpawnAt({ 7, "8" }, {}) end)
    world:batchSpawnAt({ 7, 9 }, { Enemy })
    world:commit()
    assert(world:has(7, Enemy) and world:has(9, Enemy))
end)

worldTest("fill runs on the defaults, before membership callbacks and later calls", function(world)
    local log, note = common.recorder()
    local Counted = ecs.newComponent(t.named({ fields = { "n" }, init = note("table") }))
    local Silent =
        ecs.newFFIComponent(t.named({ fields = { { "n", "float" } }, init = note("struct") }))
    world:newQuery({ include = { Velocity }, onEntitiesAdded = note("added") })
    local first = world:batchSpawn(3, { Velocity, Counted, Silent }, function(a, from, to, count)
        equal({ from, to, count, a:get(Velocity)[to].y }, { 1, 2, 2, 2 })
        for row = from, to do
            a:getMut(Velocity)[row].x = 50
        end
        note("fill")()
    end)
    world:set(first, Velocity(7))
    world:despawn(first + 1)
    world:commit()
    equal(log, { "table", "table", "fill", "added" })
    equal({ world:get(first, Velocity).x, world:get(first + 2, Velocity).x }, { 7, 50 })
    assert(not world:isAlive(first + 1))
end)

worldTest("batch changes stage, for the entities that match at the call", function(world)
    local query = world:newQuery({ include = { Position } })
    local first, second = publish(world, Position(1)), publish(world, Position(1), Enemy)
    local late, health = world:spawn(Position(1)), Health(5)
    world:batchSet(query, Position(2))
    world:batchSet(query, health)
    world:batchRemove(query, Enemy)
    health.hp = 6
    equal(world:get(first, Position).x, 1)
    world:commit()
    equal({ world:get(second, Position).x, world:get(late, Position).x }, { 2, 1 })
    assert(not world:has(second, Enemy) and world:get(first, Health).componentType == Health)
    world:get(first, Health).hp = 1
    equal(world:get(second, Health).hp, 5)
    world:batchDespawn(query)
    equal(query:count(), 3)
    world:commit()
    equal(query:count(), 0)
    local other = ecs.newWorld()
    raises("another world", function() other:batchDespawn(query) end)
    raises("a query", function() world:batchSet({}, Enemy) end)
end)

worldTest("a writer runs between earlier and later writes", function(world)
    local query = world:newQuery({ include = { Position } })
    local first, second = publish(world, Position), publish(world, Position)
    world:set(first, Velocity(10))
    world:batchSet(query, Velocity, function(archetype, from, to)
        local column = archetype:getMut(Velocity)
        for row = from, to do
            column[row].x = column[row].x + 1
        end
    end)
    world:set(second, Velocity(30))
    world:commit()
    equal({ world:get(first, Velocity).x, world:get(second, Velocity).x }, { 11, 30 })
    raises("instance", function() world:batchSet(query, Velocity(), print) end)
    raises("relationship", function() world:batchSet(query, ecs.ChildOf, print) end)
end)

worldTest("batches refuse keys and relationships without a target", function(world)
    local query = world:newQuery()
    local Keyed = ecs.newTagComponent(t.named({ requires = { ecs.EntityKey("only") } }))
    for text, value in pairs({ Key = ecs.EntityKey("k"), ey = Keyed, target = ecs.ChildOf }) do
        raises(text, function() world:batchSpawn(2, { Health(1), value }) end)
        raises(text, function() world:batchSet(query, value) end)
    end
end)

worldTest("a bundle spawns its required instances with its own parts", function(world)
    local made = 0
    local bundle = world:newBundle("ship", { required = { Position, Enemy }, with = {
        [Velocity] = true,
        [Health] = function()
            made = made + 1
            return Health(made)
        end,
    } })
    equal({ bundle.name, bundle.required }, { "ship", { "Position", "Enemy" } })
    equal(bundle.defaulted, { "Health", "Velocity" })
    bundle:spawn(Position(1), Enemy)
    local entity = world:spawnBundle("ship", Position(2), Enemy)
    equal({ world:get(entity, Health).hp, world:get(entity, Velocity).y }, { 2, 2 })
    raises("takes 2", function() bundle:spawn(Position()) end)
    raises("must be a Position", function() bundle:spawn(Enemy, Position()) end)
    raises("no bundle", function() world:spawnBundle("rock") end)
    assert(world:getBundle("ship") == bundle and world:getBundle("rock") == nil)
    world:getBundles().ship = nil
    equal(world:getBundles(), { ship = bundle })
end)

worldTest("bad bundles are refused", function(world)
    world:newBundle("empty")
    raises("exists", function() world:newBundle("empty") end)
    raises("twice", function()
        world:newBundle("b", { required = { Enemy }, with = { [Enemy] = true } })
    end)
    raises("true or a function", function() world:newBundle("b", { with = { [Enemy] = 1 } }) end)
    local wrong = world:newBundle("b", { with = { [Health] = function() return Enemy end } })
    raises("must be a Health", function() wrong:spawn() end)
end)

t.finish()
