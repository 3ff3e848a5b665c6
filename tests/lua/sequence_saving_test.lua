local harness = require("harness")
local test, equal = harness.test, harness.equal
local support = require("sequence_harness")
local newWorld, run, state = support.newWorld, support.run, support.state

local sequence, Transform2D = tecs.sequence, tecs.Transform2D
local call, waitSteps = sequence.call, sequence.waitSteps

sequence.registerEvaluator("climb", {
    step = function(world, cursor)
        cursor.state.height = (cursor.state.height or 0) + cursor.data
        world:getMut(cursor.owner, Transform2D).z = cursor.state.height
        return cursor.state.height > 20
    end,
})

sequence.timeline("sway", {
    sequence.tweenTo(0.7, "backInOut", "transform.xy", 30, -7),
    sequence.tweenEmit("swayed"),
    sequence.tweenRun({ sequence.tweenAdjust(0.13, "sineOut", "transform.rotation", 1) },
        { mode = "pingPong", count = 3 }),
})

local story = sequence.define("story", {
    sequence.fork({ sequence.loop(nil, { sequence.waitSignal("beat"), call("say", "beat") }) }),
    sequence.fork({ sequence.loop(3, {
        sequence.playTween("sway", sequence.bind("prop"), { speed = 1.3 }),
        sequence.parallel({ waitSteps(4) }, { sequence.eval("climb", 3) }),
        sequence.waitTween(), call("say"),
    }) }),
    sequence.wait(4),
})

local function startScene(world)
    local hero, prop = world:spawn(Transform2D()), world:spawn(Transform2D())
    sequence.tween(world, hero, 2.9, { x = 77, scaleY = 3 }, "elasticOut")
    sequence.play(world, "sway",
        { owner = world:spawn(Transform2D()), params = { mode = "pingPong" } })
    sequence.pause(world, sequence.play(world, story, { owner = hero, channel = "spare" }), "menu")
    return sequence.play(world, story, { owner = hero, bindings = { prop = prop }, params = { 1 } })
end

local function advance(world, frame)
    run(world, 1, 0.07)
    if frame % 5 == 0 then
        sequence.signal(world, "beat")
    end
end

test("a save at any frame resumes to the same result", function()
    local frames = 70
    local world, said = newWorld()
    local handle = startScene(world)
    local saves, hashes, words = {}, {}, {}
    for frame = 1, frames do
        advance(world, frame)
        saves[frame], hashes[frame] = world:saveSnapshot(), world:hash()
        words[frame] = said():gsub("@%d+", "")
    end
    equal(state(world, handle), "completed")
    assert(table.concat(words):find("beat") and table.concat(words):find("completed"))
    for saved = 1, frames - 1 do
        local loaded, heard = newWorld()
        loaded:loadSnapshot(saves[saved])
        equal(loaded:hash(), hashes[saved])
        for frame = saved + 1, frames do
            advance(loaded, frame)
            equal({ loaded:hash(), (heard():gsub("@%d+", "")) }, { hashes[frame], words[frame] })
        end
        equal(state(loaded, handle), "completed")
    end
end)

test("a snapshot keeps the version that was playing", function()
    local world = newWorld()
    local handle = sequence.play(world, sequence.define("tale", { call("say", "old") }))
    local saved = world:saveSnapshot({ format = "table" })
    sequence.define("tale", { call("say", "new") })
    local loaded, said = newWorld()
    loaded:loadSnapshot(saved)
    sequence.play(loaded, "tale")
    run(loaded, 1)
    equal(said(), "old@1 new@1")
    equal(sequence.status(loaded, handle).version, 1)
end)

test("an action may save, and may load", function()
    local world, said = newWorld()
    local checkpoint, tries = nil, 0
    sequence.registerAction(world, "save", function()
        checkpoint = world:saveSnapshot()
    end)
    sequence.registerAction(world, "fail", function()
        tries = tries + 1
        if tries == 1 then
            world:loadSnapshot(checkpoint)
        end
    end)
    support.play(world, { call("save"), call("say", "try"), call("fail"), call("say", "won") })
    run(world, 3)
    equal(said(), "try@1 try@2 won@2")
end)

test("a snapshot without sequences ends those that are playing", function()
    local world, said = newWorld()
    local empty = world:saveSnapshot()
    local handle = support.play(world, { call("say", "no") })
    world:loadSnapshot(empty)
    run(world, 1)
    equal({ said(), sequence.status(world, handle) }, { "" })
end)

test("an unknown layout version is refused before anything changes", function()
    local world = newWorld()
    startScene(world)
    local saved = world:saveSnapshot({ format = "table" })
    local data = saved.snapshot.data[1]
    equal(data.key, "tecs.sequence")
    data.value = "02" .. data.value:sub(3)
    run(world, 3)
    local before = world:hash()
    harness.raises("layout version 2", function() world:loadSnapshot(saved) end)
    equal(world:hash(), before)
end)

test("damaged sequences are refused or play on, and never crash", function()
    tecs.log.get("tecs.sequence"):setLevel(tecs.log.CRITICAL)
    local world = newWorld()
    startScene(world)
    run(world, 4)
    local saved = world:saveSnapshot({ format = "table" })
    local data = saved.snapshot.data[1]
    local whole, refused = data.value, 0
    for at = 3, #whole, 2 do
        data.value = whole:sub(1, at - 1)
        equal(pcall(world.loadSnapshot, world, saved), false)
        for _, change in ipairs({ 1, 0x40 }) do
            local changed = bit.bxor(tonumber(whole:sub(at, at + 1), 16), change)
            data.value = whole:sub(1, at - 1) .. ("%02x"):format(changed) .. whole:sub(at + 2)
            if pcall(world.loadSnapshot, world, saved) then
                sequence.signal(world, "beat")
                run(world, 2, 0.4)
            else
                refused = refused + 1
            end
        end
    end
    assert(refused > #whole / 4, refused)
end)

harness.finish()
