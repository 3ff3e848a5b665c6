-- What the hero crosses the level by: a crate, a bridge, a mushroom and a ferry, above the water.
local components, effects, hero = require("components"), require("effects"), require("hero")
local level, sounds, view = require("level"), require("sounds"), require("view")
local ecs, gfx, physics, sequence = tecs.ecs, tecs.gfx, tecs.physics, tecs.sequence

local SPRING_SPEED, PLANK_LENGTH = 440, 16

local props = {}

local squish = sequence.timeline("squish", {
    sequence.tweenTo(0.06, "quadOut", "transform.scaleXY", 1.3, 0.6),
    sequence.tweenTo(0.6, "elasticOut", "transform.scaleXY", 1, 1),
})

local function spawnCrate(world, object)
    local crate = world:spawn(gfx.Sprite("images/crate.png"),
        components.Home(object.x + object.width / 2, object.y - object.height))
    physics.attach(world, crate, { halfWidth = 11, halfHeight = 11, linearDamping = 4 })
    return crate
end

--- A chain of planks, hinged to each other and at both ends to the bridge's own static body.
local function spawnBridge(world, object)
    local bridge = world:spawn(physics.Body(0))
    local count, half = object.width / PLANK_LENGTH, PLANK_LENGTH / 2
    local function hinge(a, anchorA, b, anchorB)
        physics.attachJoint(world, world:spawn(), a, b,
            { kind = "revolute", anchorAX = anchorA, anchorBX = anchorB })
    end
    local previous, anchor = bridge, -object.width / 2
    for index = 1, count do
        local x, y = object.x + index * PLANK_LENGTH - half, object.y + object.height / 2
        local plank = world:spawn(ecs.ChildOf(bridge), tecs.Transform2D(x, y, 0, view.LEVEL),
            gfx.Sprite("images/plank.png"))
        physics.attach(world, plank, { halfWidth = half - 1, halfHeight = 3, density = 4,
            linearDamping = 9, angularDamping = 20 })
        -- The links add up to a little more than the span, so the bridge sags.
        hinge(previous, anchor, plank, -half - 0.1)
        previous, anchor = plank, half + 0.1
    end
    hinge(previous, anchor, bridge, object.width / 2)
    return bridge
end

--- A tween drives it, and a kinematic body carries what stands on it.
local function spawnFerry(world, object)
    local ferry = world:spawn(ecs.EntityKey("ferry"), gfx.Sprite("images/ferry.png"))
    physics.attach(world, ferry, { kind = "kinematic", halfWidth = 24, halfHeight = 3 })
    local crossing = sequence.timeline("crossing " .. object.id, {
        sequence.tweenWait(0.4),
        sequence.tweenAdjust(2.6, "sineInOut", "transform.x", object.properties.reach),
        sequence.tweenWait(0.4),
    }, { clock = "fixed" })
    sequence.play(world, crossing, { owner = ferry, params = { mode = "pingPong" } })
    return ferry
end

local function spawnMushroom(world, object)
    return level.spawnSensor(world, object, components.Mushroom, gfx.Sprite("images/mushroom.png"),
        gfx.Material("emissive", 0.3), gfx.PointLight2D(20, 70, 1, 0.4, 0.9, 1.6))
end

local function spawnWater(world, object)
    return level.spawnSensor(world, object, components.Water)
end

local function bounce(world, mushroom, visitor)
    hero.spring(world, visitor, SPRING_SPEED)
    sequence.play(world, squish, { owner = mushroom, channel = "squish" })
    sounds.play("spring")
end

local function sendHome(event, world)
    local home = world:get(event.visitor, components.Home)
    if home and world:has(event.sensor, components.Water) then
        local at = world:get(event.visitor, tecs.Transform2D)
        gfx.particles.emitAt(world, effects.splash, at.x, at.y, 40)
        gfx.particles.emitAt(world, effects.sparks, home.x, home.y, 20)
        sounds.play("splash")
        physics.teleport(world, event.visitor, home.x, home.y, 0)
        physics.setVelocity(world, event.visitor, 0, 0)
    end
end

function props.install(world)
    tecs.tiled.registerObject("crate", spawnCrate)
    tecs.tiled.registerObject("bridge", spawnBridge)
    tecs.tiled.registerObject("ferry", spawnFerry)
    tecs.tiled.registerObject("mushroom", spawnMushroom)
    tecs.tiled.registerObject("water", spawnWater)
    level.onTouch(world, components.Mushroom, bounce)
    world:observe(0, physics.SensorBegin, sendHome)
end

return props
