-- A campfire, a vortex and a fountain under fireworks. Click to set off another.
local gfx, Transform2D = tecs.gfx, tecs.Transform2D
local particles = gfx.particles

local WIDTH, HEIGHT, GROUND, UP = 960, 540, 470, -math.pi / 2

local function between(min, max)
    return { min = min, max = max }
end

--- A white spot that fades to its edge.
local function uploadGlow()
    local texels = {}
    for index = 0, 32 * 32 - 1 do
        local reach = ((index % 32 - 15.5) ^ 2 + (math.floor(index / 32) - 15.5) ^ 2) / 16 ^ 2
        texels[index + 1] = string.char(255, 255, 255, 255 * math.max(1 - reach, 0) ^ 3)
    end
    return gfx.images.upload({
        name = "glow", width = 32, height = 32, pixels = table.concat(texels), filter = "linear",
    })
end

local GLOW = { blend = "additive", sprite = uploadGlow() }
local STREAK = { blend = "additive", sprite = GLOW.sprite, alignment = "velocity", stretch = 5 }

local smoke = particles.newEffect({
    name = "smoke",
    schedule = { rate = 16 },
    spawn = { direction = UP, spread = 0.4 },
    initial = { lifetime = 3.5, size = 70, speed = between(50, 80), accelerationX = 9 },
    update = {
        size = particles.newCurve({ { 0, 0.6 }, { 1, 2.4 } }),
        color = particles.newGradient({
            { 0, "#80504000" }, { 0.35, "#6a607040" }, { 1, "#50507000" },
        }),
    },
    render = { sprite = GLOW.sprite },
})
local flame = particles.newEffect({
    name = "flame",
    schedule = { rate = 200 },
    spawn = { shape = "line", width = 90, distribution = "normal", direction = UP, spread = 0.5 },
    initial = {
        lifetime = between(0.6, 1.2), size = between(36, 64), speed = 40, accelerationY = -200,
    },
    update = {
        radialAcceleration = -40,
        size = { { 0, 0.7 }, { 0.2, 1 }, { 1, 0.2 } },
        color = {
            { 0, "#ffb04000" }, { 0.1, "#ff902870" }, { 0.5, "#ff481480" }, { 1, "#a0102000" },
        },
    },
    render = GLOW,
})
local embers = particles.newEffect({
    name = "embers",
    schedule = { rate = 40 },
    spawn = { shape = "disc", width = 24, direction = UP, spread = 1 },
    initial = { lifetime = between(1, 2.5), size = between(3, 6), speed = between(70, 190) },
    update = {
        drag = 0.5, tangentialAcceleration = 16, color = { { 0, "#ffe090" }, { 1, "#ff400000" } },
    },
    render = GLOW,
})
local vortex = particles.newEffect({
    name = "vortex",
    capacity = 4000,
    schedule = { rate = 1600 },
    spawn = { shape = "ring", width = 112, space = "local" },
    initial = { lifetime = between(0.6, 2.5), size = between(2, 6) },
    update = {
        drag = 1.6, radialAcceleration = -170, tangentialAcceleration = 150,
        color = {
            { 0, "#6020ff00" }, { 0.25, "#9040ffb0" }, { 0.7, "#30b0ff90" }, { 1, "#c0ffff00" },
        },
    },
    render = STREAK,
})
local fountain = particles.newEffect({
    name = "fountain",
    capacity = 3000,
    schedule = { rate = 1800 },
    spawn = { shape = "cone", width = 10, direction = UP, spread = 0.45 },
    initial = {
        lifetime = between(1, 1.6), size = between(2, 5), speed = between(280, 420),
        accelerationY = 480,
    },
    update = { color = { { 0, "#a0f0ff40" }, { 0.5, "#40c0e0a0" }, { 1, "#2050ff00" } } },
    render = STREAK,
})

local shells = {}
for index, color in ipairs({ "#ff5080", "#ffc040", "#60ffa0" }) do
    shells[index] = particles.newEffect({
        name = "shell " .. index,
        capacity = 500,
        spawn = { outward = true },
        initial = {
            lifetime = between(1.2, 2), size = between(3, 6), speed = between(40, 220),
            accelerationY = 40,
        },
        update = {
            drag = 2,
            color = { { 0, "#ffffff" }, { 0.15, color }, { 0.6, color }, { 1, color .. "00" } },
        },
        render = STREAK,
    })
end

local function plugin(world, app)
    gfx.layers.configure(1, { sort = "z" })
    local function prop(x, y, turn, width, height, ...)
        world:spawn(Transform2D(x, y, 0, 1, turn), gfx.Size2D(width, height), gfx.Blend(), ...)
    end
    local function emit(effect, x, y)
        world:spawn(Transform2D(x, y), gfx.ParticleEmitter(effect))
    end
    prop(WIDTH / 2, HEIGHT - 32, 0, WIDTH, 80, gfx.Tint(0.05, 0.05, 0.09))
    prop(180, GROUND + 16, 0, 420, 70, gfx.Sprite(GLOW.sprite), gfx.Tint(1, 0.4, 0.1, 0.5))
    prop(480, GROUND + 16, 0, 380, 60, gfx.Sprite(GLOW.sprite), gfx.Tint(0.4, 0.3, 1, 0.4))
    prop(780, GROUND + 16, 0, 340, 60, gfx.Sprite(GLOW.sprite), gfx.Tint(0.2, 0.6, 1, 0.4))
    emit(smoke, 180, GROUND - 40)
    for side = -1, 1, 2 do
        prop(180, GROUND + 6, 0.2 * side, 120, 120, gfx.Material("capsule", 0.15),
            gfx.Tint(0.3, 0.14, 0.08))
    end
    emit(flame, 180, GROUND - 6)
    emit(embers, 180, GROUND - 20)
    emit(vortex, 480, GROUND - 130)
    emit(fountain, 780, GROUND + 4)
    prop(780, GROUND + 8, 0, 90, 90, gfx.Material("capsule", 0.2), gfx.Tint(0.2, 0.26, 0.38))

    local launched, wait = 0, 0
    local function launch(x, y)
        launched = launched + 1
        particles.emitAt(world, shells[launched % #shells + 1], x, y, 500)
    end
    world:addSystem({
        name = "fireworks.Launch",
        phase = tecs.ecs.phases.Update,
        run = function(dt)
            wait = wait - dt
            if app.input:mousePressed("left") then
                launch(gfx.pointerWorld(app))
            elseif wait <= 0 then
                wait = 0.45
                launch(140 + launched * 283 % 720, 90 + launched * 47 % 60)
            end
        end,
    })
end

return tecs.newApplication({
    plugin = plugin,
    window = { title = "Particles", width = WIDTH, height = HEIGHT },
})
