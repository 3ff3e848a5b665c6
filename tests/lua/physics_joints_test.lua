local harness = require("physics_harness")
local equal, within, DT = harness.equal, harness.within, harness.DT
local sceneTest, spaceTest = harness.sceneTest, harness.spaceTest
local physics = tecs.physics

local KILOGRAM = { halfWidth = 16, halfHeight = 16 }

local function post(scene)
    return scene:add(0, 0, { kind = "static" })
end

local x, y = 200 * math.sin(0.15), 200 * math.cos(0.15)
for _, joint in ipairs({ { kind = "distance" },
        { kind = "revolute", anchorBX = -x, anchorBY = -y } }) do
    sceneTest("a pendulum has the period 2 pi sqrt(l / g)", function(scene)
        local bob, crossings, before = scene:add(x, y, { radius = 4 }), {}, x
        scene:join(post(scene), bob, joint)
        for step = 1, 600 do
            scene:step()
            local now = scene:at(bob).x
            if before > 0 and now <= 0 then
                crossings[#crossings + 1] = (step + now / (before - now)) * DT
            end
            before = now
        end
        within((crossings[4] - crossings[1]) / 3, 2 * math.pi * math.sqrt(200 / 980), 0.01)
    end)
end

sceneTest("a weld keeps the pose that it was made in", function(scene, world)
    local beam = world:spawn(tecs.Transform2D(10, 0, 0, 1, 0.5))
    physics.attach(world, beam, KILOGRAM)
    scene:join(post(scene), beam, { anchorAX = 10 })
    scene:step(120)
    within(scene:at(beam).x, 10, 0.01)
    within(scene:at(beam).y, 0, 0.01)
    within(scene:at(beam).rotation, 0.5, 0.001)
end)

spaceTest("a hinge's motor has its torque and stops at the limit", function(scene, world)
    local wheel = scene:add(0, 0, KILOGRAM)
    local joint = scene:join(post(scene), wheel,
        { kind = "revolute", motorTargetVelocity = 2, motorMaxForce = 0.5, limitMax = 3 })
    scene:step(20)
    within(physics.angularVelocity(world, wheel), 1, 1e-3)
    scene:step(40)
    within(physics.angularVelocity(world, wheel), 2, 1e-3)
    scene:step(200)
    within(scene:at(wheel).rotation, 3, 1e-3)
    world:getMut(joint, physics.Joint).motorTargetVelocity = -1
    scene:step(60)
    within(physics.angularVelocity(world, wheel), -1, 1e-3)
end)

sceneTest("a slider keeps to its axis, motor and limits", function(scene, world)
    local anchor, lift, weak = post(scene), scene:add(0, 0, KILOGRAM), scene:add(100, 0, KILOGRAM)
    scene:join(anchor, lift,
        { kind = "prismatic", axisX = 3, axisY = -4, motorTargetVelocity = 50, limitMax = 100 })
    scene:join(anchor, weak, { kind = "prismatic", anchorAX = 100, axisX = 0, axisY = -1,
        motorTargetVelocity = 50, motorMaxForce = 490, limitMin = -300 })
    scene:step(60)
    within(scene:at(lift).x, 30, 0.1)
    within(select(2, physics.velocity(world, weak)), 490, 0.1)
    scene:step(120)
    within(scene:at(lift).y, -80, 0.1)
    within(scene:at(lift).rotation, 0, 1e-6)
    within(scene:at(weak).y, 300, 0.1)
end)

sceneTest("a spring stretches by m g / k, and a rope is slack", function(scene)
    local anchor = post(scene)
    for _, stiffness in ipairs({ 49, 1e12 }) do
        local weight = scene:add(0, 100, { halfWidth = 16, halfHeight = 16, maskBits = 0 })
        scene:join(anchor, weight,
            { kind = "distance", length = 100, stiffness = stiffness, damping = 8 })
        scene:step(300)
        within(scene:at(weight).y, 100 + 980 / stiffness, 0.3)
    end
    local tied = scene:add(0, 50)
    scene:join(anchor, tied, { kind = "distance", limitMax = 150 })
    scene:step(60)
    within(scene:at(tied).y, 150, 0.1)
end)

spaceTest("a joint waits for its bodies and despawns with them", function(scene, world)
    local anchor, late = post(scene), world:spawn(tecs.Transform2D(4, 0))
    local joint = scene:join(anchor, late, { kind = "prismatic" })
    scene:step()
    equal(world:get(joint, physics.JointLink).live, false)
    physics.attach(world, late)
    scene:step(30)
    equal({ world:get(joint, physics.JointLink).live, scene:at(late).x }, { true, 4 })
    world:getMut(joint, physics.Joint).contactsEnabled = true
    scene:step(60)
    within(scene:at(late).x, 16, 0.2)
    world:despawn(anchor)
    scene:step()
    equal({ world:isAlive(joint), physics.info(world).joints }, { false, 0 })
end)

harness.finish()
