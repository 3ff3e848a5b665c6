--- What is collected, and what is kept.
local common = require("common")
local t = require("harness")

local ecs = tecs.ecs
local equal, worldTest = t.equal, t.worldTest
local Position, Health, publish = common.Position, common.Health, common.publish

local function watcher()
    return setmetatable({}, { __mode = "v" })
end

local Ping = ecs.newEvent({})

t.test("a world is collected with everything that refers back to it", function()
    local watched = watcher()
    local function build()
        local world = ecs.newWorld()
        local function callback()
            return world and 1
        end
        watched.world = world
        watched.query = world:newQuery({ onEntitiesAdded = callback, groupBy = callback })
        world:addSystem({ phase = ecs.phases.Update, run = callback, runIf = callback })
        world:observe(0, Ping, callback)
        world:createState("play", { onEnter = callback })
        world.resources.self = world
        common.archetypeOf(world, publish(world, Health(world))):addEntityObserver({
            onActivated = callback,
        })
        world:update(0)
        world:batchSpawn(2, { Health(world) }, callback)
    end
    build()
    t.collect()
    equal(next(watched), nil)
end)

worldTest("a query without membership callbacks is collected before its world", function(world)
    local watched = watcher()
    local function build()
        local query
        query = world:newQuery({ groupBy = function() return query and 1 or 0 end })
        watched.query = query
    end
    build()
    publish(world, Position)
    t.collect()
    equal(watched.query, nil)
    assert(world:isAlive(publish(world, Health)))
end)

t.test("a query or an archetype keeps its world", function()
    local function build()
        local world = ecs.newWorld()
        return world:newQuery(), common.archetypeOf(world, publish(world, Health(4)))
    end
    local query = build()
    local _, archetype = build()
    t.collect()
    equal({ query:count(), archetype:get(Health)[1].hp }, { 1, 4 })
end)

worldTest("a table lasts as long as its row, by every way out", function(world)
    local exits = {
        function(entity) world:set(entity, Health(0)) end,
        function(entity) world:remove(entity, Health) end,
        function(entity) world:despawn(entity) end,
        function() world:clearEntities() end,
    }
    for _, exit in ipairs(exits) do
        for _, published in ipairs({ false, true }) do
            local watched = watcher()
            local function spawn()
                watched.value = Health(1)
                return published and publish(world, watched.value) or world:spawn(watched.value)
            end
            collectgarbage("stop")
            local entity = spawn()
            t.collect()
            assert(watched.value and world:get(entity, Health) == watched.value)
            exit(entity)
            world:commit()
            t.collect()
            equal(watched.value, nil)
        end
    end
end)

worldTest("callbacks and refused values are let go", function(world)
    local watched = watcher()
    local function watch(value)
        watched[#watched + 1] = value
        return value
    end
    local function callback()
        local own = {}
        return watch(function() return own end)
    end
    local function build()
        world:removeSystem(world:addSystem({ phase = ecs.phases.Update, run = callback() }))
        world:observe(0, Ping, callback())
        world:clearObservers(0)
        world:batchSpawn(1, { Health(watch({})) }, callback())
        assert(not pcall(world.set, world, 99, watch(Health())))
        assert(not pcall(world.spawn, world, watch(Health()), ecs.EntityKey("")))
        assert(not pcall(world.batchSpawnAt, world, { 0 }, {}, callback()))
        world:commit()
        world:clearEntities()
    end
    build()
    t.collect()
    equal(next(watched), nil)
end)

t.test("a finaliser that uses a finalised world gets an error", function()
    local message
    local function build()
        local proxy, world = newproxy(true), nil
        getmetatable(proxy).__gc = function()
            message = select(2, pcall(world.spawn, world, Position(1)))
        end
        world = ecs.newWorld()
        world:spawn(Position(1))
        world.resources.proxy = proxy
    end
    build()
    t.collect()
    assert(message:find("the world has been destroyed"), message)
end)

worldTest("churn does not grow the heap", function(world)
    local function churn()
        for _ = 1, 200 do
            for _ = 1, 50 do
                world:observe(world:spawn(Health(1), ecs.Name("x")), Ping, function() end)
            end
            world:commit()
            world:batchDespawn(world:newQuery({ temp = true }))
            world:commit()
        end
        t.collect()
        return collectgarbage("count")
    end
    -- A table may double once, whereas a leak shows in every round.
    local first, second, third, fourth = churn(), churn(), churn(), churn()
    assert(math.min(second - first, third - second, fourth - third) < 16)
end)

t.finish()
