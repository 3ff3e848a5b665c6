-- The sky, the ridges and the light, which all turn from night to dawn with `Progress.dawn`.
local components, view = require("components"), require("view")
local ecs, gfx, Transform2D = tecs.ecs, tecs.gfx, tecs.Transform2D

local NIGHT, DAWN = { 0.32, 0.37, 0.56 }, { 0.95, 0.82, 0.78 }
local RIDGES = { { "peaks", 0.06 }, { "woods", 0.2 }, { "pines", 0.45 } }
local REPEATS = 4

local scenery = {}

local function spawnSky(world, name, z, ...)
    world:spawn(Transform2D(0, 0, z, view.SKY), gfx.Sprite("images/" .. name .. ".png"),
        gfx.Parallax(0, 0), ...)
end

function scenery.spawn(world)
    spawnSky(world, "night", 0)
    spawnSky(world, "dawn", 1, ecs.EntityKey("dawn sky"), gfx.Tint(1, 1, 1, 0))
    for index, ridge in ipairs(RIDGES) do
        local name, speed = unpack(ridge)
        world:spawn(Transform2D(-view.WIDTH / 4, 184 * speed - 130, 1 + index, view.SKY),
            gfx.Sprite("images/" .. name .. ".png", 0, 0, REPEATS, 1), gfx.Pivot(0, 0),
            gfx.Parallax(speed, speed), gfx.Flash(0.85, 0.5, 0.55, 0), ecs.EntityKey(name))
    end
end

local function dawnOf(world)
    return world:get(world:requireKey("progress"), components.Progress).dawn
end

local function breakDawn(_, world)
    local dawn = dawnOf(world)
    local function ambient(channel)
        return NIGHT[channel] + dawn * (DAWN[channel] - NIGHT[channel])
    end
    gfx.lighting.setAmbient(ambient(1), ambient(2), ambient(3))
    world:getMut(world:requireKey("dawn sky"), gfx.Tint).a = dawn
    for index, ridge in ipairs(RIDGES) do
        world:getMut(world:requireKey(ridge[1]), gfx.Flash).amount = dawn * (0.7 - 0.18 * index)
    end
end

local function addFlicker(world)
    local flames =
        world:newQuery({ include = { components.Flicker, gfx.PointLight2D }, type = "logic" })
    world:addSystem({
        name = "scenery.Flicker",
        phase = ecs.phases.FixedUpdate,
        run = function(dt)
            local time = world:fixedStepCount() * dt
            local waver = 1 + 0.05 * math.sin(11 * time) + 0.04 * math.sin(17.3 * time)
            local dimming = 1 - 0.7 * dawnOf(world)
            for archetype, count in flames:iter() do
                local flicker = archetype:get(components.Flicker)
                local light = archetype:getMut(gfx.PointLight2D)
                for row = 1, count do
                    light[row].intensity = flicker[row].intensity * waver * dimming
                end
            end
        end,
    })
end

function scenery.install(world)
    for _, ridge in ipairs(RIDGES) do
        local path = "images/" .. ridge[1] .. ".png"
        assert(gfx.images.load(path, path, { address = "repeat" }))
    end
    assert(gfx.images.load("images/glow.png", "glow", { filter = "linear" }))
    gfx.lighting.setBloom({ scale = 0.2, threshold = 0.85, knee = 0.25, intensity = 0.6 })
    world:addSystem({ name = "scenery.BreakDawn", phase = ecs.phases.Update, run = breakDawn })
    addFlicker(world)
end

return scenery
