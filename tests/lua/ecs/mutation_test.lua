--- Staging changes to single entities, and publishing them.
local common = require("common")
local t = require("harness")

local ecs = tecs.ecs
local equal, raises, worldTest = t.equal, t.raises, t.worldTest
local Position, Velocity, Health = common.Position, common.Velocity, common.Health
local Enemy, publish, phases = common.Enemy, common.publish, ecs.phases

worldTest("a staged spawn is usable by id, but not alive", function(world)
    local query = world:newQuery({ include = { Position } })
    local entity = world:spawn(Position(1, 2), Enemy)
    assert(not world:isAlive(entity) and query:count() == 0 and world:has(entity, Enemy))
    world:getMut(entity, Position).x = 5
    world:set(entity, Health(3))
    world:remove(entity, Enemy)
    assert(world:get(entity, Health).hp == 3 and not world:has(entity, Enemy))
    world:commit()
    assert(world:isAlive(entity) and query:count() == 1)
    equal(world:get(entity, Position).x, 5)
end)

worldTest("spawnAt takes a free slot only", function(world)
    local id = 9 + 3 * 2 ^ 22
    world:spawnAt(id, Position(1))
    raises("9", function() world:spawnAt(9) end)
    world:commit()
    equal(world:get(id, Position).x, 1)
    raises("slot", function() world:spawnAt(0) end)
    raises("slot", function() world:spawnAt(2 ^ 21) end)
end)

worldTest("a published entity reads as published, but a replacement is immediate", function(world)
    local entity = publish(world, Position(1), Enemy)
    world:set(entity, Position(2))
    world:set(entity, Velocity)
    world:remove(entity, Enemy)
    world:remove(entity, Health)
    assert(world:get(entity, Position).x == 2 and world:has(entity, Enemy))
    equal(world:getMut(entity, Velocity), nil)
    world:commit()
    assert(world:has(entity, Velocity) and not world:has(entity, Enemy))
    world:set(entity, Position, { x = 7 })
    world:set(entity, Velocity, Velocity(8))
    equal({ world:get(entity, Position).x, world:get(entity, Velocity).x }, { 7, 8 })
    raises("is a Velocity", function() world:set(entity, Position, Velocity()) end)
end)

worldTest("a value that was read can be stored elsewhere", function(world)
    local source = publish(world, Position(1, 2))
    local copy = publish(world, world:get(source, Position))
    world:getMut(source, Position).y = 3
    equal(world:get(copy, Position).y, 2)
    world:set(copy, world:get(source, Position))
    equal(world:get(copy, Position).y, 3)
end)

worldTest("calls apply in order, and what cancels out is not announced", function(world)
    local entity = publish(world, Position(1))
    local log, note = common.recorder()
    world:newQuery({ include = { Position }, onEntitiesRemoved = note("left") })
    world:newQuery({ include = { Velocity }, onEntitiesAdded = note("entered") })
    world:remove(entity, Position)
    world:set(entity, Position(2))
    equal(world:get(entity, Position).x, 1)
    world:set(entity, Velocity)
    world:remove(entity, Velocity)
    world:commit()
    equal({ world:get(entity, Position).x, world:has(entity, Velocity), log }, { 2, false, {} })
    equal(world:get(publish(world, Position(1), Position(2)), Position).x, 2)
end)

worldTest("a despawn cancels other work, and a cancelled spawn gets no row", function(world)
    local log, note = common.recorder()
    local entity = publish(world, Position)
    world:newQuery({ include = { Enemy }, onEntitiesAdded = note("added") })
    world:observe(0, ecs.OnDespawn, note("despawned"))
    world:despawn(entity)
    world:set(entity, Enemy)
    world:despawn(entity)
    world:despawn(world:spawn(Enemy))
    assert(world:isAlive(entity) and world:isDespawning(entity) and world:has(entity, Position))
    world:commit()
    equal({ log, world:getStats().entities }, { { "despawned", "despawned" }, 0 })
end)

worldTest("dead ids read as absent, and only set raises", function(world)
    local stale = publish(world, Position)
    world:despawn(stale)
    world:commit()
    local live = publish(world, Position)
    for _, id in ipairs({ stale, 0, 999, 2 ^ 53 - 1 }) do
        assert(not (world:get(id, Position) or world:getMut(id, Position)))
        assert(world:has(id, Position) == false and world:isAlive(id) == false)
        world:remove(id, Position)
        world:despawn(id)
        world:markComponentDirty(id, Position)
        raises(("Entity ID not found: %.0f"):format(id), function() world:set(id, Health) end)
    end
    world:commit()
    assert(world:has(live, Position))
end)

worldTest("barriers come between phases, on commit, and after a turn that asks", function(world)
    local query, seen = world:newQuery({ include = { Enemy } }), {}
    local function add(phase, action)
        world:addSystem({ phase = phase, run = function()
            action()
            seen[#seen + 1] = query:count()
        end })
    end
    add(phases.First, function() world:spawn(Enemy) end)
    add(phases.Update, function() publish(world, Enemy) end)
    add(phases.Update, function()
        world:spawn(Enemy)
        world:enqueueCommit()
    end)
    add(phases.Update, function() end)
    world:spawn(Enemy)
    world:update(0)
    equal(seen, { 1, 3, 3, 4 })
    world:spawn(Enemy)
    world:enqueueCommit()
    equal(query:count(), 5)
end)

worldTest("callbacks stage the next wave, up to a limit", function(world)
    local left = 10
    local query = world:newQuery({ include = { Enemy }, onEntitiesAdded = function()
        left = left - 1
        if left > 0 then
            world:spawn(Enemy)
            world:commit()
        end
    end })
    publish(world, Enemy)
    equal(query:count(), 10)
    left = 100
    world:spawn(Enemy)
    raises("64", function() world:commit() end)
end)

worldTest("a failed barrier discards the rest, and the world stays usable", function(world)
    local late
    world:newQuery({ include = { Enemy }, onEntitiesAdded = function()
        late = world:spawn(Health, ecs.EntityKey("late"))
        world:clearEntities()
    end })
    t.fails("clear", function() publish(world, Enemy) end)
    assert(world:isAlive(publish(world, Position)))
    assert(not world:isAlive(late) and not world:byKey("late"))
end)

worldTest("staging more work moves no reference", function(world)
    local published = world:getMut(publish(world, Position(1)), Position)
    local entity = world:spawn(Position(2))
    local staged = world:getMut(entity, Position)
    for _ = 1, 5000 do
        world:spawn(Position(0))
    end
    staged.x = published.x + 10
    world:commit()
    equal(world:get(entity, Position).x, 11)
end)

worldTest("a spawn takes any number of components", function(world)
    local values = {}
    for index = 1, 40 do
        values[index] = ecs.newScalarComponent(t.named({ kind = "number" }))(index)
    end
    for _, count in ipairs({ 12, 13, 40 }) do
        local entity = publish(world, unpack(values, 1, count))
        equal(world:get(entity, values[count].componentType), count)
    end
end)

t.finish()
