local t = require("io_harness")

local FOREVER = 1000

local function journalled(journal, name, ...)
    local closed, reason = ...
    return { close = function()
        journal[#journal + 1] = name
        return closed, reason
    end }
end

--- Runs the test blocking, and again inside an update.
local function bothWays(name, body)
    t.test(name, body)
    t.test(name .. " (in an update)", function()
        t.finishUpdate(t.worldRunning(body), collectgarbage)
    end)
end

bothWays("a scope returns its body's results and closes newest first", function()
    local journal = {}
    local a, b, c = tecs.scoped("work", function(scope)
        local first = journalled(journal, "first")
        assert(scope:own(first) == first)
        scope:own(journalled(journal, "second"))
        t.pause()
        t.equal(journal, {})
        return 1, nil, 3
    end)
    t.equal({ a, b, c }, { 1, nil, 3 })
    t.equal(journal, { "second", "first" })
end)

bothWays("every close is tried, and reported after the body's error", function()
    local journal = {}
    local message = t.fails("the body", function()
        tecs.scoped("work", function(scope)
            scope:own(journalled(journal, "fine"))
            scope:own(journalled(journal, "refuses", false, "still busy"))
            scope:own({ close = function()
                t.pause()
                error("close raised")
            end })
            error("the body")
        end)
    end)
    t.equal(journal, { "refuses", "fine" })
    assert(message:find("the body.*close raised.*still busy"), message)
end)

t.test("a close that gives false fails a body that succeeded", function()
    t.fails("scope 'work' could not close a value", function()
        tecs.scoped("work", function(scope)
            scope:own(journalled({}, "refuses", false))
        end)
    end)
end)

bothWays("an error that is not a string passes through a scope and a batch", function()
    local thrown = {}
    local function fail()
        t.pause()
        error(thrown)
    end
    assert(select(2, pcall(tecs.scoped, "work", fail)) == thrown)
    assert(select(2, pcall(tecs.batch, { function() tecs.io.sleep(FOREVER) end, fail })) == thrown)
end)

t.test("a scope is a profiler zone, which parks with its update", function()
    local zone = require("jit.zone")
    local world = t.worldRunning(function()
        tecs.scoped("loading", function()
            t.pause()
            t.equal(zone:get(), "loading")
        end)
        t.equal(zone:get(), "Update:waiter")
    end)
    t.finishUpdate(world, function()
        t.equal(zone:get(), nil)
    end)
end)

t.test("scopes refuse bad arguments", function()
    t.raises("must not be empty", function() tecs.scoped("", print) end)
    t.raises("a function", function() tecs.scoped("work") end)
    local kept
    tecs.scoped("work", function(scope)
        kept = scope
        t.raises("'nowhere'", function() scope:own(tecs.io.files.openRead("nowhere")) end)
        t.raises("there is no value", function() scope:own(nil) end)
        t.raises("a close method", function() scope:own({}) end)
        t.raises("a close method", function() scope:own(7) end)
        t.raises("':'", function() scope.own({ close = print }) end)
    end)
    t.raises("scope 'work' has ended", function() kept:own({ close = print }) end)
end)

bothWays("a batch overlaps its waits and keeps the order of its results", function()
    local finished, calls = 0, {}
    for index = 1, 200 do
        calls[index] = function()
            -- Each needs the one after it to have finished.
            while finished < 200 - index do
                tecs.io.sleep(0.0002)
            end
            finished = finished + 1
            return index * 2
        end
    end
    local results = tecs.batch(calls)
    t.equal(#results, 200)
    for index = 1, 200 do
        t.equal(results[index], index * 2)
    end
end)

bothWays("a batch larger than its overlap runs every function", function()
    local calls = {}
    for index = 1, 600 do
        calls[index] = function()
            return #assert(tecs.io.files.read("harness.lua")) + index
        end
    end
    local results = tecs.batch(calls)
    t.equal(results[600] - results[1], 599)
end)

bothWays("a batch gives reasons beside results, and nests", function()
    local results, reasons = tecs.batch({
        function() return tecs.io.files.read("nowhere") end,
        function() return tecs.batch({ t.pause, function() return "inner" end })[2] end,
    })
    t.equal(results, { nil, "inner" })
    assert(reasons[1]:find("'nowhere'", 1, true))
    t.equal(tecs.batch({}), {})
end)

bothWays("the first error cancels the rest of a batch, and only that batch", function()
    local journal = {}
    local function waiter(name)
        return function()
            tecs.scoped(name, function(scope)
                scope:own(journalled(journal, name))
                tecs.io.sleep(FOREVER)
            end)
        end
    end
    local message = t.fails("the first", function()
        tecs.batch({ waiter("a"), function()
            t.pause()
            error("the first")
        end, waiter("b") })
    end)
    assert(not message:find("cancelled", 1, true))
    t.equal(journal, { "b", "a" })
    t.pause()
end)

t.test("a batch that never waits does not park", function()
    t.equal(t.worldRunning(function()
        t.equal(tecs.batch({ function() return 1 end, function() return 2 end }), { 1, 2 })
    end):update(0), true)
end)

t.test("batches refuse bad arguments and endless nesting", function()
    t.raises("a list", function() tecs.batch(print) end)
    t.raises("item 2", function() tecs.batch({ print, 2 }) end)
    t.raises("at least 0", function() tecs.io.sleep(-1) end)
    local function dive()
        tecs.batch({ dive })
    end
    t.fails("nested over", dive)
end)

t.finish()
