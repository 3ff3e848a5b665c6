--- Archetypes, their observers and their dirty marks.
local common = require("common")
local t = require("harness")

local ecs = tecs.ecs
local equal, raises, worldTest = t.equal, t.raises, t.worldTest
local Position, Velocity, Health = common.Position, common.Velocity, common.Health
local Enemy, publish, archetypeOf = common.Enemy, common.publish, common.archetypeOf

worldTest("an archetype hands out its columns, with rows from 1", function(world)
    publish(world, Position(1), Health(1), Enemy)
    local entity = publish(world, Position(2), Health(2), Enemy)
    local archetype = archetypeOf(world, entity)
    assert(archetype.id > 0)
    equal(archetype.componentList, { Position, Health, Enemy })
    equal({ archetype.entities[0], archetype.entities[2] }, { 2, entity })
    equal({ archetype:get(Position)[2].x, archetype:get(Health)[2].hp }, { 2, 2 })
    assert(archetype:get(Enemy)[1] == Enemy and archetype:has(Enemy))
    assert(not (archetype:get(Velocity) or archetype:getMut(Velocity) or archetype:has(Velocity)))
    raises("read-only", function() archetype.entities[1] = 5 end)
    raises("table", function() local _ = ipairs(archetype.entities) end)

    archetype:set(2, Position(7))
    archetype:getMut(Health)[2] = Health(8)
    archetype:getMut(Position)[1] = archetype:get(Position)[2]
    equal({ world:get(1, Position).x, world:get(entity, Health).hp }, { 7, 8 })
    raises("Velocity", function() archetype:set(1, Velocity()) end)
    raises("row", function() archetype:set(3, Position()) end)
    local child = archetypeOf(world, publish(world, ecs.ChildOf(entity)))
    raises("ChildOf", function() child:set(1, ecs.ChildOf(1)) end)
end)

worldTest("a column follows its archetype as that grows", function(world)
    local archetype = archetypeOf(world, publish(world, Position(1), Health))
    assert(archetype:get(Position) and archetype:get(Health))
    world:batchSpawn(5000, { Position(2), Health(3) })
    world:commit()
    equal({ archetype:get(Position)[5001].x, archetype:get(Health)[5001].hp }, { 2, 3 })
end)

worldTest("walks over archetypes include empty and disabled ones", function(world)
    local hidden = publish(world, Position, ecs.Disabled)
    world:despawn(publish(world, Position))
    publish(world, Enemy)
    local total, found = 0, {}
    world:forEachArchetype(function() total = total + 1 end)
    for _, count, entities in world:findArchetypes(Position) do
        found[#found + 1] = count > 0 and entities[1] or "empty"
    end
    equal({ total, found }, { 3, { hidden, "empty" } })
end)

worldTest("an observer sees rows arrive, move and leave", function(world)
    local seed = publish(world, Position)
    local archetype, log, observer = archetypeOf(world, seed), {}, {}
    world:despawn(seed)
    world:commit()
    for _, name in ipairs({ "EntitiesAdded", "EntitiesRemoved", "EntityMove", "Activated",
        "Deactivated" }) do
        observer["on" .. name] = function(self, given, ...)
            assert(self == observer and given == archetype)
            log[name] = { ... }
        end
    end
    archetype:addEntityObserver(observer)
    local first, second = world:spawn(Position), publish(world, Position)
    equal(log, { EntitiesAdded = { 1, 2, 2 }, Activated = {} })
    world:set(first, Enemy)
    world:commit()
    equal(log.EntitiesRemoved, { 1, 1, 1, (archetypeOf(world, first)) })
    equal(log.EntityMove, { second, 1, 0 })
    world:despawn(second)
    world:commit()
    equal(log.Deactivated, {})
end)

worldTest("writes mark one column, and reads none", function(world)
    local entity = publish(world, Position, Velocity)
    local archetype = archetypeOf(world, entity)
    equal(common.collect(archetype:dirtyComponents()), { Position, Velocity })
    local writes = {
        function() world:getMut(entity, Position) end,
        function() world:set(entity, Position()) end,
        function() world:markComponentDirty(entity, Position) end,
        function() archetype:getMut(Position) end,
        function() archetype:markComponentDirty(Position) end,
    }
    for _, write in ipairs(writes) do
        world:update(0)
        assert(world:get(entity, Position) and archetype:get(Position))
        assert(not archetype:anyComponentDirty())
        write()
        world:commit()
        world:runPhase(ecs.phases.Update)
        equal(common.collect(archetype:dirtyComponents()), { Position })
        assert(archetype:isComponentDirty(Position) and not archetype:isComponentDirty(Health))
    end
    archetype:markAllComponentsDirty()
    assert(archetype:isComponentDirty(Velocity))
end)

worldTest("dirty archetypes come in order of first marking", function(world)
    local first = archetypeOf(world, publish(world, Position))
    local second = archetypeOf(world, publish(world, Velocity))
    world:update(0)
    equal(common.collect(world:dirtyArchetypes()), {})
    second:markAllComponentsDirty()
    first:markAllComponentsDirty()
    equal(common.collect(world:dirtyArchetypes()), { second, first })
end)

t.finish()
