local harness = require("physics_harness")
local equal, test = harness.equal, harness.test
local physics, ecs = tecs.physics, tecs.ecs

local SHAPES = { { radius = 7, restitution = 0.3 }, {}, { radius = 5, capsuleLength = 9 },
    { polygon = { -9, 6, 0, -9, 9, 6 }, offsetX = 3 }, { radius = 3, isBullet = true } }

local function pile()
    local scene = harness.scene({ subStepCount = 2 })
    physics.attachChain(scene.world, scene.world:spawn(physics.Body(0)),
        { -90, -400, -90, 0, 0, 10, 90, 0, 90, -400 })
    scene:add(0, -20, { kind = "static", radius = 30, isSensor = true })
    scene:add(500, 16, { kind = "static", halfWidth = 100 })
    scene.sleeper = scene:add(500, 0)
    scene.hero = scene:add(450, -20, { kind = "kinematic" })
    scene.bodies = {}
    for index = 1, 40 do
        scene.bodies[index] =
            scene:add(index % 6 * 24 - 62, -10 * index, SHAPES[index % #SHAPES + 1])
    end
    scene:join(scene.bodies[1], scene.bodies[2], { kind = "distance", stiffness = 30, damping = 1 })
    scene:join(scene.bodies[3], scene.bodies[4],
        { kind = "revolute", anchorAX = 24, motorTargetVelocity = 1, motorMaxForce = 0.1 })
    return scene
end

--- What the game does between steps, so that snapshots catch changes on their way.
local function meddle(scene, step)
    local world, body = scene.world, scene.bodies[step % 37 + 1]
    physics.moveAndSlide(world, scene.hero, step % 40 < 20 and 30 or -30, 50)
    if step % 45 == 0 then
        physics.applyImpulse(world, scene.sleeper, 0, -9)
    end
    if not world:isAlive(body) then
        return
    elseif step % 31 == 0 then
        world:despawn(body)
    elseif step % 29 == 0 then
        scene:add(0, -200)
    elseif step % 23 == 0 then
        world:getMut(body, physics.Collider).density = 2
    elseif step % 19 == 0 then
        physics.teleport(world, body, 0, -300)
    elseif step % 17 == 0 or step % 13 == 0 then
        world:set(body, step % 17 == 0 and ecs.Paused or ecs.Disabled)
    else
        world:remove(body, ecs.Paused)
        world:remove(body, ecs.Disabled)
    end
end

local function play(scene, first, last, each)
    for step = first, last do
        scene:step()
        meddle(scene, step)
        if each then
            each(step)
        end
    end
    return scene.world:hash()
end

test("two runs give one hash, however often one of them saves or asks", function()
    local watched = pile()
    local hash = play(watched, 1, 300, function()
        watched.world:saveSnapshot()
        physics.overlapCircle(watched.world, 0, 0, 50)
    end)
    equal(play(pile(), 1, 300), hash)
    assert(play(pile(), 1, 299) ~= hash)
end)

test("a load at any step continues as the saved world did", function()
    local original, hashes, snapshots = pile(), {}, {}
    play(original, 1, 260, function(step)
        hashes[step], snapshots[step] = original.world:hash(), original.world:saveSnapshot()
    end)
    local copy = pile()
    for saved = 1, 250 do
        copy.world:loadSnapshot(snapshots[saved])
        equal({ saved, copy.world:hash() }, { saved, hashes[saved] })
        equal({ saved, play(copy, saved + 1, saved + 4) }, { saved, hashes[saved + 4] })
    end
    copy.world:loadSnapshot(snapshots[60])
    equal(play(copy, 61, 260), hashes[260])
end)

for _, steps in ipairs({ 25, 200 }) do
    harness.sceneTest("a loaded stack stays at rest and begins no contact again",
            function(scene, world)
        scene:ground(0)
        local top
        for index = 1, 4 do
            top = scene:add(0, 8 - 15.95 * index)
        end
        scene:step(steps)
        local copy = harness.scene()
        local begun = copy:record(physics.ContactBegin)
        copy.world:loadSnapshot(world:saveSnapshot())
        equal(physics.isAwake(copy.world, top), steps == 25)
        equal(copy.world:get(top, physics.RigidBody).live, true)
        copy:step(100)
        harness.within(copy:at(top).y, scene:at(top).y, 0.05)
        equal(begun, {})
    end)
end

harness.sceneTest("saving rewrites Motion", function(scene, world)
    local body = scene:add(0, 0)
    scene:step(60)
    world:saveSnapshot()
    harness.within(world:get(body, physics.Motion).vy, 980, 0.01)
end)

harness.finish()
