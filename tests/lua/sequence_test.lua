local harness = require("harness")
local test, equal, raises = harness.test, harness.equal, harness.raises
local support = require("sequence_harness")
local newWorld, run, play, state = support.newWorld, support.run, support.play, support.state

local sequence = tecs.sequence
local call, wait, waitSteps, loop = sequence.call, sequence.wait, sequence.waitSteps, sequence.loop
local fork, bind = sequence.fork, sequence.bind

local function say(word)
    return call("say", word)
end

test("a playback starts on the next tick, and calls take none", function()
    local world, said = newWorld()
    local handle = play(world, { say("a"), say("b"), wait(0.3), say("c") })
    equal(said(), "")
    equal(state(world, handle), "running")
    run(world, 6)
    equal(said(), "a@1 b@1 c@4")
    equal(state(world, handle), "completed")
end)

test("waits round to the nearest tick and last at least one", function()
    local world, said = newWorld()
    play(world, {
        wait(0), say("a"), wait(0.24), say("b"), wait(0.26), say("c"),
        waitSteps(0), say("d"), waitSteps(2), say("e"),
    })
    run(world, 12)
    equal(said(), "a@2 b@4 c@7 d@8 e@10")
end)

test("the frame and presentation clocks count nominal frames, whatever the dt", function()
    for _, clock in ipairs({ "frame", "presentation" }) do
        local world, said = newWorld({ nominalFrameTime = 0.5 })
        play(world, { say("a"), wait(1.5), say("b") }, nil, clock)
        run(world, 5, 0.001)
        equal(said(), "a@1 b@4")
    end
end)

test("playbacks that are due together run in the order they were scheduled", function()
    local world, said = newWorld()
    play(world, { waitSteps(1), waitSteps(2), say("late") })
    play(world, { waitSteps(3), say("early") })
    run(world, 4)
    equal(said(), "early@4 late@4")
end)

test("a redefinition leaves running playbacks their version", function()
    local world, said = newWorld()
    local first = sequence.define("versioned", { waitSteps(1), say("one") })
    local handle = sequence.play(world, first)
    local second = sequence.define("versioned", { waitSteps(1), say("two") })
    sequence.play(world, "versioned")
    equal({ first.version, second.version, sequence.status(world, handle).version }, { 1, 2, 1 })
    run(world, 2)
    equal(said(), "one@2 two@2")
end)

test("actions get their context, with bindings resolved when they run", function()
    local world = newWorld()
    local owner, door, key = world:spawn(), world:spawn(), world:spawn()
    local seen = {}
    sequence.registerAction(world, "look", function(own, context)
        equal(own, world)
        seen[#seen + 1] = { context.handle, context.owner, context.args, context.params,
            context.entity("door"), context:entity("none") }
        context.bind("door", key)
    end)
    local look = call("look", bind("door"), nil, { at = bind("door"), 7 }, false)
    local handle = play(world, { look, look },
        { owner = owner, bindings = { door = door }, params = { level = 3 } })
    run(world, 1)
    equal(seen, {
        { handle, owner, { door, nil, { at = door, 7 }, false }, { level = 3 }, door },
        { handle, owner, { key, nil, { at = key, 7 }, false }, { level = 3 }, key },
    })
end)

test("emit goes to address 0", function()
    local world = newWorld()
    local entity, seen = world:spawn(), nil
    world:observe(0, sequence.Event, function(event)
        seen = { event.name, event.args, event.handle }
    end)
    local handle =
        play(world, { sequence.emit("hit", 4, bind("it")) }, { bindings = { it = entity } })
    run(world, 1)
    equal(seen, { "hit", { 4, entity }, handle })
end)

test("a signal wakes those waiting on the next fixed step, and is forgotten", function()
    for _, clock in ipairs({ "fixed", "presentation" }) do
        local world, said = newWorld()
        sequence.signal(world, "go")
        play(world, { sequence.waitSignal("go"), say("a"), sequence.waitSignal("go"), say("b") },
            nil, clock)
        run(world, 2)
        sequence.signal(world, "other")
        run(world, 1)
        sequence.signal(world, "go")
        sequence.signal(world, "go")
        run(world, 3)
        equal(said(), "a@4")
    end
end)

test("an event can be a signal", function()
    local world, said = newWorld()
    local Bell = tecs.ecs.newEvent({})
    sequence.signalOnEvent(world, "bell", Bell)
    play(world, { sequence.waitSignal("bell"), say("heard") })
    run(world, 2)
    world:emit(0, Bell())
    run(world, 1)
    equal(said(), "heard@3")
end)

test("a query is tested from the next fixed step on", function()
    local world, said = newWorld()
    sequence.registerQuery(world, "named", { include = { tecs.ecs.Name } })
    play(world, {
        sequence.waitQuery("named", "empty"), say("empty"),
        sequence.waitQuery("named", "any"), say("any"),
    })
    run(world, 4)
    world:spawn(tecs.ecs.Name("someone"))
    run(world, 2)
    equal(said(), "empty@2 any@5")
end)

test("loops nest, and a count of 0 skips", function()
    local world, said = newWorld()
    play(world,
        { loop(2, { loop(2, { say("a") }), waitSteps(1) }), loop(0, { say("no") }), say("b") })
    local endless = play(world, { loop(nil, { waitSteps(1) }) })
    run(world, 50)
    equal(said(), "a@1 a@1 a@2 a@2 b@3")
    equal(state(world, endless), "running")
end)

test("branches start in the same tick, and a join waits for the slowest", function()
    local world, said = newWorld()
    play(world, {
        sequence.parallel({ say("a"), waitSteps(3), say("b") }, { say("c"), waitSteps(1) }),
        say("joined"), sequence.join(), say("at once"),
    })
    run(world, 5)
    equal(said(), "a@1 c@1 b@4 joined@4 at once@4")
end)

test("branches end with their parent", function()
    local world, said = newWorld()
    play(world, { fork({ fork({ say("deep") }), say("a"), waitSteps(1), say("no") }), say("b") })
    local handle = play(world, { fork({ loop(nil, { waitSteps(1), say("x") }) }), wait(9) })
    run(world, 2)
    equal(sequence.cancel(world, handle), true)
    equal(sequence.cancel(world, handle), false)
    run(world, 3)
    equal(said(), "b@1 a@1 deep@1 x@2")
    equal(state(world, handle), "canceled")
end)

test("despawning the owner cancels, and a channel replaces its holder", function()
    local world, said = newWorld()
    local owner, other = world:spawn(), world:spawn()
    local steps = { waitSteps(2), say("done") }
    local first = play(world, steps, { owner = owner, channel = "move" })
    local beside = play(world, steps, { owner = owner, channel = "talk" })
    local foreign = play(world, steps, { owner = other, channel = "move" })
    local second = play(world, steps, { owner = owner, channel = "move" })
    equal({ state(world, first), state(world, beside), state(world, foreign) },
        { "canceled", "running", "running" })
    run(world, 1)
    world:despawn(owner)
    equal(state(world, second), "canceled")
    run(world, 3)
    equal(said(), "done@3")
end)

test("a playback runs when no holder is left, and keeps the rest of its wait", function()
    local world, said = newWorld()
    local handle = play(world, { fork({ waitSteps(2), say("branch") }), waitSteps(3), say("root") })
    run(world, 2)
    sequence.pause(world, handle)
    sequence.pause(world, handle, "menu")
    sequence.pause(world, handle, "menu")
    run(world, 4)
    sequence.resume(world, handle)
    run(world, 4)
    equal(state(world, handle), "paused")
    sequence.resume(world, handle, "menu")
    run(world, 3)
    equal(said(), "branch@11 root@12")
end)

test("a paused owner holds its playbacks, which still hear signals", function()
    local world, said = newWorld()
    local owner = world:spawn(tecs.Transform2D())
    local handle = play(world, { sequence.waitSignal("go"), say("went") }, { owner = owner })
    run(world, 1)
    world:set(owner, tecs.ecs.Paused)
    world:commit()
    sequence.signal(world, "go")
    local tween = sequence.tween(world, owner, 1, { x = 10 })
    run(world, 3)
    equal({ state(world, handle), state(world, tween) }, { "paused", "paused" })
    world:remove(owner, tecs.ecs.Paused)
    run(world, 1)
    equal(said(), "went@5")
    harness.near(world:get(owner, tecs.Transform2D).x, 1)
end)

test("an awaitable is asked each tick, hears of pauses, and a dead target releases it", function()
    local world, said = newWorld()
    local busy, pauses = {}, {}
    sequence.registerAwaitable("busy", {
        isPending = function(_, entity, key)
            return busy[entity] == key
        end,
        setPaused = function(_, entity, key, paused)
            pauses[#pauses + 1] = { entity, key, paused }
        end,
    })
    local first, second = world:spawn(), world:spawn()
    busy[first], busy[second] = "walk", "walk"
    local handle = play(world, {
        sequence.await("busy", bind("first"), "jump"), say("free"),
        sequence.await("busy", bind("first"), "walk"), say("walked"),
        sequence.await("busy", bind("second"), "walk"), say("gone"),
    }, { bindings = { first = first, second = second } })
    run(world, 2)
    sequence.pause(world, handle)
    sequence.resume(world, handle)
    busy[first] = nil
    run(world, 2)
    world:despawn(second)
    run(world, 1)
    equal(said(), "free@1 walked@3 gone@5")
    equal(pauses, { { first, "walk", true }, { first, "walk", false } })
end)

test("a bad handle is not called an entity", function()
    local world = newWorld()
    raises("the playback's handle must be a whole number", function()
        sequence.cancel(world, nil)
    end)
end)

test("an evaluator steps with its state until it is done", function()
    local world, said = newWorld()
    sequence.registerEvaluator("count", {
        newState = function(_, cursor)
            return cursor.data.from
        end,
        step = function(_, cursor, dt)
            cursor.state = cursor.state - dt
            return cursor.state < 0
        end,
    })
    play(world, { sequence.eval("count", { from = 0.25 }), say("over") })
    run(world, 4)
    equal(said(), "over@3")
end)

test("faults end the playback and its parents, and not the game", function()
    tecs.log.get("tecs.sequence"):setLevel(tecs.log.CRITICAL)
    local world, said = newWorld()
    sequence.registerAction(world, "break", function()
        error("the action's own words")
    end)
    local bomb = {}
    for _ = 1, 5 do
        bomb = { loop(100, { fork(bomb) }), sequence.join() }
    end
    local cases = {
        { "unregisteredAction", "no action 'none'", call("none") },
        { "unregisteredQuery", "no query 'none'", sequence.waitQuery("none", "any") },
        { "unregisteredEvaluator", "no evaluator 'none'", sequence.eval("none") },
        { "unregisteredAwaitable", "no awaitable 'none'", sequence.await("none") },
        { "unregisteredTween", "no timeline 'none'", sequence.playTween("none") },
        { "actionError", "own words", call("break") },
        { "branchFaulted", "own words", sequence.parallel({ fork({ call("break") }), wait(1) }) },
        { "budgetExceeded", "512", loop(nil, {}) },
        { "budgetExceeded", "512", loop(nil, { sequence.parallel({}, {}) }) },
        { "branchFaulted", "512", sequence.parallel(bomb) },
    }
    for _, case in ipairs(cases) do
        local handle = play(world, { case[3], say("no") })
        run(world, 2)
        local status = sequence.status(world, handle)
        equal({ status.state, status.fault }, { "faulted", case[1] })
        assert(status.message:find(case[2], 1, true), status.message)
    end
    equal(said(), "")
end)

test("the budget can be set", function()
    local world = newWorld()
    sequence.setInstructionBudget(world, 2)
    local within = play(world, { say(1), say(2) })
    local over = play(world, { say(1), say(2), say(3) })
    run(world, 1)
    equal({ state(world, within), state(world, over) }, { "completed", "faulted" })
end)

test("an action may cancel, pause or orphan its own playback", function()
    local world, said = newWorld()
    sequence.registerAction(world, "self", function(_, context)
        if context.args[1] == "despawn" then
            world:despawn(context.owner)
        else
            sequence[context.args[1]](world, context.handle)
        end
    end)
    local states = {}
    for _, how in ipairs({ "cancel", "pause", "despawn" }) do
        local handle = play(world, { call("self", how), say("no") }, { owner = world:spawn() })
        run(world, 2)
        states[how] = state(world, handle)
    end
    equal(states, { cancel = "canceled", pause = "paused", despawn = "canceled" })
    equal(said(), "")
end)

test("a handle keeps its answer when its slot is used again", function()
    local world = newWorld()
    local program = sequence.define("brief", {})
    local completed = sequence.play(world, program)
    run(world, 1)
    for _ = 1, 1000 do
        sequence.cancel(world, sequence.play(world, program))
    end
    equal(sequence.cancel(world, completed), false)
    equal(sequence.status(world, completed), { state = "completed" })
    equal(sequence.status(world, 123456789), nil)
end)

test("data rows define a program, and a bad one gives its path", function()
    local world, said = newWorld()
    local rows = tecs.data.json.decode([=[[
        {"op": "loop", "count": 2, "nodes": [{"op": "wait", "seconds": 0.1}]},
        {"op": "parallel", "blocks": [[{"op": "call", "action": "say", "args": [{"bind": "me"}]}]]}
    ]]=])
    local me = world:spawn()
    sequence.play(world, sequence.defineData("rows", rows), { bindings = { me = me } })
    run(world, 3)
    equal(said(), me .. "@3")

    local function refusal(bad)
        local program, path, reason = sequence.defineData("bad", bad)
        equal(program, nil)
        return path, reason
    end
    rows[1].nodes[1].seconds = "soon"
    equal({ refusal(rows) }, { "[1].nodes[1]",
        "bad[1].nodes[1]: seconds must be a number from 0 and at most 1000000000, got 'soon'" })
    equal(refusal({ { op = "join" }, { op = "parallel", blocks = { {}, { 4 } } } }),
        "[2].blocks[2][1]")
    equal(refusal({ { op = "eval", name = "count" } }), "[1]")
    equal(refusal({ { op = "join", extra = 1 } }), "[1]")
    equal(refusal({ { op = "wait", seconds = 0 / 0 } }), "[1]")
end)

test("bad arguments raise where they are written", function()
    local world = newWorld()
    local cycle = {}
    cycle.self = cycle
    raises("wait: seconds must be", function() wait(-1) end)
    raises("whole number", function() waitSteps(1.5) end)
    raises("plain data", function() call("say", print) end)
    raises("hold itself", function() call("say", cycle) end)
    raises("one of any empty", function() sequence.waitQuery("named", "some") end)
    raises("clock", function() sequence.define("clock", {}, { clock = "wall" }) end)
    raises("is dead", function() sequence.play(world, "brief", { owner = 99 }) end)
    raises("no sequence or timeline", function() sequence.play(world, "never") end)
    raises("install", function() sequence.play(tecs.ecs.newWorld(), "brief") end)
    raises("nests more than", function()
        local nodes = {}
        for _ = 1, 13 do
            nodes = { loop(1, nodes) }
        end
    end)
end)

test("an application has the sequencer", function()
    local handle
    local app = tecs.newApplication({ headless = true, maxFrames = 2, plugin = function(world)
        handle = play(world, { waitSteps(1) })
    end })
    app:run()
    equal(state(app.world, handle), "completed")
end)

harness.finish()
