--- Queries, their loops and their callbacks.
local common = require("common")
local t = require("harness")

local ecs = tecs.ecs
local equal, raises, worldTest = t.equal, t.raises, t.worldTest
local Position, Velocity, Enemy = common.Position, common.Velocity, common.Enemy
local publish, visited = common.publish, common.visited

worldTest("terms select entities, and their lists are copied", function(world)
    local still, moving = publish(world, Position), publish(world, Position, Velocity)
    local enemy, include = publish(world, Enemy), { Position }
    local query = world:newQuery({ include = include, name = "placed" })
    include[1] = Enemy
    equal({ visited(query:iter()), query:count(), query.name }, { { still, moving }, 2, "placed" })
    equal(visited(world:newQuery({ includeAny = { Velocity, Enemy } }):iter()), { moving, enemy })
    equal(visited(world:newQuery({ exclude = { Position }, includeAny = {} }):iter()), { enemy })
    equal(world:newQuery():count(), 3)
    raises("list", function() world:newQuery({ include = Position }) end)
    raises("include[1]", function() world:newQuery({ include = { "Position" } }) end)
    raises("unknown option 'with'", function() world:newQuery({ with = {} }) end)
end)

worldTest("disabled and paused entities are left out unless named", function(world)
    local plain, disabled = publish(world), publish(world, ecs.Disabled)
    local paused = publish(world, ecs.Paused)
    local function matches(options)
        return visited(world:newQuery(options):iter())
    end
    equal(matches({ type = "render" }), { plain, paused })
    equal(matches({ type = "logic" }), { plain })
    equal(matches({ include = { ecs.Disabled } }), { disabled })
    equal(matches({ type = "logic", include = { ecs.Paused } }), { paused })
    raises("type", function() world:newQuery({ type = "physics" }) end)
end)

worldTest("loops nest and may be left early", function(world)
    publish(world, Position)
    publish(world, Position, Enemy)
    publish(world, Position, Velocity)
    local query, steps = world:newQuery({ include = { Position } }), 0
    for outer in query:iter() do
        for inner in query:iter() do
            steps = steps + 1
            if inner == outer then
                break
            end
        end
    end
    equal(steps, 6)
end)

worldTest("a temporary query keeps its archetypes", function(world)
    publish(world, Position)
    local live = world:newQuery({ include = { Position } })
    local frozen = world:newQuery({ include = { Position }, temp = true })
    publish(world, Position)
    publish(world, Position, Enemy)
    equal({ live:count(), frozen:count() }, { 3, 2 })
    raises("temp", function() world:newQuery({ temp = true, onEntitiesAdded = print }) end)
end)

local function grouped(world)
    local calls = {}
    local query = world:newQuery({ include = { Position }, groupBy = function(archetype)
        calls[#calls + 1] = archetype
        return archetype:get(Enemy) and -3 or 0
    end })
    local entities = {
        publish(world, Position),
        publish(world, Position, Enemy),
        publish(world, Position, Velocity),
    }
    return query, entities, calls
end

worldTest("groups ascend, and each archetype is asked once", function(world)
    local query, entities, calls = grouped(world)
    equal(visited(query:iter()), { entities[2], entities[1], entities[3] })
    equal(common.collect(query:groups()), { -3, 0 })
    equal(visited(query:group(0)), { entities[1], entities[3] })
    equal({ visited(query:group(-3)), visited(query:group(-1)) }, { { entities[2] }, {} })
    equal({ query:getGroupCount(0), query:getGroupCount(5), #calls }, { 2, 0, 3 })
    equal({ query:getGroup(calls[1]), query:getGroup(calls[2]) }, { 0, -3 })
    equal(query:getGroup((common.archetypeOf(world, publish(world, Enemy)))), nil)
    raises("whole number", function()
        world:newQuery({ groupBy = function() return 0.5 end })
    end)
end)

worldTest("membership callbacks see values, and only real changes", function(world)
    local log = {}
    local function note(label)
        return function(archetype, first, last, count)
            log[#log + 1] = { label, archetype:get(Position)[last].x, last - first + 1 == count }
        end
    end
    publish(world, Position(1))
    world:newQuery({
        include = { Position }, onEntitiesAdded = note("in"), onEntitiesRemoved = note("out"),
    })
    t.collect()
    local entity = publish(world, Position(2))
    world:set(entity, Position(3))
    world:set(entity, Enemy)
    world:commit()
    world:remove(entity, Position)
    world:commit()
    equal(log, { { "in", 1, true }, { "in", 2, true }, { "out", 3, true } })
end)

worldTest("a cursor makes one traversal", function(world)
    local query, entities = grouped(world)
    equal(common.collect(query:newCursor():groups()), { -3, 0 })
    equal(visited(query:newCursor():group(-3)), { entities[2] })
    local cursor, steps = query:newCursor(), 0
    local staged = world:spawn()
    for _ in cursor:iter() do
        steps = steps + 1
        cursor:close()
    end
    cursor:close()
    equal({ steps, world:isAlive(staged) }, { 1, false })
    raises("used or closed", function() cursor:iter() end)
end)

t.finish()
