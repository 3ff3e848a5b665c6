-- Lights that circle the shrine and leave trails. The first follows the pointer once that moves.
local effects = require("effects")
local ecs, gfx, Transform2D = tecs.ecs, tecs.gfx, tecs.Transform2D

local spirits = {}

local Orbit = ecs.newFFIComponent({
    name = "Orbit",
    fields = { { "angle", "float" }, { "speed", "float" } },
})

local ORBIT_WIDTH, ORBIT_HEIGHT, CHASE_RATE, WARM_UP_STEPS = 440, 285, 7, 150

local function orbitPoint(angle)
    return ORBIT_WIDTH * math.cos(angle), ORBIT_HEIGHT * math.sin(angle)
end

local function spawnSpirit(world, angle, speed, r, g, b)
    local x, y = orbitPoint(angle)
    return world:spawn(Transform2D(x, y, 0, effects.LAYER), Orbit(angle, speed),
        gfx.PreviousTransform2D, gfx.Sprite(effects.dot), gfx.Size2D(46, 46), gfx.Blend("add"),
        gfx.PointLight2D(54, 440, r, g, b, 1.9),
        gfx.ParticleEmitter({ effect = effects.trail, seed = angle * 100, tint = { r, g, b, 1 } }))
end

--- A trail streams from the back, so a spirit faces where it goes.
local function moveTo(at, x, y)
    if math.abs(x - at.x) + math.abs(y - at.y) > 0.1 then
        at.rotation = math.atan2(y - at.y, x - at.x)
    end
    at.x, at.y = x, y
end

local function installOrbits(world)
    local orbiting = world:newQuery({ include = { Transform2D, Orbit } })
    world:addSystem({
        name = "spirits.Orbit",
        phase = ecs.phases.FixedUpdate,
        run = function(dt)
            for archetype, count in orbiting:iter() do
                local at, orbits = archetype:getMut(Transform2D), archetype:getMut(Orbit)
                for row = 1, count do
                    orbits[row].angle = orbits[row].angle + orbits[row].speed * dt
                    moveTo(at[row], orbitPoint(orbits[row].angle))
                end
            end
        end,
    })
end

local function installPointer(world, app, spirit)
    world:addSystem({
        name = "spirits.Chase",
        phase = ecs.phases.FixedUpdate,
        run = function(dt)
            local x, y = gfx.pointerWorld(app)
            if app.input:mousePressed("left") then
                gfx.particles.emitAt(world, effects.burst, x, y, 600)
            end
            if app.input.mouseX > 0 then
                local at, pull = world:getMut(spirit, Transform2D), CHASE_RATE * dt
                world:remove(spirit, Orbit)
                moveTo(at, at.x + (x - at.x) * pull, at.y + (y - at.y) * pull)
            end
        end,
    })
end

--- The first step is a long one for the emitters, so that the scene opens with its fire lit.
local function installWarmUp(world)
    local emitters, steps = world:newQuery({ include = { gfx.ParticleEmitter } }), 0
    world:addSystem({
        name = "spirits.WarmUp",
        phase = ecs.phases.FixedUpdate,
        run = function()
            steps = steps + 1
            for archetype, count in emitters:iter() do
                for row = 1, count do
                    local emitter = archetype:getMut(gfx.ParticleEmitter)[row]
                    emitter.timeScale = steps == 1 and WARM_UP_STEPS or 1
                end
            end
            if steps > 1 then
                world:removeSystem("spirits.WarmUp")
            end
        end,
    })
end

function spirits.install(world, app)
    local first = spawnSpirit(world, 3.55, 0.3, 0.15, 0.6, 1)
    spawnSpirit(world, 0.12, 0.3, 0.72, 0.25, 1)
    installOrbits(world)
    installPointer(world, app, first)
    installWarmUp(world)
end

return spirits
