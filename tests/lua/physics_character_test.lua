local harness = require("physics_harness")
local equal, within, DT, sceneTest = harness.equal, harness.within, harness.DT, harness.sceneTest
local physics = tecs.physics

--- Returns the entity, and a function that runs it at `vx` under gravity for some steps.
local function character(scene, shape, x, y)
    shape.kind = "kinematic"
    local entity, vy = scene:add(x, y, shape), 0
    scene:step()
    return entity, function(steps, vx, options, jump)
        local slide, airborne = nil, 0
        vy = jump or vy
        scene:step(steps, function()
            slide = physics.moveAndSlide(scene.world, entity, vx, vy + 980 * DT, options)
            vy, airborne = slide.vy, airborne + (slide.onFloor and 0 or 1)
        end)
        return slide, airborne
    end
end

local function outline(scene, points)
    physics.attachChain(scene.world, scene.world:spawn(physics.Body(0)), points)
end

for _, shape in ipairs({ { halfWidth = 8, halfHeight = 12 }, { radius = 8, capsuleLength = 8 } }) do
    sceneTest("it lands, crosses the joins of boxes and slides down a wall", function(scene)
        for x = 0, 288, 16 do
            scene:add(x, 8, { kind = "static" })
        end
        local last = scene:add(316, 8, { kind = "static", halfWidth = 20 })
        local wall = scene:add(336, -100, { kind = "static", halfHeight = 100 })
        local hero, run = character(scene, shape, 0, -100)
        equal(run(40, 0).onFloor, true)
        within(scene:at(hero).y, -12, 0.1)
        equal(select(2, run(120, 150)), 0)
        within(scene:at(hero).x, 300, 0.01)
        local slide = run(30, 150)
        equal({ slide.onWall, slide.onFloor, slide.vx, slide.floor, slide.wall, slide.normalY },
            { true, true, 0, last, wall, -1 })
        slide = run(15, 150, nil, -400)
        equal({ slide.onWall, slide.onFloor }, { true, false })
        within(scene:at(hero).y, -12 - (100 - 980 / 32), 3)
        within(scene:at(hero).x, 320, 0.1)
    end)

    sceneTest("it holds to slopes both ways and stands still on them", function(scene)
        outline(scene, { -50, 0, 100, 0, 200, -100, 300, 0, 400, -40, 500, -40, 600, 0, 900, 0 })
        local hero, run = character(scene, shape, 0, -13)
        run(10, 0)
        equal(select(2, run(120, 400)), 0)
        within(scene:at(hero).x, 800, 1)
        equal(select(2, run(195, -200)), 0)
        local x, y = scene:at(hero).x, scene:at(hero).y
        within(run(120, 0).normalX, -math.sqrt(0.5), 1e-4)
        within(scene:at(hero).x, x, 1e-3)
        within(scene:at(hero).y, y, 0.05)
    end)

    sceneTest("it cannot climb what is too steep", function(scene)
        outline(scene, { -50, 0, 100, 0, 150, -100 })
        local hero, run = character(scene, shape, 0, -13)
        local slide = run(120, 200)
        equal({ slide.onFloor, slide.onWall }, { true, true })
        within(scene:at(hero).y, -12, 0.2)
        run(90, 200, nil, -300)
        within(scene:at(hero).y, -12, 0.2)
        run(8, 200, { maxSlope = 1.2 })
        assert(scene:at(hero).y < -50)
    end)

    sceneTest("it rides a platform, however that is moved", function(scene, world)
        local platform =
            scene:add(0, 4, { kind = "kinematic", halfWidth = 30, halfHeight = 4, oneWay = true })
        local hero, run = character(scene, shape, 0, -13)
        run(10, 0)
        local function ride(move)
            for step = 1, 60 do
                move(step)
                equal(run(1, 0).floor, platform)
                within(scene:at(hero).x, scene:at(platform).x, 1e-3)
                within(scene:at(hero).y, scene:at(platform).y - 16, 0.1)
            end
        end
        ride(function(step) physics.setVelocity(world, platform, 90, step > 30 and 500 or -300) end)
        physics.setVelocity(world, platform, 0, 0)
        run(1, 0)
        ride(function()
            local at = world:getMut(platform, tecs.Transform2D)
            at.x, at.y = at.x - 2, at.y + 1
        end)
        within(scene:at(hero).x, -30, 1e-3)
    end)

    sceneTest("it jumps through a one-way shape, and drops through on request", function(scene)
        scene:ground(0)
        scene:add(0, -50, { kind = "static", segment = { -40, 0, 40, 0 }, oneWay = true })
        scene:add(0, -118, { kind = "static" })
        local hero, run = character(scene, shape, 0, -13)
        run(5, 0)
        run(1, 0, nil, -600)
        local bumped = false
        for _ = 1, 60 do
            bumped = run(1, 0).onCeiling or bumped
        end
        assert(bumped)
        within(scene:at(hero).y, -62, 0.1)
        run(4, 0, { dropThrough = true })
        run(40, 0)
        within(scene:at(hero).y, -12, 0.1)
    end)
end

sceneTest("it snaps down a small step only", function(scene)
    outline(scene, { -50, 0, 50, 0, 50, 3, 150, 3, 150, 13, 300, 13 })
    local _, run = character(scene, {}, 0, -9)
    run(5, 0)
    equal(select(2, run(50, 120)), 0)
    assert(select(2, run(50, 120)) > 3)
end)

sceneTest("it triggers sensors, is pushed by walls, and stops when left alone",
        function(scene, world)
    scene:ground(0)
    local coin = scene:add(50, -8, { kind = "static", radius = 4, isSensor = true })
    local entered = scene:record(physics.SensorBegin)
    local hero, run = character(scene, {}, 0, -9)
    run(60, 100)
    equal(entered, { { sensor = coin, visitor = hero } })
    scene:step(10)
    within(scene:at(hero).x, 100, 0.01)
    scene:add(80, -9, { kind = "kinematic" }, physics.Motion(60, 0, 0))
    run(60, 0)
    within(scene:at(hero).x, 156, 1.1)
    local crate = scene:add(0, -8)
    harness.raises("kinematic", function() physics.moveAndSlide(world, crate, 0, 0) end)
end)

for _, shape in ipairs({ { halfWidth = 7, halfHeight = 12 }, { radius = 8, capsuleLength = 8 } }) do
    sceneTest("no run of inputs takes it out of a cave", function(scene, world)
        physics.attachChain(world, world:spawn(physics.Body(0)), { 0, 0, 60, 0, 120, -40, 130, 30,
            160, -30, 220, 0, 300, 0, 180, -70, 200, -120, 90, -75, 20, -130 }, { closed = true })
        local hero, run = character(scene, shape, 30, -20)
        local random, farthest = world:randomStream("inputs"), 0
        for _ = 1, 600 do
            local vx, jump = random:range(-900, 900), random:range(-900, 900)
            run(random:integer(12), vx, nil, jump < 0 and jump or nil)
            local at = scene:at(hero)
            assert(physics.raycast(world, at.x, at.y, at.x, 100), "it is under the cave")
            assert(physics.raycast(world, at.x, at.y, at.x, -200), "it is over the cave")
            equal(physics.overlapCircle(world, at.x, at.y, 6.9), { hero })
            farthest = math.max(farthest, at.x)
        end
        assert(farthest > 200)
    end)
end

sceneTest("it does not drive down a dynamic floor that it rides", function(scene)
    local hook = scene:add(0, -200, { kind = "static" })
    local raft = scene:add(0, 8, { halfWidth = 32, gravityScale = 0, fixedRotation = true })
    physics.attachJoint(scene.world, scene.world:spawn(), hook, raft,
        { kind = "distance", stiffness = 100, damping = 5 })
    local hero, run = character(scene, { radius = 8 }, 0, -9)
    equal(run(10, 0).floor, raft)
    physics.setVelocity(scene.world, raft, 0, 100)
    local lowest = 0
    for _ = 1, 120 do
        equal(run(1, 0).floor, raft)
        lowest = math.max(lowest, scene:at(raft).y - 8)
    end
    -- A free swing reaches the speed over the angular frequency, 100 / sqrt(100 / 1 kg).
    assert(lowest > 4 and lowest < 10, lowest)
    within(scene:at(hero).y, scene:at(raft).y - 16, 1)
end)

harness.finish()
