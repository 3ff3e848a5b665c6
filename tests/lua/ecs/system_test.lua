--- Phases, systems and their predicates.
local common = require("common")
local t = require("harness")

local ecs = tecs.ecs
local equal, raises, worldTest = t.equal, t.raises, t.worldTest
local phases, runif = ecs.phases, ecs.runif

local function idle() end

t.test("the phases form a tree in run order", function()
    local leaves = {}
    local function walk(phase)
        for _, child in ipairs(phase.children or {}) do
            walk(child)
        end
        leaves[#leaves + 1] = not phase.children and phase or nil
    end
    walk(phases.AllGroups)
    equal({ #leaves, leaves[4].name, leaves[22].name }, { 22, "Ingress", "PostShutdown" })
    for position, leaf in ipairs(leaves) do
        assert(leaf.position == position and phases[leaf.name] == leaf)
    end
    assert(phases.MainGroup.children[4] == phases.FixedUpdateGroup)
end)

worldTest("phases can be disabled, and run by hand", function(world)
    local seen = {}
    world:addSystem({ phase = phases.FixedLast, run = function(dt) seen[#seen + 1] = dt end })
    world:disablePhase(phases.MainGroup)
    assert(not world:isPhaseEnabled(phases.FixedLast) and world:isPhaseEnabled(phases.Startup))
    world:runPhase(phases.FixedLast)
    world:enablePhase(phases.FixedUpdateGroup)
    world:runPhase(phases.MainGroup, 5)
    world:runPhase(phases.FixedLast)
    equal({ seen, world:fixedStepCount() }, { { 5, 0 }, 0 })
    raises("group", function() world:isPhaseEnabled(phases.MainGroup) end)
    raises("phases", function() world:runPhase("Update") end)
end)

worldTest("a world's own phases run only on request", function(world)
    local log, note = common.recorder()
    local Think = { name = "Think" }
    local Turn = { name = "Turn", children = { Think } }
    raises("registered", function() world:addSystem({ phase = Think, run = idle }) end)
    world:registerPhase(Think)
    world:registerPhase(Turn)
    world:addSystem({ phase = Think, run = note("thought") })
    world:update(1)
    equal(log, {})
    world:runPhase(Turn)
    equal(log, { "thought" })
    raises("already", function() world:registerPhase(Think) end)
end)

worldTest("a system gets dt and the world, and needs a leaf, body and free name", function(world)
    local seen
    local name = world:addSystem({ phase = phases.Update, run = function(...) seen = { ... } end })
    assert(name:match("^_anonymousSystem%d+$"))
    world:update(0.5)
    equal(seen, { 0.5, world })
    raises("run", function() world:addSystem({ phase = phases.Update }) end)
    raises("phase", function() world:addSystem({ run = idle }) end)
    raises("MainGroup", function() world:addSystem({ phase = phases.MainGroup, run = idle }) end)
    raises("ttl", function() world:addSystem({ phase = phases.Last, run = idle, name = "ttl" }) end)
    raises("list", function() world:addSystem({ phase = phases.Last, run = idle, after = "a" }) end)
end)

worldTest("before and after order a phase, and a cycle raises", function(world)
    local log, note = common.recorder()
    local function add(name, before, after)
        world:addSystem({
            name = name, phase = phases.Update, run = note(name), before = before, after = after,
        })
    end
    add("a", nil, { "c", "unknown" })
    add("b")
    add("c", { "b" })
    world:update(0)
    equal(log, { "c", "a", "b" })
    add("d", { "c" }, { "a" })
    raises("Update", function() world:update(0) end)
    equal(#log, 3)
end)

worldTest("a turn is barrier, predicate, body, barrier", function(world)
    local early, late, asked
    world:addSystem({ phase = phases.Update, run = function() early = world:spawn() end })
    world:addSystem({ name = "gate", phase = phases.Update, run = error,
        commitBefore = true, commitAfter = true,
        runIf = function(...)
            asked, late = { world:isAlive(early), ... }, world:spawn()
        end })
    world:addSystem({ phase = phases.Update, run = function() assert(world:isAlive(late)) end })
    world:update(0.5)
    equal(asked, { true, 0.5, world, "gate" })
end)

worldTest("removing and disabling apply at once, and adding in the next dispatch", function(world)
    local log, note = common.recorder()
    world:addSystem({ name = "boss", phase = phases.Update, run = function()
        assert(world:removeSystem("boss") and world:removeSystem("gone"))
        assert(world:setSystemEnabled("off", false))
        world:addSystem({ name = "new", phase = phases.Update, run = note("new"), runIf = idle })
        world:addSystem({ name = "newer", phase = phases.Last, run = note("newer") })
    end })
    world:addSystem({ name = "gone", phase = phases.Update, run = note("gone") })
    world:addSystem({ name = "off", phase = phases.Update, run = note("off") })
    world:update(0)
    equal(log, {})
    world:update(0)
    equal({ log, world:removeSystem("gone") }, { { "newer" }, false })
    local done, reason = world:setSystemEnabled("gone", true)
    assert(done == false and reason:find("gone"))
    local list = world:listSystems()
    equal(list[2],
        { name = "off", phase = "Update", position = 1, enabled = false, hasRunIf = false })
    equal(list[3],
        { name = "new", phase = "Update", position = 2, enabled = true, hasRunIf = true })
end)

worldTest("an error ends the dispatch with one traceback, and the world goes on", function(world)
    local Ping, staged = ecs.newEvent({}), nil
    local function faulty()
        error("boom")
    end
    world:observe(0, Ping, function() faulty() end)
    world:addSystem({ name = "bad", phase = phases.Update, run = function()
        staged = world:spawn()
        world:enqueueCommit()
        world:emit(0, Ping)
    end })
    local message = t.fails("boom", function() world:update(0) end)
    assert(message:match("^ecs/system_test.lua:%d+: boom\n"), message)
    equal(select(2, message:gsub("stack traceback", "")), 1)
    assert(message:find("faulty") and message:find("emit"), message)
    assert(not world:isAlive(staged))
    world:removeSystem("bad")
    world:update(0)
    assert(world:isAlive(staged))
end)

worldTest("an error that is not a string arrives as it was thrown", function(world)
    local thrown = {}
    world:addSystem({ phase = phases.Update, run = function() error(thrown) end })
    assert(select(2, pcall(world.update, world, 0)) == thrown)
end)

worldTest("a world works from coroutines, and a system may resume one", function(world)
    local worker = coroutine.wrap(function()
        while true do
            coroutine.yield(common.publish(world, common.Enemy))
        end
    end)
    local added = 0
    world:newQuery({ include = { common.Enemy }, onEntitiesAdded = function()
        added = added + 1
    end })
    world:addSystem({ phase = phases.Update, run = function() worker() end })
    coroutine.wrap(function() world:update(0) end)()
    t.collect()
    world:update(0)
    equal(added, 2)
    world:addSystem({ phase = phases.Last, run = function() coroutine.yield() end })
    t.fails("yield", coroutine.wrap(function() world:update(0) end))
end)

worldTest("the thread that a system ran on cannot be resumed", function(world)
    local thread
    world:addSystem({ phase = phases.Update, run = function() thread = coroutine.running() end })
    world:update(0)
    equal({ coroutine.resume(thread) }, { false, "cannot resume dead coroutine" })
end)

--- The numbers of the updates, each of a quarter second, on which the predicate passes.
local function passes(world, predicate)
    local list, frame = {}, 0
    world:addSystem({ name = "timed", phase = phases.Update, runIf = predicate, run = function()
        list[#list + 1] = frame
    end })
    for number = 1, 8 do
        frame = number
        world:update(0.25)
    end
    return list, world:removeSystem("timed")
end

worldTest("timers pass on time", function(world)
    equal({ passes(world, runif.after(0.5)) }, { { 2 }, false })
    equal(passes(world, runif.cooldown(0.625)), { 1, 4, 7 })
    equal(passes(world, runif.every(0.625)), { 3, 5, 8 })
    local generator = ecs.random.new(1)
    equal(passes(world, runif.every(0.5, 0.4, generator))[1], 2)
    assert(generator:next() ~= ecs.random.new(1):next())
    raises("jitter", function() runif.every(1, 0.5) end)
    raises("interval", function() runif.every(0) end)
    raises("number", function() runif.after("1") end)
end)

worldTest("combinators stop early, so a skipped timer stands still", function(world)
    local function alternate()
        return runif.every(0.5)
    end
    equal(passes(world, runif.both(alternate(), alternate())), { 4, 8 })
    equal(passes(world, runif.either(alternate(), alternate())), { 2, 3, 4, 6, 7, 8 })
    equal(passes(world, runif.negate(alternate())), { 1, 3, 5, 7 })
    world:createState("play")
    equal(passes(world, runif.inState("play")), {})
    world:pushState("play")
    equal(#passes(world, runif.inState("play")), 8)
end)

t.finish()
