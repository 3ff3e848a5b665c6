--- Hot loops compile, stay right and allocate nothing.
local common = require("common")
local t = require("harness")

local ecs = tecs.ecs
local equal, raises, worldTest = t.equal, t.raises, t.worldTest
local Position, Velocity, Health = common.Position, common.Velocity, common.Health
local Transform2D = tecs.Transform2D

local COUNT = 20000

--- Kilobytes that `action` allocates once it is hot. The interpreter boxes every struct that it
--- touches, so a small result also shows that the code was compiled.
local function allocated(action)
    jit.flush()
    for _ = 1, 5 do
        action()
    end
    local least = math.huge
    collectgarbage("stop")
    for _ = 1, 5 do
        local before = collectgarbage("count")
        action()
        least = math.min(least, collectgarbage("count") - before)
    end
    collectgarbage("restart")
    return least
end

local function assertLean(action)
    local kilobytes = allocated(action)
    assert(kilobytes < 4, ("allocated %.1f KiB"):format(kilobytes))
end

t.test("spawning drops the constructors' allocations", function()
    local world, last = ecs.newWorld(), 0
    local Ship = world:newBundle("ship", { required = { Position }, with = { [Velocity] = true } })
    assertLean(function()
        world:clearEntities()
        for index = 1, COUNT do
            world:despawn(Ship:spawn(Position(index)))
        end
        for index = 1, COUNT do
            last = world:spawn(Transform2D(index, 2), common.Score(index), ecs.TTL(3), common.Enemy)
        end
        for index = 1, COUNT do
            world:spawn(Position(index), ecs.ChildOf(last))
        end
    end)
    world:commit()
    equal({ world:get(last, Transform2D).x, world:get(last, common.Score) }, { COUNT, COUNT })
    equal({ world:get(last, ecs.TTL).startingTime, world:getStats().entities }, { 3, 2 * COUNT })
    equal(#world:relationshipSources(ecs.ChildOf, last), COUNT)
end)

t.test("reading and writing by id allocates nothing", function()
    local world = ecs.newWorld()
    world:batchSpawn(COUNT, { Position, Velocity, Health, common.Score })
    world:commit()
    assertLean(function()
        for entity = 1, COUNT do
            if world:has(entity, Velocity) and world:isAlive(entity) then
                local position = world:getMut(entity, Position)
                position.x = position.x + world:get(entity, Velocity).y
                world:set(entity, Velocity(world:get(entity, Health).hp, 2))
                world:set(entity, common.Score, entity)
            end
        end
    end)
    equal({ world:get(COUNT, Position).x, world:get(COUNT, Velocity).x }, { 20, 10 })
end)

t.test("a loop over columns allocates nothing", function()
    local world, sum = ecs.newWorld(), 0
    local Follows = ecs.newFFIComponent(t.named({ fields = { { "leader", "entity" } } }))
    world:batchSpawn(COUNT, { Position, Follows(3), Health })
    world:commit()
    local query = world:newQuery({ include = { Position } })
    assertLean(function()
        sum = 0
        for archetype, count, entities in query:iter() do
            local positions = archetype:getMut(Position)
            local follows, health = archetype:get(Follows), archetype:get(Health)
            for row = 1, count do
                positions[row].x = follows[row].leader + health[row].hp
                sum = sum + entities[row]
            end
        end
    end)
    equal({ sum, world:get(COUNT, Position).x }, { COUNT * (COUNT + 1) / 2, 13 })
end)

t.test("stepping a query allocates nothing even in the interpreter", function()
    local world = ecs.newWorld()
    for _ = 1, 200 do
        world:spawn(Position, ecs.newTagComponent(t.named({})))
    end
    world:commit()
    local query = world:newQuery({ groupBy = function(archetype) return archetype.id % 2 end })
    jit.off()
    local kilobytes = allocated(function()
        for archetype in query:iter() do
            archetype:getMut(Position)
        end
        for group in query:groups() do
            for archetype in query:group(group) do
                archetype:get(Position)
            end
        end
    end)
    jit.on()
    equal(kilobytes, 0)
end)

worldTest("a hot loop still raises, and still reaches callbacks", function(world)
    raises("layer", function()
        for layer = 1000, 0, -1 do
            world:spawn(Transform2D(0, 0, 0, layer))
        end
    end)
    raises("entity id", function()
        for entity = 1000, -1, -1 do
            world:get(entity, Transform2D)
        end
    end)
    local seen = 0
    for index = 1, 2000 do
        if index == 1001 then
            world:observe(0, ecs.OnSpawn, function() seen = seen + 1 end)
            world:observe(0, ecs.OnDespawn, function() seen = seen + 1 end)
        end
        world:despawn(world:spawn(Position(index)))
    end
    equal(seen, 2000)
end)

t.finish()
