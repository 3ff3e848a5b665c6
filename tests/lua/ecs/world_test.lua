--- Worlds, their clock and their resources.
local common = require("common")
local t = require("harness")

local ecs = tecs.ecs
local equal, raises, worldTest = t.equal, t.raises, t.worldTest
local Position, publish, phases = common.Position, common.publish, ecs.phases

t.test("options have defaults, and bad ones are refused", function()
    equal(ecs.newWorld():getFixedTiming(), 1 / 60)
    equal(ecs.newWorld({ timestep = 0.5, nominalFrameTime = 0.1 }):getFixedTiming(), 0.5)
    equal({ ecs.DEFAULT_MAX_ENTITIES, ecs.MAX_ENTITIES }, { 2 ^ 20, 2 ^ 22 - 1 })
    local bad = {
        timestep = { 0, -1, 0 / 0, 1 / 0, "1" },
        fixedMaxSteps = { 0, 1.5 },
        fixedOverload = { "skip", 0 },
        maxEntities = { 0, 2 ^ 22 },
        nominalFrameTime = { 0 },
        checked = { 1 },
        timeStep = { 1 },
    }
    for name, values in pairs(bad) do
        for _, value in ipairs(values) do
            raises(name, function() ecs.newWorld({ [name] = value }) end)
        end
    end
    raises("must be a table", function() ecs.newWorld(5) end)
end)

t.test("the module is the global", function()
    assert(require("tecs") == tecs and require("tecs.ecs") == ecs)
    equal(tecs.nothing, nil)
end)

t.test("slots are reused newest first with a higher generation, up to the limit", function()
    local world = ecs.newWorld({ maxEntities = 3 })
    local first, second = world:spawn(), publish(world)
    equal({ first, second }, { 1, 2 })
    world:despawn(first)
    world:despawn(second)
    world:commit()
    equal({ world:spawn(), world:spawn(), world:spawn() }, { 2 + 2 ^ 22, 1 + 2 ^ 22, 3 })
    raises("3", function() world:spawn(Position(1, 2)) end)
end)

worldTest("startup and shutdown get no time, and update refuses a bad one", function(world)
    local seen = {}
    for _, phase in ipairs({ phases.Startup, phases.Update, phases.Shutdown }) do
        world:addSystem({ phase = phase, run = function(dt) seen[#seen + 1] = dt end })
    end
    world:startup()
    world:update(0.25)
    world:shutdown()
    equal(seen, { 0, 0.25, 0 })
    for _, dt in ipairs({ -1, 0 / 0, 1 / 0, "1" }) do
        raises("dt", function() world:update(dt) end)
    end
    world:addSystem({ phase = phases.Last, run = function() world:update(0) end })
    t.fails("update", function() world:update(0) end)
end)

t.test("steps past the limit are dropped or kept", function()
    for overload, left in pairs({ drop = 0.125, accumulate = 0.875 }) do
        local world = ecs.newWorld({ timestep = 0.25, fixedMaxSteps = 2, fixedOverload = overload })
        local steps = {}
        world:addSystem({ phase = phases.FixedUpdate, run = function(dt)
            steps[#steps + 1] = dt
        end })
        world:update(1.375)
        equal(steps, { 0.25, 0.25 })
        equal({ world:getFixedTiming() }, { 0.25, left, math.min(left / 0.25, 1) })
        equal(world:fixedStepCount(), 2)
        equal(world:getStats().fixedStepsDropped, overload == "drop" and 3 or 0)
        equal(world:getStats().fixedTimeDropped, overload == "drop" and 0.75 or 0)
    end
end)

worldTest("the time scale multiplies dt", function(world)
    local seen
    world:addSystem({ phase = phases.Update, run = function(dt) seen = dt end })
    world:setTimeScale(0.5)
    world:update(0.125)
    equal({ seen, world:unscaledDt(), world:getTimeScale() }, { 0.0625, 0.125, 0.5 })
    raises("scale", function() world:setTimeScale(-1) end)
end)

worldTest("resources hold any value under a shared key", function(world)
    local Store = tecs.data.Store
    local key = Store.newKey("game.level")
    assert(Store.newKey("game.level") == key and Store.findKey("game.level") == key)
    assert(getmetatable(key) == tecs.data.Key and Store.listKeys()[key.id] == key)
    equal(Store.findKey("game.other"), nil)
    world.resources[key] = print
    equal(world.resources[key], print)
    equal(ecs.newWorld().resources[key], nil)
    raises("name", function() Store.newKey("") end)
end)

worldTest("a plugin runs each time it is added", function(world)
    local calls = 0
    local function plugin(given)
        calls = calls + (given == world and 1 or 100)
    end
    world:addPlugin(plugin)
    world:addPlugin(plugin)
    equal(calls, 2)
end)

worldTest("clearing drops entities, keys and their observers without despawning", function(world)
    local log, note = common.recorder()
    local entity = publish(world, Position, ecs.EntityKey("hero"))
    local staged = world:spawn(Position)
    world:newQuery({ include = { Position }, onEntitiesRemoved = note("removed") })
    world:observe(0, ecs.OnDespawn, note("despawned"))
    world:observe(entity, ecs.OnDespawn, note("despawned"))
    world:clearEntities()
    world:commit()
    equal(log, { "removed" })
    assert(not world:isAlive(entity) and not world:isAlive(staged) and not world:byKey("hero"))
    assert(world:hasObservers(0, ecs.OnDespawn) and not world:hasObservers(entity, ecs.OnDespawn))
end)

worldTest("compacting deletes the archetypes of dead targets", function(world)
    local Likes = ecs.newRelationship(t.named({}))
    local target = publish(world, Position)
    local source = publish(world, Likes(target))
    local doomed, kept = common.archetypeOf(world, source), common.archetypeOf(world, target)
    local log, note = common.recorder()
    doomed:addEntityObserver({ onArchetypeDestroyed = note("destroyed") })
    world:despawn(source)
    world:despawn(target)
    raises("staged", function() world:compact() end)
    world:commit()
    local deleted, shrunk = world:compact()
    equal({ deleted, type(shrunk), log }, { 1, "number", { "destroyed" } })
    raises("destroyed", function() doomed:get(Likes) end)
    assert(common.archetypeOf(world, publish(world, Position)) == kept)
end)

worldTest("statistics count what is published", function(world)
    publish(world, Position, common.Enemy)
    world:spawn(Position)
    local fill = {}
    assert(world:getStats(fill) == fill)
    equal(fill, { entities = 1, archetypes = 1, components = 2, systems = 3,
        fixedTimeDropped = 0, fixedStepsDropped = 0 })
end)

t.finish()
