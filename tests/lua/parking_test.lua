local t = require("io_harness")

local ecs = tecs.ecs
local phases = ecs.phases
local Transform2D = tecs.Transform2D

local FOREVER = 1000

local function total(count)
    local sum = 0
    for index = 1, count do
        sum = sum + (index % 7 == 0 and 2 or 1)
    end
    return sum
end

--- What a host may do between two resumes: make garbage, compile, collect, fail and flush.
local rounds = 0
local function churn()
    rounds = rounds + 1
    local garbage = {}
    for index = 1, 200 do
        garbage[index] = { tostring(index + rounds) }
    end
    t.equal(total(#garbage + 500), 800)
    assert(not pcall(error, { "the host's own" }))
    collectgarbage(rounds % 8 == 0 and "collect" or "step")
    if rounds % 50 == 0 then
        jit.flush()
    end
end

t.test("the JIT is on", function()
    assert(jit.status())
end)

t.test("an update that does not wait finishes at once", function()
    local world = t.worldRunning(function()
        t.equal(tecs.io.newStringReader("ready"):read(5), "ready")
    end)
    t.equal(world:update(1 / 60), true)
    t.equal(world:isParked(), false)
end)

t.test("no system is skipped or repeated, and no dt is added", function()
    local world = ecs.newWorld()
    local journal = {}
    for _, name in ipairs({ "First", "FixedUpdate", "Update", "Last" }) do
        world:addSystem({ phase = phases[name], run = function(dt)
            journal[#journal + 1] = name
            t.pause()
            t.near(dt, 1 / 60)
            journal[#journal + 1] = "/" .. name
        end })
    end
    assert(t.finishUpdate(world, churn) >= 4)
    t.equal(table.concat(journal, " "),
        "First /First FixedUpdate /FixedUpdate Update /Update Last /Last")
    t.equal(world:fixedStepCount(), 1)
    t.near(world:getStats().fixedTimeDropped, 0)
end)

t.test("nothing is published while parked", function()
    local entity
    local world = t.worldRunning(function(_, self)
        entity = self:spawn(Transform2D())
        t.pause()
    end)
    t.finishUpdate(world, function()
        assert(world:isParked())
        t.equal(world:getStats().entities, 0)
        t.raises("is waiting", function() world:commit() end)
        t.raises("is waiting", function() world:enqueueCommit() end)
        t.raises("is waiting", function() world:runPhase(phases.Last) end)
        t.raises("is waiting", function() world:clearEntities() end)
        t.raises("is waiting", function() world:compact() end)
        t.raises("is waiting", function() world:saveSnapshot() end)
    end)
    assert(world:isAlive(entity))
    t.equal(world:getStats().entities, 1)
end)

t.worldTest("a compiled query loop resumes at its row", function(world)
    local Marked = ecs.newTagComponent(t.named({}))
    for index = 1, 3000 do
        world:spawn(Transform2D(index, 0))
        world:spawn(Transform2D(index, 0), Marked)
    end
    local query = world:newQuery({ include = { Transform2D } })
    world:addSystem({ phase = phases.Update, run = function()
        for archetype, count in query:iter() do
            local at = archetype:getMut(Transform2D)
            for row = 1, count do
                at[row].y = at[row].y + at[row].x
                if row % 100 == 0 then
                    t.pause()
                    world:spawn(Marked)
                end
            end
        end
    end })
    for _ = 1, 3 do
        assert(t.finishUpdate(world, churn) >= 60)
    end
    for archetype, count in query:iter() do
        local at = archetype:get(Transform2D)
        for row = 1, count do
            t.equal(at[row].y, at[row].x * 3)
        end
    end
    t.equal(world:getStats().entities, 6180)
end)

t.test("an observer keeps its payload across a wait", function()
    local Hit = {}
    function Hit.init(event, amount)
        event.amount = amount
    end
    ecs.newEvent(Hit)
    local seen = {}
    local world = t.worldRunning(function(_, self)
        for amount = 1, 60 do
            self:emit(0, Hit, amount)
        end
    end)
    world:observe(0, Hit, function(event)
        local before = event.amount
        t.pause()
        t.equal(event.amount, before)
        seen[#seen + 1] = before
    end)
    local other = ecs.newWorld()
    other:observe(0, Hit, churn)
    t.finishUpdate(world, function()
        other:emit(0, Hit, -1)
    end)
    t.equal(#seen, 60)
    t.equal(seen[60], 60)
end)

t.test("emits that overlap in a batch each keep their payload", function()
    local Plain, Struct = {}, {}
    function Plain.init(event, amount)
        event.amount = amount
    end
    ecs.newEvent(Plain)
    ecs.newFFIEvent(Struct, { { "amount", "int32_t" } })
    for _, Event in ipairs({ Plain, Struct }) do
        local sum, calls = 0, {}
        local world = t.worldRunning(function() tecs.batch(calls) end)
        for amount = 1, 20 do
            calls[amount] = function()
                for _ = 1, 3 do
                    world:emit(0, Event, amount)
                end
            end
        end
        world:observe(0, Event, function(event)
            local before = event.amount
            tecs.io.sleep(before % 4 * 0.001)
            t.equal(event.amount, before)
            sum = sum + before
        end)
        t.finishUpdate(world, churn)
        t.equal(sum, 630)
    end
end)

t.test("spawns that overlap in their observer each keep their values", function()
    local spawned, calls = {}, {}
    local world = t.worldRunning(function() tecs.batch(calls) end)
    for x = 1, 20 do
        calls[x] = function()
            spawned[x] = world:spawn(Transform2D(x, 0))
        end
    end
    world:observe(0, ecs.OnSpawn, t.pause)
    t.finishUpdate(world, churn)
    for x = 1, 20 do
        t.equal(world:get(spawned[x], Transform2D).x, x)
    end
end)

t.test("a finaliser of the game's own can wait", function()
    local finalised = 0
    local world = t.worldRunning(function()
        for _ = 1, 10 do
            getmetatable(newproxy(true)).__gc = function()
                tecs.io.sleep(0.001)
                finalised = finalised + 1
            end
        end
        t.collect()
    end)
    t.finishUpdate(world, function() t.equal(total(700), 800) collectgarbage() end)
    t.equal(finalised, 10)
end)

t.test("a membership callback parks its barrier, which publishes once", function()
    local added, lastRuns = 0, 0
    local world = t.worldRunning(function(_, self)
        for _ = 1, 10 do
            self:spawn(Transform2D())
        end
    end)
    world:newQuery({ include = { Transform2D }, onEntitiesAdded = function(_, first, last)
        t.pause()
        added = added + last - first + 1
    end })
    world:addSystem({ phase = phases.Last, run = function()
        lastRuns = lastRuns + 1
        t.equal(added, lastRuns * 10)
    end })
    for _ = 1, 20 do
        assert(t.finishUpdate(world, function()
            churn()
            t.raises("is waiting", function() world:commit() end)
        end) > 0)
    end
    t.equal(world:getStats().entities, 200)
    t.equal(lastRuns, 20)
end)

t.test("compiled code carries on after a pcall that caught a failure at a wait", function()
    local sum = 0
    local failing = { function()
        t.pause()
        error("late")
    end }
    local world = t.worldRunning(function()
        for _ = 1, 100 do
            local passed = pcall(require("tecs.internal.waits").batch, 1, failing[1])
            for index = 1, 300 do
                sum = sum + (index % 7 == 0 and 2 or 1)
            end
            assert(not passed)
        end
    end)
    t.finishUpdate(world, churn)
    t.equal(sum, 100 * total(300))
end)

t.test("a coroutine waits without yielding", function()
    local values, running = {}, nil
    local world = t.worldRunning(function()
        running = coroutine.create(function()
            for index = 1, 80 do
                t.pause()
                coroutine.yield(index)
            end
        end)
        for index = 1, 80 do
            values[index] = select(2, assert(coroutine.resume(running)))
        end
    end)
    t.finishUpdate(world, function()
        churn()
        t.equal(coroutine.resume(running), false)
    end)
    t.equal(#values, 80)
    t.equal(values[80], 80)
end)

t.test("a sort comparator and a gsub callback can wait", function()
    local numbers, text = {}, nil
    for index = 1, 40 do
        numbers[index] = index * 17 % 41
    end
    local world = t.worldRunning(function()
        table.sort(numbers, function(a, b)
            t.pause()
            return a < b
        end)
        text = ("a b c"):gsub("%a", function(letter)
            t.pause()
            return letter:upper()
        end)
    end)
    t.finishUpdate(world, function()
        churn()
        table.sort({ 3, 1, 2 }, function(a, b) return a > b end)
    end)
    for index = 1, 40 do
        t.equal(numbers[index], index)
    end
    t.equal(text, "A B C")
end)

t.test("an error after a wait comes out of the update that resumed it", function()
    local fails = true
    local world = t.worldRunning(function()
        t.pause()
        assert(not fails, "after the wait")
    end)
    local message = t.fails("after the wait", function() t.finishUpdate(world, churn) end)
    assert(message:find("stack traceback", 1, true))
    fails = false
    t.finishUpdate(world)
end)

t.test("runaway recursion in an update is an error, not a crash", function()
    local function dive()
        return (("x"):gsub(".", function() return tecs.scoped("deeper", dive) end))
    end
    t.fails("nested over", function() t.worldRunning(dive):update(0) end)
end)

t.test("many worlds park at once and resume in any order", function()
    local worlds, done = {}, 0
    for index = 1, 150 do
        worlds[index] = t.worldRunning(function()
            assert(tecs.io.files.read("harness.lua"))
            done = done + index
        end)
        t.equal(worlds[index]:update(0), false)
    end
    for index = 1, 150 do
        t.finishUpdate(worlds[index * 7 % 150 + 1])
    end
    t.equal(done, 150 * 151 / 2)
end)

t.test("a system can drive another world that parks", function()
    local steps = 0
    local inner = t.worldRunning(function()
        assert(tecs.io.files.read("harness.lua"))
        steps = steps + 1
    end)
    local outer = t.worldRunning(function()
        while not inner:update(0) do
            t.pause()
        end
    end)
    assert(t.finishUpdate(outer, churn) > 0)
    t.equal(steps, 1)
end)

t.test("outside an update a wait blocks", function()
    local world = ecs.newWorld()
    local text
    world:addSystem({ phase = phases.Startup, run = function()
        text = tecs.io.files.read("harness.lua")
    end })
    world:startup()
    assert(text:find("harness.finish", 1, true))
end)

t.test("shutdown cancels the wait, closes scopes and raises nothing", function()
    local journal = {}
    local function closer(name)
        return { close = function() journal[#journal + 1] = name end }
    end
    local world = t.worldRunning(function()
        tecs.scoped("outer", function(outer)
            outer:own(closer("first"))
            outer:own(closer("second"))
            tecs.scoped("inner", function(inner)
                inner:own(closer("third"))
                tecs.io.sleep(FOREVER)
                journal[#journal + 1] = "went on"
            end)
        end)
    end)
    world:addSystem({ phase = phases.Shutdown, run = function()
        tecs.io.sleep(0.001)
        journal[#journal + 1] = "shutdown"
    end })
    t.equal(world:update(0), false)
    t.equal(world:update(0), false)
    t.equal(journal, {})
    world:shutdown()
    t.equal(journal, { "third", "second", "first", "shutdown" })
    t.equal(world:isParked(), false)
end)

t.test("cancellation sticks when it is caught", function()
    local messages, ranLater = {}, false
    local world = t.worldRunning(function()
        messages[1] = select(2, pcall(tecs.io.sleep, FOREVER))
        t.equal(total(700), 800)
        messages[2] = select(2, pcall(tecs.io.sleep, FOREVER))
        messages[3] = select(2, pcall(tecs.io.files.read, "harness.lua"))
        messages[4] = select(2, pcall(tecs.batch, { function() ranLater = true end }))
    end)
    world:addSystem({ phase = phases.Update, run = function() ranLater = true end })
    t.equal(world:update(0), false)
    world:shutdown()
    for index = 1, 4 do
        assert(messages[index]:find("cancelled", 1, true), messages[index])
    end
    t.equal(ranLater, false)
end)

t.test("a parked world that is dropped stays whole, and ends with the state", function()
    local closed = false
    t.worldRunning(function()
        tecs.scoped("held", function(scope)
            scope:own({ close = function() closed = true end })
            tecs.batch({ function() tecs.io.sleep(FOREVER) end })
        end)
    end):update(0)
    t.collect()
    t.equal(closed, false)
end)

t.appTest("input that arrives while parked waits for the next update", {}, function(app)
    local events = tecs.platform.events
    local release, seen = false, {}
    app.world:observe(0, events.on.keyDown, function(event)
        seen[#seen + 1] = event.scancode
        while not release do
            tecs.io.sleep(0.001)
        end
    end)
    events.push("keyDown", { scancode = "A" })
    assert(app:step())
    events.push("keyDown", { scancode = "B" })
    assert(app:step())
    t.equal({ app.frame, app.elapsed, #seen }, { 0, 0, 1 })

    release = true
    while app.frame == 0 do
        assert(app:step())
    end
    t.equal({ #seen, app.input:keyPressed("A"), app.input:keyDown("B") }, { 1, true, false })
    t.near(app.elapsed, 1 / 60)
    assert(app:step())
    t.equal({ #seen, app.input:keyPressed("A"), app.input:keyPressed("B") }, { 2, false, true })
end)

t.appTest("a game hears of the background even if it was parked then", {}, function(app)
    local events = tecs.platform.events
    local release, heard = false, false
    app.world:addSystem({ phase = phases.Update, run = function()
        while not release do
            tecs.io.sleep(0.001)
        end
    end })
    app.world:observe(0, events.on.appDidEnterBackground, function() heard = true end)
    assert(app:step())
    events.push("appDidEnterBackground", {})
    release = true
    while app.frame < 2 do
        assert(app:step())
    end
    t.equal({ heard, app.suspended }, { true, true })
end)

t.appTest("a quit event ends a parked application without a crash", {}, function(app)
    local closed = false
    app.world:addSystem({ phase = phases.Update, run = function()
        tecs.scoped("loading", function(scope)
            scope:own({ close = function() closed = true end })
            tecs.io.sleep(FOREVER)
        end)
    end })
    assert(app:step())
    tecs.platform.events.push("quit", {})
    t.equal(app:step(), false)
    assert(app:stop())
    t.equal({ closed, app:crashed() == nil, app.frame }, { true, true, 0 })
end)

local debugging = { debug = true, logFile = "/dev/null" }
t.appTest("an error after a wait is a crash, and I/O goes on", debugging, function(app)
    app.world:addSystem({ phase = phases.Update, run = function()
        assert(tecs.io.files.read("no such file"))
    end })
    while not app:crashed() do
        assert(app:step())
    end
    assert(app:crashed():find("cannot read 'no such file'", 1, true))
    t.equal(app.elapsed, 0)
    assert(app:step())
    assert(tecs.io.files.read("harness.lua"))
end)

t.finish()
