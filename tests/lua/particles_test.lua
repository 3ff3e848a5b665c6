local t = require("sheet_harness")
local equal, near, raises = t.equal, t.near, t.raises
local gfx = tecs.gfx
local particles, ParticleEmitter = gfx.particles, gfx.ParticleEmitter

local step = t.step
local effects = 0

local function effect(options)
    effects = effects + 1
    options.name = "effect " .. effects
    return particles.newEffect(options)
end

local function test(name, body)
    t.worldTest(name, function(world)
        particles.install(world)
        body(world, function(options)
            local entity = world:spawn(ParticleEmitter({ effect = effect(options) }))
            world:commit()
            return function() return world:getMut(entity, ParticleEmitter) end, entity
        end)
    end)
end

test("the schedule gives the count and the end", function(world, spawn)
    local emitter = spawn({
        schedule = { rate = 60, delay = 0.5, duration = 1, bursts = { { 0.25, 20 } } },
        initial = { lifetime = 0.5 },
    })
    local counts = {}
    for index = 1, 8 do
        equal(emitter():finished(), false)
        step(world, 15)
        counts[index] = emitter():estimatedCount()
    end
    equal(counts, { 0, 0, 15, 50, 50, 30, 15, 0 })
    equal({ emitter():finished(), emitter().progress.emitted }, { true, 80 })
end)

test("a looping schedule repeats its bursts", function(world, spawn)
    local emitter = spawn({
        schedule = { duration = 0.25, looping = true, bursts = { { time = 0, count = 3 } } },
    })
    step(world, 60)
    equal({ emitter().progress.emitted, emitter():finished() }, { 12, false })
end)

test("the controls work", function(world, spawn)
    local emitter, entity = spawn({ capacity = 50, schedule = { rate = 30 } })
    step(world, 20)
    equal(emitter():estimatedCount(), 10)
    emitter():pause()
    emitter():burst(5)
    step(world, 100)
    equal({ emitter().state, emitter():estimatedCount() }, { "paused", 10 })
    emitter():play()
    emitter():burst(5)
    step(world, 2)
    equal(emitter():estimatedCount(), 16)
    emitter():clear()
    equal(emitter():estimatedCount(), 0)
    emitter().rateScale, emitter().timeScale = 4, 0.5
    step(world, 10)
    equal(emitter():estimatedCount(), 10)
    world:set(entity, tecs.ecs.Paused)
    step(world, 10)
    equal(emitter():estimatedCount(), 10)
    world:remove(entity, tecs.ecs.Paused)
    step(world, 100)
    equal(emitter():estimatedCount(), 50)
    emitter():stop()
    step(world, 119)
    equal(emitter():finished(), false)
    step(world, 1)
    equal({ emitter():finished(), emitter():estimatedCount() }, { true, 0 })
    emitter():restart()
    equal({ emitter().state, emitter().progress.time }, { "playing", 0 })
end)

test("a loaded world runs exactly as the saved one", function(world, spawn)
    local emitter, entity = spawn({ schedule = { rate = 7.3, bursts = { { 0.4, 9 } } } })
    step(world, 13)
    emitter():burst(4)
    local other = tecs.ecs.newWorld()
    particles.install(other)
    other:loadSnapshot(world:saveSnapshot())
    for _ = 1, 30 do
        particles.emitAt(world, emitter().effect, 0, 0, 3)
        step(world, 1)
        step(other, 1)
        equal(other:hash(), world:hash())
    end
    equal(other:get(entity, ParticleEmitter).progress.emitted, 18)
end)

test("an unknown effect refuses a load", function(world, spawn)
    local _, entity = spawn({})
    local snapshot = t.respelled(world, "effect " .. effects, "gone")
    t.fails("no effect is named 'gone'", function() assert(world:loadSnapshot(snapshot)) end)
    assert(world:has(entity, ParticleEmitter))
end)

t.test("options are chosen once", function()
    local world = tecs.ecs.newWorld()
    raises("particles are installed", function() particles.emitAt(world, effect({}), 0, 0, 1) end)
    raises("capacity", function() particles.install(world, { capacity = 4000001 }) end)
    particles.install(world, { maxEmitters = 8 })
    particles.install(world)
    raises("options", function() particles.install(world, { maxEmitters = 9 }) end)
end)

t.test("a tint takes any form of a colour", function()
    for _, tint in ipairs({ "#ff000080", 0xff000080, { 1, 0, 0, 128 / 255 } }) do
        local made = ParticleEmitter({ effect = effect({}), tint = tint }).tint
        equal({ made.r, made.g }, { 1, 0 })
        near(made.a, 128 / 255)
    end
    equal(ParticleEmitter(effect({})).seed, 1)
end)

t.test("a bad effect names the cause", function()
    for text, options in pairs({
        ["capacity"] = { capacity = 0 },
        ["spawn: shape"] = { spawn = { shape = "blob" } },
        ["unknown option 'rates'"] = { schedule = { rates = 1 } },
        ["rate"] = { schedule = { rate = -1 } },
        ["bursts"] = { schedule = { bursts = { {}, {}, {}, {}, {} } } },
        ["burst 1 is at 2"] = { schedule = { duration = 1, bursts = { { 2, 1 } } } },
        ["lifetime is 0"] = { initial = { lifetime = 0 } },
        ["speed has min 2 above max 1"] = { initial = { speed = { min = 2, max = 1 } } },
        ["initial: size"] = { initial = { size = math.huge } },
        ["'red' is not a colour"] = { initial = { color = "red" } },
        ["curve key 2: its age"] = { update = { size = { { 0, 1 }, { 2, 1 } } } },
        ["one key or more"] = { update = { color = {} } },
        ["blob"] = { render = { material = "blob" } },
        ["a tag needs a sheet"] = { render = { tag = "run" } },
    }) do
        t.fails(text, function() effect(options) end)
    end
    raises("needs a name", function() particles.newEffect({}) end)
    raises("that name is taken", function() particles.newEffect({ name = "effect 1" }) end)
    raises("no effect is named 'none'", function() ParticleEmitter({ effect = "none" }) end)
    raises("ParticleEmitter", function() ParticleEmitter.stop(gfx.Tint()) end)
end)

t.frameTest("an application draws particles", function(world, app)
    particles.install(world, { maxEmitters = 2 })
    local quarters = t.uploadQuarters("quarters")
    world:spawn(tecs.Transform2D(16, 16), ParticleEmitter({ effect = effect({
        schedule = { bursts = { { 0, 1 } } },
        initial = { size = 4 },
        update = { size = particles.newCurve({ { 0, 4 } }) },
        render = { sprite = gfx.Sprite(quarters, 0, 0, 1, 0.5) },
    }) }))
    particles.emitAt(world, effect({
        initial = { size = 8, color = "#00ffff" },
        update = { color = particles.newGradient({ { 0, 0xff00ffff } }) },
    }), 48, 48, 1)
    step(world, 2)
    local expect = t.frame(app)
    expect(9, 13, t.RED)
    expect(22, 18, t.GREEN)
    expect(16, 21, t.BLACK)
    expect(48, 48, t.BLUE)
end)

t.frameTest("particles keep their emitter's parallax and clip, after it too", function(world, app)
    world:spawn(gfx.Camera2D(1000, 1000), gfx.ActiveCamera)
    gfx.clips.setRegion(3, { x = 0, y = 0, width = 32, height = 64 })
    local square = effect({ schedule = { bursts = { { 0, 1 } } }, initial = { size = 16 } })
    local emitter = world:spawn(tecs.Transform2D(500, 0), ParticleEmitter({ effect = square }),
        gfx.Parallax(0.5, 0), gfx.Clip(3))
    for _ = 1, 2 do
        step(world, 2)
        local expect = t.frame(app)
        expect(24, 24, t.WHITE)
        expect(31, 39, t.WHITE)
        expect(32, 32, t.BLACK)
        world:despawn(emitter)
    end
    gfx.clips.clearRegion(3)
end)

t.frameTest("a child emits from its place in the step that it is spawned in", function(world, app)
    local ecs = tecs.ecs
    local flash = effect({ schedule = { bursts = { { 0, 1 } } }, initial = { size = 8 } })
    local gun = world:spawn(tecs.Transform2D(30, 40))
    world:spawn(ecs.ChildOf(gun), ecs.RelativeTransform2D(10, 0), ParticleEmitter(flash))
    local expect = t.frame(app)
    expect(40, 40, t.WHITE)
    expect(1, 1, t.BLACK)
end)

t.finish()
