--- A game under a pause menu: resuming it, and saving it from there.
local harness = require("gfx_harness")
local equal, raises = harness.equal, harness.raises
local ecs, gfx, physics, sequence = tecs.ecs, tecs.gfx, tecs.physics, tecs.sequence
local Transform2D = tecs.Transform2D

local sheet = gfx.sheet.grid(
    { name = "paused", imageWidth = 64, imageHeight = 1, frameWidth = 1, frameHeight = 1 })
local effect = gfx.particles.newEffect({ name = "paused", schedule = { rate = 60 } })
local slide = sequence.timeline("slide", { sequence.tweenAdjust(1, "linear", "transform.x", 60) })
local story = sequence.define("story", {
    sequence.parallel({ sequence.waitSteps(15), sequence.playTween("slide") }),
})

--- Runs `body(world, step)` in the state "play", which the state "menu" pauses.
local function gameTest(name, body)
    harness.appTest(name, {}, function(app)
        local world = app.world
        physics.install(world)
        world:createState("play", { onBlur = "pause", onFocus = "resume" })
        world:createState("menu", { transient = true })
        world:pushState("play")
        body(world, function(count)
            for _ = 1, count do
                assert(app:step(), app:crashed())
            end
        end)
    end)
end

gameTest("a game saved under its menu goes on as the resumed one does", function(world, step)
    local tweened, scripted = world:spawn(Transform2D()), world:spawn(Transform2D())
    sequence.play(world, slide, { owner = tweened })
    sequence.play(world, story, { owner = scripted })
    local thrown = world:spawn(Transform2D(), physics.Motion(120, 0))
    physics.attach(world, thrown)
    local actor = world:spawn(gfx.animation.of(sheet), gfx.ParticleEmitter(effect))
    local function playOn()
        step(20)
        local values = {
            world:get(tweened, Transform2D).x, world:get(scripted, Transform2D).x,
            world:get(thrown, Transform2D).x, gfx.animation.timeOf(world, actor) * 60,
            world:get(actor, gfx.ParticleEmitter):estimatedCount(),
        }
        for index, value in ipairs(values) do
            values[index] = math.floor(value + 0.5)
        end
        return values
    end

    step(10)
    world:pushState("menu")
    step(7)
    local save = world:saveSnapshot()
    world:popState()
    local resumed = playOn()
    equal({ resumed[1], resumed[3], resumed[4], resumed[5] }, { 30, 60, 30, 30 })
    assert(resumed[2] > 10)
    world:pushState("menu")
    step(1)
    world:loadSnapshot(save)
    equal(playOn(), resumed)
end)

gameTest("a character keeps its speed through a pause, and through a save", function(world, step)
    local hero, vy = world:spawn(Transform2D()), -60
    physics.attach(world, hero, { kind = "kinematic" })
    step(1)
    world:addSystem({ phase = ecs.phases.FixedPreUpdate, runIf = ecs.runif.inState("play"),
        run = function() vy = physics.moveAndSlide(world, hero, 0, vy).vy end })
    local function checkRise()
        step(5)
        equal({ vy, math.floor(world:get(hero, Transform2D).y + 0.5) }, { -60, -10 })
    end

    step(5)
    world:pushState("menu")
    step(3)
    local save = world:saveSnapshot()
    world:popState()
    checkRise()
    world:loadSnapshot(save)
    checkRise()
end)

gameTest("a save loads from its path, and a bad one changes nothing", function(world)
    local path, kept = os.tmpname(), world:spawn(Transform2D(7))
    world:saveSnapshot({ path = path })
    world:despawn(kept)
    equal(world:loadSnapshot({ path = path }).entityCount, 1)
    equal(world:get(kept, Transform2D).x, 7)

    assert(tecs.io.files.write(path, "not a snapshot"))
    raises(path, function() world:loadSnapshot({ path = path }) end)
    os.remove(path)
    raises(path, function() world:loadSnapshot({ path = path }) end)
    raises("give {path = ...}", function() world:loadSnapshot("slot.save") end)
    raises("path must be", function() world:loadSnapshot({ path = 3 }) end)
    raises("unknown option 'slot'", function() world:loadSnapshot({ path = path, slot = 1 }) end)
    equal(world:get(kept, Transform2D).x, 7)
end)

harness.finish()
