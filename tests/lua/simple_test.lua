local harness = require("harness")
local test, equal, raises = harness.test, harness.equal, harness.raises

local simple = tecs.simple
local A, B = simple.component("A", { n = "number" }), simple.component("B")

local function populated(count)
    local world = simple.world()
    for n = 1, count do
        local entity = world:create()
        world:add(entity, A, { n = n })
        world:add(entity, B, false)
    end
    return world
end

test("it has three names", function()
    equal({ require("tuaecs") == simple, rawget(_G, "ecs") == simple }, { true, true })
end)

test("effects show on return, and values are not copied", function()
    local world, value = simple.world(), { n = 1 }
    local entity = world:create()
    assert(world:add(entity, A, value) == value and world:get(entity, A) == value)
    equal({ world:has(entity, A), world:has(entity, B), world:get(entity, B) }, { true, false })
    world:add(entity, B, false)
    equal({ world:has(entity, B), world:remove(entity, B), world:remove(entity, B) },
        { true, false })
    world:destroy(entity)
    world:destroy(entity)
    equal(world:has(entity, A), false)
    world:clear()
    equal(world:create(), entity + 1)
end)

test("a system passes the values in list order, then dt", function()
    local world, seen = populated(1), {}
    local system = simple.system(world, { B, A }, function(...)
        seen[#seen + 1] = { select("#", ...), ... }
    end)
    system:update(0.5)
    system.enabled = false
    system:update(1)
    equal(seen, { { 4, 1, false, { n = 1 }, 0.5 } })
    equal(system.query:count(), 1)
end)

test("a query may be of any width", function()
    for _, width in ipairs({ 1, 32, 33, 300 }) do
        local world, list, calls = simple.world(), {}, 0
        local whole, partial = world:create(), world:create()
        for index = 1, width do
            list[index] = simple.component("C" .. index)
            world:add(whole, list[index], index)
            world:add(partial, list[index], index)
        end
        world:remove(partial, list[width])
        simple.system(world, list, function(entity, ...)
            calls = calls + 1
            equal({ entity, select("#", ...), select(width, ...) }, { whole, width + 1, width, 9 })
        end):update(9)
        equal(calls, 1)
    end
end)

test("a callback may change anything, and each match is still visited at most once", function()
    local random = tecs.ecs.random.new(7)
    for _ = 1, 30 do
        local world, visits, removed = populated(200), {}, {}
        local query = world:query({ A, B })
        query:each(function(entity)
            assert(not visits[entity] and world:has(entity, A))
            visits[entity] = true
            local victim = random:integer(200)
            removed[victim] = true
            local value = world:remove(victim, A)
            if value and random:next() < 0.3 then
                world:add(victim, A, value)
            end
            query:count()
        end)
        for entity = 1, 200 do
            assert(visits[entity] or removed[entity])
        end
    end
end)

test("clear ends the loop, and an error leaves the world usable", function()
    local world, visits = populated(50), 0
    world:query({ A }):each(function()
        visits = visits + 1
        world:clear()
        world:add(world:create(), A, {})
    end)
    equal({ visits, world:query({ A }):count() }, { 1, 1 })
    equal(pcall(world:query({ A }).each, world:query({ A }), error), false)
    equal(world:query({ A }):count(), 1)
end)

test("a loop allocates nothing for each entity", function()
    local world, wide = populated(20000), {}
    for index = 1, 40 do
        wide[index] = A
    end
    for _, list in ipairs({ { A, B }, wide }) do
        local query, nothing = world:query(list), function() end
        query:each(nothing)
        collectgarbage("stop")
        local before = collectgarbage("count")
        query:each(nothing)
        local grown = collectgarbage("count") - before
        collectgarbage("restart")
        assert(grown < 100, grown)
    end
end)

test("bad arguments raise", function()
    local world = simple.world()
    local entity = world:create()
    raises("not empty", function() simple.component("") end)
    raises("must not be nil", function() world:add(entity, A, nil) end)
    raises("dead entity", function() world:add(99, A, {}) end)
    raises("must be a component", function() world:get(entity, "A") end)
    raises("one or more", function() world:query({}) end)
    raises("item 1 must be a component", function() world:query({ nil, A }) end)
    raises("must be a function", function() simple.system(world, { A }) end)
end)

harness.finish()
