local harness = require("harness")
local test, equal, near, raises = harness.test, harness.equal, harness.near, harness.raises
local support = require("sequence_harness")
local newWorld, run, state = support.newWorld, support.run, support.state

local sequence, Transform2D, Tint = tecs.sequence, tecs.Transform2D, tecs.gfx.Tint
local tweenTo, tweenAdjust, tweenWait = sequence.tweenTo, sequence.tweenAdjust, sequence.tweenWait
local easing, source, target = sequence.easing, sequence.source, sequence.target

local Stats = tecs.ecs.newFFIComponent({
    name = "Stats",
    fields = { { "level", "int32_t" }, { "power", "double" }, { "aim", "float" } },
})

local function animate(world, owner, entries, params, clock)
    local timeline = sequence.timeline(support.newName(), entries, { clock = clock })
    return (sequence.play(world, timeline, { owner = owner, params = params }))
end

--- The owner's x after each of `count` updates, to a thousandth.
local function path(entries, params, count, dt)
    local world, said = newWorld()
    local owner = world:spawn(Transform2D())
    local handle = animate(world, owner, entries, params)
    local xs = {}
    for index = 1, count do
        run(world, 1, dt)
        xs[index] = math.floor(world:get(owner, Transform2D).x * 1000 + 0.5) / 1000
    end
    return xs, state(world, handle), said()
end

local function toX(seconds, x)
    return tweenTo(seconds, "linear", "transform.x", x)
end

test("entries run in order, each from where the last one ended", function()
    equal({
        path({ toX(0.2, 10), tweenWait(0.1), tweenAdjust(0.2, nil, "transform.x", -4) }, nil, 5) },
        { { 5, 10, 10, 8, 6 }, "completed", "" })
    equal(path({ toX(0.1, 10), toX(0.1, 20), toX(0.2, 0) }, nil, 2, 0.3), { 10, 0 })
end)

test("start values are read on an entry's first tick", function()
    local world = newWorld()
    local owner = world:spawn(Transform2D())
    animate(world, owner, { tweenWait(0.2), toX(0.2, 0) })
    run(world, 2)
    world:getMut(owner, Transform2D).x = 8
    run(world, 1)
    near(world:get(owner, Transform2D).x, 4)
end)

test("modes, counts, speed and delay", function()
    local entries = { toX(0.2, 2), toX(0.2, 6) }
    equal({ path(entries, { mode = "loop", count = 2 }, 9) },
        { { 1, 2, 4, 6, 1, 2, 4, 6, 6 }, "completed", "" })
    equal({ path(entries, { mode = "pingPong" }, 10) },
        { { 1, 2, 4, 6, 4, 2, 1, 0, 1, 2 }, "running", "" })
    equal({ path(entries, { speed = 2, delay = 0.2 }, 4) }, { { 0, 0, 2, 6 }, "completed", "" })
    equal(path(entries, { mode = "pingPong", speed = 4001 }, 2), { 1, 2 })
end)

test("emits fire once on each forward pass", function()
    local emit = sequence.tweenEmit
    local entries = { emit("start"), toX(0.2, 1), emit("middle"), toX(0.1, 2), emit("end") }
    equal(select(3, path(entries, { mode = "pingPong", count = 3 }, 12)),
        "start@1 middle@2 end@3 start@7 middle@8 end@9")
    equal(select(3, path(entries, { mode = "loop", count = 3 }, 1, 0.7)),
        "start@1 middle@1 end@1 start@1 middle@1 end@1 start@1")
    equal({ select(2, path({ emit("only") }, nil, 2)) }, { "completed", "only@1" })
end)

test("runs repeat inside a timeline, and backwards too", function()
    local inner = sequence.tweenRun({ toX(0.2, 2) }, { mode = "pingPong", count = 3 })
    equal(path({ inner, toX(0.1, 9) }, { mode = "pingPong", count = 2 }, 14),
        { 1, 2, 1, 0, 1, 2, 9, 2, 1, 0, 1, 2, 1, 0 })
end)

test("parallel entries last as the longest, and later ones write last", function()
    local both = sequence.tweenParallel(toX(0.4, 4), { tweenWait(0.1), toX(0.2, 100) })
    equal({ path({ both, toX(0.1, 0) }, nil, 5) }, { { 1, 51, 100, 4, 0 }, "completed", "" })
end)

test("each named target moves its fields", function()
    local cases = {
        ["transform.x"] = { "x" }, ["transform.y"] = { "y" }, ["transform.xy"] = { "x", "y" },
        ["transform.rotation"] = { "rotation" }, ["transform.scaleX"] = { "scaleX" },
        ["transform.scaleY"] = { "scaleY" }, ["transform.scaleXY"] = { "scaleX", "scaleY" },
        ["color.a"] = { "a" }, ["color.rgba"] = { "r", "g", "b", "a" },
    }
    for name, fields in pairs(cases) do
        local world = newWorld()
        local owner = world:spawn(Transform2D(0, 0, 0, 1, 0, 0, 0), Tint(0, 0, 0, 0))
        local values = { unpack({ 0.25, 0.5, 0.75, 1 }, 1, #fields) }
        animate(world, owner, { tweenTo(0.4, easing.linear, name, unpack(values)) })
        run(world, 2)
        for index, field in ipairs(fields) do
            near(world:get(owner, name:find("color") and Tint or Transform2D)[field],
                values[index] / 2)
        end
    end
end)

test("any number field is a target, and angles turn the short way", function()
    local world = newWorld()
    local owner = world:spawn(Transform2D({ rotation = 0.1 }), Stats(0, 0, 3))
    animate(world, owner, { sequence.tweenParallel(
        tweenTo(0.2, nil, "transform.rotationShortest", 2 * math.pi - 0.3),
        tweenTo(0.2, nil, target.field2(Stats, "level", "power"), 9, 9),
        tweenTo(0.2, nil, target.angle(Stats, "aim"), -3)) })
    run(world, 1)
    local stats = world:get(owner, Stats)
    near(world:get(owner, Transform2D).rotation, -0.1)
    equal({ stats.level, stats.power }, { 5, 4.5 })
    near(stats.aim, math.pi)
end)

test("an overshoot stays within a field's bounds", function()
    local world = newWorld()
    local owner = world:spawn(Tint(1, 1, 1, 0))
    sequence.tween(world, owner, 1, { alpha = 1 }, "backOut")
    run(world, 7)
    equal(world:get(owner, Tint).a, 1)
end)

test("a source is read on each tick, and is 0 while absent", function()
    local ecs = tecs.ecs
    local sources = {
        source.key("goal", Stats, "power"), source.related(ecs.ChildOf, Stats, "power"),
        source.tracked(Stats, { "power" }), source.own(Stats, "power"),
    }
    for index, from in ipairs(sources) do
        local world = newWorld()
        local goal = world:spawn(ecs.EntityKey("goal"))
        local owner =
            world:spawn(Transform2D(8), ecs.ChildOf(goal),
                sequence.TrackingTarget({ key = "goal" }))
        animate(world, owner, { sequence.tweenTrack(0.4, nil, "transform.x", from) })
        run(world, 1)
        near(world:get(owner, Transform2D).x, 6)
        world:set(index == 4 and owner or goal, Stats(0, 20))
        run(world, 1)
        near(world:get(owner, Transform2D).x, 14)
    end
end)

test("a fixed timeline moves only in fixed steps", function()
    local world = newWorld()
    local owner = world:spawn(Transform2D())
    animate(world, owner, { toX(1, 10) }, nil, "fixed")
    run(world, 1, 0.25)
    near(world:get(owner, Transform2D).x, 2)
end)

test("the 37 curves follow their definitions", function()
    local function bounce(t)
        local arcs =
            { { 1, 0, 0 }, { 2, 1.5, 0.75 }, { 2.5, 2.25, 0.9375 }, { 3, 2.625, 0.984375 } }
        for _, arc in ipairs(arcs) do
            if 1 - t < arc[1] / 2.75 then
                return 1 - (7.5625 * (1 - t - arc[2] / 2.75) ^ 2 + arc[3])
            end
        end
    end
    local curves = {
        quad = function(t) return t ^ 2 end,
        cubic = function(t) return t ^ 3 end,
        quart = function(t) return t ^ 4 end,
        quint = function(t) return t ^ 5 end,
        sine = function(t) return 1 - math.cos(t * math.pi / 2) end,
        expo = function(t) return 2 ^ (10 * t - 10) end,
        back = function(t) return 2.70158 * t ^ 3 - 1.70158 * t ^ 2 end,
        elastic =
            function(t) return -2 ^ (10 * t - 10) * math.sin((t - 1.075) * math.pi / 0.15) end,
        bounce = bounce,
    }
    near(easing.linear(0.3), 0.3)
    for name, rise in pairs(curves) do
        local function fall(t) return 1 - rise(1 - t) end
        local function pair(first, second)
            return function(t) return t < 0.5 and first(2 * t) / 2
                or 0.5 + second(2 * t - 1) / 2 end
        end
        local forms = { In = rise, Out = fall, InOut = pair(rise, fall), OutIn = pair(fall, rise) }
        for form, expected in pairs(forms) do
            local curve = easing[name .. form]
            equal({ curve(0), curve(1) }, { 0, 1 })
            for t = 0.03, 0.99, 0.04 do
                near(curve(t), expected(t))
            end
        end
    end
    equal(path({ tweenTo(0.4, "quadIn", "transform.x", 16) }, nil, 4), { 1, 4, 9, 16 })
end)

test("a game registers curves of its own", function()
    local function hump(t) return 4 * t * (1 - t) end
    raises("easing.register", function() tweenTo(1, hump, "transform.x", 1) end)
    easing.register("hump", hump)
    equal(path({ tweenTo(0.4, hump, "transform.x", 4) }, nil, 4), { 3, 4, 3, 0 })
    raises("standard", function() easing.register("linear", hump) end)
    raises("finite", function() easing.register("pole", function(t) return 1 / t end) end)
end)

test("a one-off tween moves just what it names", function()
    local world = newWorld()
    local owner = world:spawn(Transform2D(), Tint())
    local handle = sequence.tween(world, owner, 0.4,
        { x = 4, y = 8, rotation = 12, scaleX = 5, scaleY = 9, alpha = 0 }, "quadIn")
    local other = world:spawn(Transform2D(1, 1))
    sequence.tween(world, other, 0.4, { y = 5 })
    run(world, 2)
    local at = world:get(owner, Transform2D)
    equal({ at.x, at.y, at.rotation, at.scaleX, at.scaleY, world:get(owner, Tint).a },
        { 1, 2, 3, 2, 3, 0.75 })
    equal({ world:get(other, Transform2D).x, world:get(other, Transform2D).y }, { 1, 3 })
    run(world, 2)
    equal(state(world, handle), "completed")
end)

test("a program hears how its tween ended", function()
    sequence.timeline("slide", { toX(0.3, 3) })
    local endings = {
        completed = function() end,
        targetLost = function(world, mover) world:remove(mover, Transform2D) end,
        replaced = function(world, mover)
            sequence.play(world, "slide", { owner = mover, channel = "move" })
        end,
        canceled = function(world, _, handle) sequence.cancel(world, handle + 1) end,
    }
    for outcome, interfere in pairs(endings) do
        local world, said = newWorld()
        local mover = world:spawn(Transform2D())
        local handle = support.play(world, {
            sequence.playTween("slide", sequence.bind("it"), { channel = "move" }),
            sequence.waitTween(), sequence.call("say"),
        }, { bindings = { it = mover } })
        run(world, 2)
        interfere(world, mover, handle)
        run(world, 3)
        equal(said():match("%a+"), outcome)
        equal(sequence.status(world, handle).tweenOutcome, outcome)
    end
end)

test("bad timelines are refused", function()
    local world = newWorld()
    local owner = world:spawn(Transform2D())
    raises("above 0", function() toX(0, 1) end)
    raises("takes 2 finite numbers", function() tweenTo(1, nil, "transform.xy", 1) end)
    raises("no easing 'wobble'", function() tweenTo(1, "wobble", "transform.x", 1) end)
    raises("target must be one of", function() tweenTo(1, nil, "transform.w", 1) end)
    raises("must end", function() sequence.tweenRun({ toX(1, 1) }, { mode = "loop" }) end)
    raises("frame clock", function() sequence.timeline("framed", {}, { clock = "frame" }) end)
    raises("speed",
        function() sequence.play(world, "slide", { owner = owner, params = { speed = 0 } }) end)
    raises("needs an owner", function() sequence.play(world, "slide") end)
    raises("finite", function() sequence.tween(world, owner, 1, { x = 0 / 0 }) end)
    raises("colour", function() sequence.tween(world, owner, 1, { colour = 1 }) end)
    harness.fails("no number field 'luck'", function()
        animate(world, owner, { tweenTo(1, nil, target.field(Stats, "luck"), 1) })
    end)
end)

harness.finish()
