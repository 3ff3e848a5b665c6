--- Every kind of callback tries every kind of change. Whatever is refused, the world stays sound.
local common = require("common")
local t = require("harness")

local ecs, phases = tecs.ecs, tecs.ecs.phases
local Position, publish = common.Position, common.publish

local tags = {}
for index = 1, 20 do
    tags[index] = ecs.newTagComponent(t.named({}))
end

local function nothing() end

local function positions(world, options)
    options.include = { Position }
    return world:newQuery(options)
end

local changes = {
    { "commits", function(world) world:commit() end },
    { "clears", function(world) world:clearEntities() end },
    { "compacts", function(world) world:compact() end },
    { "updates", function(world) world:update(0.02) end },
    { "shuts down", function(world) world:shutdown() end },
    { "loads", function(world) world:loadSnapshot(world:saveSnapshot()) end },
    { "raises", function() error("on purpose") end },
    { "collects", function() collectgarbage() end },
    { "clears observers", function(world) world:clearObservers(0) end },
    { "makes a query", function(world) positions(world, { onEntitiesAdded = nothing }) end },
    { "spawns", function(world)
        for _, tag in ipairs(tags) do
            world:spawn(Position, tag)
        end
    end },
    { "despawns everything", function(world)
        world:batchDespawn(world:newQuery())
        world:commit()
    end },
    { "removes every system", function(world)
        for _, system in ipairs(world:listSystems()) do
            world:removeSystem(system.name)
        end
    end },
}

local sites = {
    { "onEntitiesAdded", function(world, run) positions(world, { onEntitiesAdded = run }) end },
    { "onEntitiesRemoved", function(world, run) positions(world, { onEntitiesRemoved = run }) end },
    { "groupBy", function(world, run)
        positions(world, { groupBy = function() return run() or 1 end })
    end },
    { "a fill", function(world, run) world:batchSpawn(5, { Position }, run) end },
    { "a writer", function(world, run) world:batchSet(positions(world, {}), Position, run) end },
    { "OnSpawn", function(world, run) world:observe(0, ecs.OnSpawn, run) end },
    { "OnDespawn", function(world, run) world:observe(0, ecs.OnDespawn, run) end },
    { "ArchetypeCreated", function(world, run) world:observe(0, ecs.ArchetypeCreated, run) end },
    { "a system", function(world, run)
        world:addSystem({ phase = phases.FixedUpdate, run = run })
    end },
    { "a predicate", function(world, run)
        world:addSystem({ phase = phases.Update, run = nothing, runIf = run })
    end },
    { "forEachArchetype", function(world, run) world:forEachArchetype(run) end },
    { "an archetype observer", function(world, run)
        for archetype in world:findArchetypes(Position) do
            archetype:addEntityObserver({ onEntityMove = run, onDeactivated = run })
        end
    end },
    { "a query loop", function(world, run)
        for _ in positions(world, {}):iter() do
            run()
        end
    end },
}

local function assertSound(world)
    world:update(0.02)
    t.equal(world:get(publish(world, Position(3)), Position).x, 3)
    local rows = 0
    world:forEachArchetype(function(archetype)
        for row = 1, archetype.entities[0] do
            assert(world:isAlive(archetype.entities[row]))
            rows = rows + 1
        end
    end)
    t.equal(rows, world:getStats().entities)
end

local function try(world, attach, change)
    local first = world:spawn(Position)
    world:spawn(Position)
    publish(world, Position, tags[1])
    local calls, armed = 0, true
    pcall(attach, world, function()
        calls = calls + 1
        if armed and calls <= 2 then
            change(world)
        end
    end)
    pcall(world.spawn, world, Position, tags[2])
    pcall(world.despawn, world, first)
    pcall(world.update, world, 0.02)
    pcall(function() world:batchDespawn(world:newQuery()) end)
    pcall(world.commit, world)
    assert(calls > 0, "the callback never ran")
    armed = false
    assertSound(world)
end

for _, site in ipairs(sites) do
    for _, change in ipairs(changes) do
        t.worldTest(("%s %s"):format(site[1], change[1]), function(world)
            try(world, site[2], change[2])
        end)
    end
end

t.test("compiled code carries on after a pcall that caught a callback's error", function()
    local world, total = ecs.newWorld(), 0
    local function fail() error("on purpose") end
    for _ = 1, 300 do
        world:batchSpawn(1, { Position }, fail)
        local succeeded = pcall(world.commit, world)
        -- A call to C here would hide the fault, by telling LuaJIT which thread is running.
        for _ = 1, 100 do
            total = total + (succeeded and 0 or 1)
        end
    end
    t.equal(total, 30000)
end)

t.finish()
