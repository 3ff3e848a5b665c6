local harness = require("physics_harness")
local equal, within, raises, DT = harness.equal, harness.within, harness.raises, harness.DT
local sceneTest, spaceTest = harness.sceneTest, harness.spaceTest
local physics, ecs = tecs.physics, tecs.ecs

for _, subSteps in ipairs({ 1, 4 }) do
    sceneTest("free fall follows g t^2 / 2", function(scene, world)
        local ball, feather =
            scene:add(0, 0, { radius = 4 }), scene:add(50, 0, { gravityScale = 0.5 })
        scene:step(60)
        within(scene:at(ball).y, 490 * (1 + DT / subSteps), 0.01)
        within(select(2, physics.velocity(world, ball)), 980, 0.01)
        within(scene:at(feather).y, scene:at(ball).y / 2, 0.01)
    end, { subStepCount = subSteps })
end

sceneTest("a bounce reaches the height times restitution squared", function(scene, world)
    scene:ground(408, { restitution = 0.8 })
    local ball, highest = scene:add(0, 0, { radius = 8, restitution = 0.1 }), math.huge
    scene:step(120, function(index)
        highest = index > 60 and math.min(highest, scene:at(ball).y) or highest
    end)
    within(400 - highest, 400 * 0.64, 5)
    scene:step(900)
    equal(physics.isAwake(world, ball), false)
end, { subStepCount = 4 })

sceneTest("friction is the geometric mean", function(scene)
    scene:ground(8, { friction = 0.8 })
    local box = scene:add(0, 0, { friction = 0.2, fixedRotation = true }, physics.Motion(400, 0, 0))
    scene:step(120)
    within(scene:at(box).x, 400 ^ 2 / (2 * 0.4 * 980), 6)
end)

spaceTest("mass comes from density and area", function(scene, world)
    local cases = {
        { { halfWidth = 16, halfHeight = 32, density = 3 }, 6 },
        { { radius = 32 }, math.pi },
        { { radius = 32, capsuleLength = 32 }, math.pi + 2 },
        { { polygon = { 0, 0, 0, 64, 32, 0 } }, 1 },
        { { density = 0 }, 1 },
    }
    for index, case in ipairs(cases) do
        local body = scene:add(index * 200, 0, case[1])
        scene:step()
        within(physics.mass(world, body), case[2], 1e-5)
    end
end)

spaceTest("impulses, forces and torques have their units", function(scene, world)
    local function meterBox(x)
        return scene:add(x, 0, { halfWidth = 16, halfHeight = 16 })
    end
    local pushed, forced, turned, hit, levered =
        meterBox(0), meterBox(200), meterBox(400), meterBox(600), meterBox(800)
    physics.applyImpulse(world, pushed, 32, 0)
    physics.applyForce(world, forced, 0, 600)
    physics.applyTorque(world, turned, 10)
    physics.applyImpulseAt(world, hit, 0, 32, 616, 0)
    physics.applyForceAt(world, levered, 0, 32 * 60, 816, 0)
    scene:step(3)
    within(physics.velocity(world, pushed), 32, 1e-4)
    within(select(2, physics.velocity(world, forced)), 10, 1e-4)
    within(physics.angularVelocity(world, turned), 1, 1e-4)
    within(physics.angularVelocity(world, hit), 3, 1e-4)
    within(physics.angularVelocity(world, levered), 3, 1e-4)
end)

spaceTest("damping and fixed rotation hold a body back", function(scene, world)
    local damped =
        scene:add(0, 0, { linearDamping = 1, angularDamping = 2 }, physics.Motion(99, 0, 9))
    local fixed = scene:add(0, 200, { fixedRotation = true }, physics.Motion(0, 0, 9))
    scene:step(60)
    within(physics.velocity(world, damped), 99 / math.exp(1), 0.5)
    within(physics.angularVelocity(world, damped), 9 / math.exp(2), 0.05)
    equal(scene:at(fixed).rotation, 0)
end)

spaceTest("calls wait for the step and run in order", function(scene, world)
    local body = scene:add(0, 0, { halfWidth = 16, halfHeight = 16 })
    equal({ physics.hasBody(world, body), physics.velocity(world, body) }, { false, 0, 0 })
    physics.applyImpulse(world, body, 50, 0)
    physics.setVelocity(world, body, 10, 0)
    physics.applyImpulse(world, body, 5, 0)
    physics.setAngularVelocity(world, body, 2)
    scene:step()
    equal({ physics.angularVelocity(world, body), physics.velocity(world, body) }, { 2, 15, 0 })
    equal(world:get(body, physics.RigidBody).live, true)

    physics.teleport(world, body, 100, 200, 1)
    equal({ scene:at(body).x, scene:at(body).y, scene:at(body).rotation }, { 100, 200, 1 })
    scene:step()
    within(scene:at(body).x, 100.25, 1e-4)
    equal(world:get(body, physics.PreviousTransform2D).x, 100)

    physics.detach(world, body)
    physics.setVelocity(world, body, 1, 1)
    scene:step()
    equal({ physics.hasBody(world, body), world:has(body, physics.Body) }, { false, false })
    within(scene:at(body).x, 100.25, 1e-4)
end)

sceneTest("the previous pose trails by one step", function(scene, world)
    local body = scene:add(5, 7)
    scene:step()
    equal(world:get(body, physics.PreviousTransform2D).y, 7)
    local y = scene:at(body).y
    scene:step()
    equal(world:get(body, physics.PreviousTransform2D).y, y)
end)

sceneTest("edits apply at the next step", function(scene, world)
    scene:ground(100)
    local ball = scene:add(0, 0, { radius = 8, kind = "static" })
    scene:step(5)
    world:getMut(ball, physics.Body).kind = 2
    scene:step(200)
    within(scene:at(ball).y, 92, 0.2)
    world:getMut(ball, physics.Collider).radius = 20
    scene:step(100)
    within(scene:at(ball).y, 80, 0.2)
    world:getMut(ball, tecs.Transform2D).y = -500
    scene:step()
    within(scene:at(ball).y, -500, 1)
end)

sceneTest("a stack sleeps, dirties nothing, and wakes as one", function(scene, world)
    local ground, boxes = scene:ground(0), {}
    for index = 1, 5 do
        boxes[index] = scene:add(0, 8 - 16 * index)
    end
    local restless = scene:add(100, -8, { sleepEnabled = false })
    scene:step(180)
    equal({ physics.info(world).awakeBodies, physics.isAwake(world, restless) }, { 1, true })
    within(scene:at(boxes[5]).y, -72, 1)
    world:despawn(restless)
    scene:step(2)
    local dirty
    local bodies = world:newQuery({ include = { physics.Body } })
    world:addSystem({ phase = ecs.phases.Last, run = function()
        dirty = false
        for archetype in bodies:iter() do
            dirty = dirty or archetype:isComponentDirty(tecs.Transform2D)
        end
    end })
    scene:step()
    equal(dirty, false)
    physics.setAwake(world, boxes[1], true)
    scene:step()
    equal(physics.isAwake(world, boxes[5]), true)
    scene:step(60)
    world:despawn(ground)
    scene:step(30)
    assert(scene:at(boxes[5]).y > 0 and dirty)
    local floating = scene:add(500, 0)
    physics.setAwake(world, floating, false)
    scene:step(5)
    equal(scene:at(floating).y, 0)
end)

spaceTest("Paused holds a body and Disabled takes it out", function(scene, world)
    local body = scene:add(0, 0)
    physics.setVelocity(world, body, 60, 0)
    scene:step(10)
    equal(world:get(body, physics.Motion).vx, 0)
    world:set(body, ecs.Paused)
    scene:step(10)
    within(scene:at(body).x, 10, 1e-4)
    equal({ world:get(body, physics.Motion).vx, physics.overlapPoint(world, 10, 0) },
        { 60, { body } })
    world:remove(body, ecs.Paused)
    scene:step(10)
    world:set(body, ecs.Disabled)
    scene:step(10)
    equal({ physics.hasBody(world, body), physics.overlapPoint(world, 20, 0) }, { false, {} })
    world:remove(body, ecs.Disabled)
    scene:step(10)
    within(scene:at(body).x, 30, 1e-4)
end)

spaceTest("a bullet at 20,000 px/s stops at a 1 px wall", function(scene, world)
    scene:add(500, 0, { kind = "static", halfWidth = 0.5, halfHeight = 4000 })
    local shapes =
        { { radius = 2 }, { halfWidth = 3, halfHeight = 1 }, { radius = 1, capsuleLength = 6 },
        { polygon = { -3, -2, 3, 0, -3, 2 } } }
    local bullets = {}
    for index = 1, 40 do
        local shape = shapes[index % #shapes + 1]
        shape.isBullet = true
        bullets[index] = scene:add(-index * 7.3, index * 60, shape, physics.Motion(20000, 0, 0))
    end
    local plain = scene:add(0, -100, { radius = 2 }, physics.Motion(20000, 0, 0))
    local hits = scene:record(physics.ContactBegin)
    scene:step(30)
    for _, bullet in ipairs(bullets) do
        assert(scene:at(bullet).x < 500, scene:at(bullet).x)
    end
    within(scene:at(bullets[4]).x, 497.5, 0.2)
    within(physics.velocity(world, bullets[4]), 0, 1e-3)
    assert(#hits >= 40 and scene:at(plain).x > 9000)
end)

spaceTest("a body that is steered into a wall stays out of it", function(scene, world)
    scene:add(50, 0, { kind = "static", halfHeight = 100 })
    local body = scene:add(0, 0, { fixedRotation = true })
    scene:step(90, function() physics.setVelocity(world, body, 300, 0) end)
    within(scene:at(body).x, 34, 0.2)
end)

sceneTest("a chain catches what falls fast and snags nothing", function(scene, world)
    local ground, points = world:spawn(physics.Body(0)), {}
    for x = -32, 1600, 16 do
        points[#points + 1], points[#points + 2] = x, 0
    end
    equal(#physics.attachChain(world, ground, points, { friction = 0 }), 102)
    local box = scene:add(0, -3000, { fixedRotation = true })
    scene:step(200)
    within(scene:at(box).y, -8, 0.2)
    physics.setVelocity(world, box, 123, 0)
    scene:step(600)
    within(physics.velocity(world, box), 123, 1e-3)
    world:despawn(ground)
    scene:step()
    equal(physics.info(world).colliders, 1)
end)

sceneTest("a one-way shape blocks only from above", function(scene)
    scene:add(0, 0, { kind = "static", halfWidth = 50, halfHeight = 4, oneWay = true })
    local jumper = scene:add(0, 60, nil, physics.Motion(0, -500, 0))
    local short = scene:add(30, 60, nil, physics.Motion(0, -340, 0))
    scene:step(120)
    within(scene:at(jumper).y, -12, 0.2)
    assert(scene:at(short).y > 100)
end)

sceneTest("each mask must include the other's category", function(scene)
    scene:ground(20, { categoryBits = 2, maskBits = 5 })
    local lands = scene:add(0, 0, { categoryBits = 4 })
    local unseen, blind =
        scene:add(50, 0, { categoryBits = 8 }), scene:add(100, 0, { maskBits = 1 })
    scene:step(60)
    within(scene:at(lands).y, 12, 0.2)
    assert(scene:at(unseen).y > 400 and scene:at(blind).y > 400)
end)

sceneTest("contacts and sensors report each change once", function(scene, world)
    local ground = scene:ground(108)
    local zone = scene:add(0, 50, { kind = "static", isSensor = true })
    local box = scene:add(0, 0, { halfWidth = 16, halfHeight = 16 })
    local begun, ended = scene:record(physics.ContactBegin), scene:record(physics.ContactEnd)
    local entered, left = scene:record(physics.SensorBegin), scene:record(physics.SensorEnd)
    scene:step(200)
    world:set(box, ecs.Paused)
    scene:step(3)
    world:remove(box, ecs.Paused)
    scene:step(3)
    equal({ entered, left }, { { { sensor = zone, visitor = box } }, entered })
    equal({ #begun, #ended, begun[1].entityA, begun[1].entityB }, { 1, 0, ground, box })
    within(begun[1].normalY, -1, 1e-6)
    within(begun[1].y, 108, 4)
    within(begun[1].impulse, math.sqrt(2 * 980 * 92), 30)
    world:despawn(box)
    scene:step(2)
    equal(ended, { { entityA = ground, entityB = box } })
end)

sceneTest("despawning in a contact observer is safe", function(scene, world)
    local ground = scene:ground(50)
    for index = 1, 30 do
        scene:add(index * 20, -index % 3)
    end
    local ended = scene:record(physics.ContactEnd)
    world:observe(0, physics.ContactBegin, function(event)
        world:despawn(event.entityA == ground and event.entityB or event.entityA)
        physics.raycast(world, 0, 0, 600, 50)
    end)
    scene:step(60)
    equal({ physics.info(world).bodies, #ended }, { 1, 30 })
end)

spaceTest("an extra shape waits for its body and reports itself", function(scene, world)
    local body, extra = world:spawn(tecs.Transform2D(0, 0)), world:spawn()
    physics.attachCollider(world, extra, body, { offsetX = 40 })
    scene:step()
    equal(physics.overlapPoint(world, 40, 0), {})
    physics.attach(world, body)
    scene:step()
    equal({ physics.overlapPoint(world, 40, 0), physics.mass(world, body) }, { { extra }, 0.5 })
    physics.setAngularVelocity(world, body, math.pi)
    scene:step(60)
    within(scene:at(body).x, 40, 1e-3)
    world:despawn(body)
    scene:step()
    equal({ world:isAlive(extra), physics.info(world).colliders }, { false, 0 })
end)

spaceTest("a child's body starts where its ancestors put it", function(scene, world)
    local atOrigin = scene:add(0, 0, { kind = "static" })
    local hero = world:spawn(tecs.Transform2D(500, 300, 0, 1, math.pi / 2, 2, 2))
    local arm = world:spawn(ecs.ChildOf(hero), ecs.RelativeTransform2D(10, 0))
    local blade = world:spawn(ecs.ChildOf(arm), ecs.RelativeTransform2D(40, 0))
    physics.attach(world, blade, { kind = "kinematic", isSensor = true })
    local rope = scene:join(atOrigin, blade, { kind = "distance", contactsEnabled = true })
    local hits = scene:record(physics.SensorBegin)
    scene:step()
    equal(physics.overlapPoint(world, 500, 400, { sensors = true }), { blade })
    within(world:get(rope, physics.Joint).length, math.sqrt(500 ^ 2 + 400 ^ 2), 1e-3)
    scene:step()
    equal({ hits, physics.velocity(world, blade) }, { {}, 0, 0 })
end)

spaceTest("rays and overlaps find shapes", function(scene, world)
    local sensor = scene:add(30, 0, { isSensor = true })
    local box, ball = scene:add(100, 0, { categoryBits = 2 }), scene:add(200, 0, { radius = 10 })
    local line = scene:add(300, 0, { kind = "static", segment = { 0, -9, 0, 9 } })
    scene:step()
    equal(physics.raycast(world, 0, 0, 368, 0),
        { entity = box, x = 92, y = 0, normalX = -1, normalY = 0, fraction = 0.25 })
    equal(physics.raycast(world, 0, 0, 400, 0, { sensors = true }).entity, sensor)
    local hit = physics.raycast(world, 0, 6, 400, 6, { maskBits = 1 })
    within(hit.x, 192, 1e-3)
    within(hit.normalY, 0.6, 1e-3)
    equal(physics.raycast(world, 100, 0, 400, 0).entity, ball)
    equal({ physics.raycast(world, 400, 1, 0, 1).normalX,
        physics.raycast(world, 250, 1, 400, 1).normalX },
        { 1, -1 })
    equal(physics.raycast(world, 0, 0, 91, 0), nil)
    equal(physics.raycast(world, 0, 0, 400, 0, { categoryBits = 0 }), nil)
    equal(physics.overlapBox(world, 400, 5, 0, -5), { box, ball, line })
    equal(physics.overlapBox(world, 208, 8, 220, 20), {})
    equal(physics.overlapCircle(world, 150, 0, 41), { ball })
    equal(physics.overlapPoint(world, 30, 0, { sensors = true }), { sensor })
    physics.setVelocity(world, ball, 0, 6000)
    scene:step()
    equal(physics.overlapPoint(world, 200, 100), { ball })
end)

sceneTest("bad arguments are refused by name", function(scene, world)
    local body, other, spare = scene:add(0, 0), scene:add(50, 0), world:spawn()
    local cases = {
        ["halfWidth"] = { halfWidth = 0 },
        ["radius"] = { capsuleLength = 5 },
        ["density"] = { density = 0 / 0 },
        ["flat"] = { polygon = { 0, 0, 1, 1, 2, 2 } },
        ["3 to 8 points"] = { polygon = { 0, 0, 1, 1 } },
        ["must differ"] = { segment = { 1, 1, 1, 1 } },
        ["kind"] = { kind = "heavy" },
        ["raduis"] = { raduis = 4 },
    }
    for text, options in pairs(cases) do
        raises(text, function() physics.attach(world, spare, options) end)
    end
    raises("itself", function() physics.attachJoint(world, spare, body, body) end)
    raises("limitMin", function()
        physics.attachJoint(world, spare, body, other, { limitMin = 1, limitMax = 0 })
    end)
    raises("applyImpulse", function() physics.applyImpulse(world, body, 0 / 0, 0) end)
    raises("teleport", function() physics.teleport(world, body, 1e20, 0) end)
    raises("install it first", function() physics.attach(ecs.newWorld(), 1) end)
    raises("iterations", function() physics.install(ecs.newWorld(), { iterations = 0 }) end)
    raises("options", function() physics.install(world, { gravity = { 0, 1 } }) end)
    scene:step()
    equal(world:has(spare, physics.Collider), false)
end)

harness.finish()
