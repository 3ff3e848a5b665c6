-- The aim of the game: fireflies to catch, beacons to light, and the veil before the great beacon.
local components, effects, hud = require("components"), require("effects"), require("hud")
local level, sounds, view = require("level"), require("sounds"), require("view")
local ecs, gfx, physics, sequence = tecs.ecs, tecs.gfx, tecs.physics, tecs.sequence
local Progress, target = components.Progress, sequence.target

local quest = {}

local hover = sequence.timeline("hover", {
    sequence.tweenAdjust(0.9, "sineInOut", "transform.y", -4),
}, { clock = "fixed" })

local liftVeil = sequence.timeline("lift veil", {
    sequence.tweenParallel(
        sequence.tweenTo(2, "linear", target.field(gfx.Material, "param"), 1),
        sequence.tweenTo(2, "linear", target.field(gfx.PointLight2D, "intensity"), 0)),
})

local function progressOf(world)
    return world:getMut(world:requireKey("progress"), Progress)
end

local function spawnFirefly(world, object)
    local firefly = level.spawnSensor(world, object, components.Firefly, gfx.Sprite("glow"),
        tecs.Transform2D({ layer = view.GLOW }), gfx.Size2D(18, 18), gfx.Tint(0.8, 1, 0.3),
        gfx.Blend("add"), gfx.PointLight2D(14, 46, 0.7, 1, 0.3, 1.8))
    sequence.play(world, hover,
        { owner = firefly, params = { mode = "pingPong", delay = object.id % 5 / 5 } })
    return firefly
end

local function spawnBeacon(world, object)
    return level.spawnSensor(world, object, components.Beacon, gfx.Sprite("images/beacon.png"))
end

local function spawnGreatBeacon(world, object)
    return level.spawnSensor(world, object, components.GreatBeacon,
        gfx.Sprite("images/great-beacon.png"))
end

local function spawnVeil(world, object)
    local veil = world:spawn(ecs.EntityKey("veil"), gfx.Size2D(object.width, object.height),
        gfx.Material("veil", 0), gfx.Tint(0.55, 0.3, 1), gfx.Blend("add"),
        gfx.PointLight2D(30, 110, 0.6, 0.4, 1, 2.5))
    physics.attach(world, veil, { kind = "static", halfWidth = 6, halfHeight = object.height / 2 })
    return veil
end

local function catchFirefly(world, firefly)
    local progress, at = progressOf(world), world:get(firefly, tecs.Transform2D)
    progress.fireflies = progress.fireflies + 1
    gfx.particles.emitAt(world, effects.sparks, at.x, at.y, 18)
    sounds.play("firefly", { pitch = 2 ^ (progress.fireflies / 24 - 0.25) })
    world:despawn(firefly)
end

--- Sets a fire of that size in a beacon's bowl. With no body, it is touched only once.
local function ignite(world, beacon, size)
    local at = world:get(beacon, tecs.Transform2D)
    world:spawn(ecs.ChildOf(beacon), ecs.RelativeTransform2D(0, -12 * size),
        gfx.ParticleEmitter({ effect = effects.fire, sizeScale = size, rateScale = size }),
        gfx.PointLight2D(44, 200 * size, 1, 0.6, 0.26), components.Flicker(2 / size))
    gfx.particles.emitAt(world, effects.sparks, at.x, at.y - 12 * size, 70 * size)
    physics.detach(world, beacon)
end

local function lightBeacon(world, beacon, hero)
    local progress, at = progressOf(world), world:get(beacon, tecs.Transform2D)
    progress.beacons = progress.beacons + 1
    world:set(hero, components.Home(at.x, at.y))
    ignite(world, beacon, 1)
    sounds.play("beacon")

    local left = level.count("beacon") - progress.beacons
    hud.say(world, left > 0 and ("A beacon burns. %d to go."):format(left) or "The veil lifts.")
    if left == 0 then
        local veil = world:requireKey("veil")
        physics.detach(world, veil)
        sequence.play(world, liftVeil, { owner = veil })
    end
end

local function lightGreatBeacon(world, beacon)
    ignite(world, beacon, 2)
    world:pushState("ending")
end

function quest.install(world)
    tecs.tiled.registerObject("firefly", spawnFirefly)
    tecs.tiled.registerObject("beacon", spawnBeacon)
    tecs.tiled.registerObject("greatBeacon", spawnGreatBeacon)
    tecs.tiled.registerObject("veil", spawnVeil)
    level.onTouch(world, components.Firefly, catchFirefly)
    level.onTouch(world, components.Beacon, lightBeacon)
    level.onTouch(world, components.GreatBeacon, lightGreatBeacon)
    world:addSystem({
        name = "quest.KeepTime",
        phase = ecs.phases.FixedUpdate,
        runIf = ecs.runif.inState("play"),
        run = function(dt)
            local progress = progressOf(world)
            progress.seconds = progress.seconds + dt
        end,
    })
end

return quest
