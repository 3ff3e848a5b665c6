local t = require("sheet_harness")
local equal, near, raises = t.equal, t.near, t.raises
local gfx = tecs.gfx
local sheet, animation, Animation = gfx.sheet, gfx.animation, gfx.Animation
local frameOf, timeOf = animation.frameOf, animation.timeOf

local STEP, step = t.STEP, t.step

local function newSheet(name)
    return sheet.grid({
        name = name, imageWidth = 2, imageHeight = 2, frameWidth = 1, frameHeight = 1,
        tags = { walk = { 2, 4 }, hit = { 1, 2 } },
    })
end

local hero = newSheet("hero")

local function test(name, body)
    t.worldTest(name, function(world)
        animation.install(world)
        animation.install(world)
        body(world)
    end)
end

local function record(world)
    local log = {}
    for name, event in pairs({ looped = animation.Looped, completed = animation.Completed }) do
        world:observe(0, event, function(data)
            log[#log + 1] = { name, data.entity, data.sheet, data.tag }
        end)
    end
    return log
end

test("time gains the step times the speed", function(world)
    local entity = world:spawn(animation.of(hero, "walk"))
    local fast = world:spawn(animation.of(hero, "walk", { speed = 2 }))
    for count = 0, 40 do
        equal(frameOf(world, entity), 2 + math.floor(count / 6) % 3)
        equal(frameOf(world, fast), 2 + math.floor(count / 3) % 3)
        near(timeOf(world, entity), count % 18 * STEP)
        step(world, 1)
    end
    assert(world:has(entity, gfx.Sprite))
end)

test("it stands still unless it is playing, at a speed above 0 and not paused", function(world)
    local entity = world:spawn(animation.of(hero))
    local function set(field, value)
        world:getMut(entity, Animation)[field] = value
    end
    local holds = {
        { function() set("playing", false) end, function() set("playing", true) end },
        { function() set("speed", -1) end, function() set("speed", 1) end },
        { function() world:set(entity, tecs.ecs.Paused) end,
            function() world:remove(entity, tecs.ecs.Paused) end },
    }
    for index, hold in ipairs(holds) do
        step(world, 4)
        hold[1]()
        step(world, 9)
        near(timeOf(world, entity), 4 * index * STEP)
        hold[2]()
    end
    set("speed", 0.5)
    step(world, 4)
    near(timeOf(world, entity), 14 * STEP)
end)

test("a one-shot holds its last frame, stops, and completes once", function(world)
    local log = record(world)
    local entity = world:spawn(animation.of(hero, "hit", { loop = false }), gfx.AnimationEvents)
    local silent = world:spawn(animation.of(hero, "hit", { loop = false }))
    step(world, 11)
    equal({ #log, world:get(silent, Animation).playing }, { 0, true })
    step(world, 1)
    equal({ #log, world:get(silent, Animation).playing }, { 1, false })
    step(world, 30)
    equal(log, { { "completed", entity, hero, "hit" } })
    equal({ frameOf(world, entity), timeOf(world, entity) }, { 2, 0.2 })
    equal(animation.restart(world, entity), true)
    equal({ frameOf(world, entity), timeOf(world, entity) }, { 1, 0 })
    step(world, 12)
    equal(#log, 2)
    equal(animation.restart(world, world:spawn(gfx.Sprite())), false)
end)

test("a loop reports each cycle, at most once a step", function(world)
    local log = record(world)
    local entity = world:spawn(animation.of(hero, "hit"), gfx.AnimationEvents)
    for count = 1, 40 do
        step(world, 1)
        equal(#log, math.floor(count / 12))
    end
    equal(log[1], { "looped", entity, hero, "hit" })
    world:getMut(entity, Animation).loop = false
    step(world, 7)
    equal(#log, 3)
    step(world, 1)
    equal(log[4][1], "completed")
    animation.play(world, entity, hero, "hit", { speed = 100 })
    step(world, 2)
    equal(#log, 6)
end)

test("an observer may start the next animation", function(world)
    local entity = world:spawn(animation.of(hero, "hit", { loop = false }), gfx.AnimationEvents)
    world:observe(0, animation.Completed, function(event)
        animation.play(world, event.entity, event.sheet, "walk")
    end)
    step(world, 12 + 6)
    equal(frameOf(world, entity), 3)
end)

test("bad arguments are refused", function(world)
    raises("has no tag 'fly'; it has hit, walk", function() animation.of(hero, "fly") end)
    raises("must be a sheet", function() animation.of({}, "walk") end)
    raises("no sheet is named 'a.json'", function() animation.of("a.json", "walk") end)
    raises("a module's functions with '.'", function() animation:restart(world, 1) end)
    raises("a world as the first argument, got number", function() animation.restart(1) end)
    raises("expected an application", function() gfx.pointerWorld(world) end)
    raises("speed", function() animation.of(hero, "walk", { speed = 0 / 0 }) end)
    raises("unknown option 'loops'", function() animation.of(hero, nil, { loops = true }) end)
    equal(frameOf(world, world:spawn(Animation())), 0)
    equal(Animation({ sheet = hero, tag = "walk" }).tag, hero:tagId("walk"))
end)

test("a loaded world runs exactly as the saved one", function(world)
    local entities = {}
    for index = 1, 600 do
        entities[index] = world:spawn(animation.of(hero, index % 2 == 0 and "walk" or "hit",
            { loop = index % 3 == 0, speed = 0.05 + index / 500 }), gfx.Pivot(0, 0, "feet"))
        step(world, index % 100 == 0 and 1 or 0)
    end
    local other = tecs.ecs.newWorld()
    animation.install(other)
    other:spawn(animation.of(hero))
    step(other, 3)
    other:loadSnapshot(world:saveSnapshot())
    for _ = 1, 60 do
        equal(other:hash(), world:hash())
        equal(frameOf(other, entities[300]), frameOf(world, entities[300]))
        step(world, 1)
        step(other, 1)
    end
end)

test("a snapshot finds sheets and tags by name", function(world)
    local entity = world:spawn(animation.of(newSheet("saved"), "walk"))
    step(world, 6)
    local saved = world:saveSnapshot()
    local newer = sheet.grid({ name = "saved", imageWidth = 9, imageHeight = 1, frameWidth = 1,
        frameHeight = 1, tags = { attack = { 1, 2 }, walk = { 7, 9 } } })
    world:loadSnapshot(saved)
    equal({ world:get(entity, Animation).sheet, frameOf(world, entity) }, { newer.id, 8 })
end)

test("an unknown sheet loads as none, and an unknown tag plays the whole sheet", function(world)
    local entity = world:spawn(animation.of(hero, "walk"))
    world:loadSnapshot(t.respelled(world, "walk", "fly"))
    equal(frameOf(world, entity), 1)
    local log = t.logged(function() world:loadSnapshot(t.respelled(world, "hero", "nobody")) end)
    assert(log:find("there is no sheet 'nobody'", 1, true), log)
    equal({ world:get(entity, Animation).sheet, frameOf(world, entity) }, { 0, 0 })
end)

t.frameTest("an application draws the frame", function(world, app)
    local quarters = newSheet("quarters"):bind(t.uploadQuarters("quarters"))
    world:spawn(tecs.Transform2D(32, 32), gfx.Size2D(8, 8), animation.of(quarters, "walk"))
    t.frame(app)(32, 32, t.GREEN)
    step(world, 6)
    t.frame(app)(32, 32, t.BLUE)
end)

t.finish()
