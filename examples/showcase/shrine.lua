-- What stands on the paving: the fire, the pillars that shadow it, and crystals that glow.
local effects = require("effects")
local gfx, Transform2D = tecs.gfx, tecs.Transform2D

local shrine = {}

local LAYER, PILLARS, PILLAR_RING = 2, 9, 198

local function spawnStone(world, x, y, z, shape, size, shade, ...)
    return world:spawn(Transform2D(x, y, z, LAYER), gfx.Material(shape, 0.8),
        gfx.Size2D(size, size), gfx.Tint(shade, shade * 0.96, shade), ...)
end

local function spawnPillars(world)
    for index = 1, PILLARS do
        local angle = (index + 0.25) / PILLARS * 2 * math.pi
        local x, y = PILLAR_RING * math.cos(angle), PILLAR_RING * math.sin(angle)
        spawnStone(world, x, y, 1, "circle", 46, 0.42, gfx.Occluder2D())
        spawnStone(world, x, y, 2, "circle", 28, 0.55)
    end
end

local function spawnCrystals(world, x, y, r, g, b)
    local random = world:randomStream("crystals")
    for index = 1, 9 do
        local shade = random:range(0.45, 1)
        world:spawn(Transform2D(x, y, index, effects.LAYER, index * 2.4),
            gfx.Material("triangle"), gfx.Blend(),
            gfx.Size2D(random:range(11, 17), 50 - 3 * index), gfx.Pivot(0.5, 1),
            gfx.Tint(shade * (r + 0.2), shade * (g + 0.2), shade * (b + 0.2)))
    end
    world:spawn(Transform2D(x, y), gfx.PointLight2D(36, 190, r, g, b, 1.5))
end

local function installFire(world)
    spawnStone(world, 0, 0, 1, "circle", 92, 0.05)
    spawnStone(world, 0, 0, 2, "ring", 100, 0.2)
    local fire = world:spawn(Transform2D(), gfx.PointLight2D(56, 760, 1, 0.52, 0.2))
    for _, effect in ipairs({ effects.flames, effects.sparks, effects.fireflies }) do
        world:spawn(Transform2D(), gfx.ParticleEmitter(effect))
    end
    local time = 0
    world:addSystem({
        name = "shrine.Flicker",
        phase = tecs.ecs.phases.Update,
        run = function(dt)
            time = time + dt
            local flicker = math.sin(time * 11) * math.sin(time * 4.3)
            world:getMut(fire, gfx.PointLight2D).intensity = 5.4 + 0.4 * flicker
            world:getMut(fire, Transform2D).x = 2 * math.sin(time * 7)
        end,
    })
end

function shrine.install(world)
    gfx.layers.configure(LAYER, { sort = "z" })
    gfx.layers.configure(effects.LAYER, { sort = "z", unlit = true })
    spawnPillars(world)
    installFire(world)
    spawnCrystals(world, -540, 215, 0.2, 0.8, 0.55)
    spawnCrystals(world, 545, -245, 0.35, 0.45, 0.8)
    spawnCrystals(world, 440, 295, 0.8, 0.3, 0.45)
end

return shrine
