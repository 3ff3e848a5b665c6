-- The particle effects, and the soft dot that they are all made of.
local gfx = tecs.gfx
local newEffect = gfx.particles.newEffect

local effects = { LAYER = 3 }

local DOT_SIZE = 32

local function uploadDot()
    local pixels = {}
    for index = 0, DOT_SIZE * DOT_SIZE - 1 do
        local x, y = index % DOT_SIZE + 0.5, math.floor(index / DOT_SIZE) + 0.5
        local distance = math.sqrt((2 * x / DOT_SIZE - 1) ^ 2 + (2 * y / DOT_SIZE - 1) ^ 2)
        pixels[index + 1] = string.char(255, 255, 255, 255 * math.max(1 - distance, 0) ^ 2)
    end
    return gfx.images.upload({
        name = "dot", width = DOT_SIZE, height = DOT_SIZE, pixels = table.concat(pixels),
        filter = "linear",
    })
end

effects.dot = uploadDot()

local function glowing(stretch)
    return {
        layer = effects.LAYER, blend = "additive", sprite = effects.dot,
        alignment = stretch and "velocity", stretch = stretch,
    }
end

local function between(least, most)
    return { min = least, max = most }
end

local fadeInAndOut = { { 0, "#ffffff00" }, { 0.15, "#ffffff" }, { 1, "#ffffff00" } }

effects.flames = newEffect({
    name = "flames",
    schedule = { rate = 170 },
    spawn = { shape = "disc", width = 20, outward = true },
    initial = { lifetime = between(0.5, 1.1), size = between(26, 58), speed = between(8, 46) },
    update = {
        size = { { 0, 1 }, { 1, 0.35 } },
        color =
            { { 0, "#ffe9a000" }, { 0.15, "#ffb040a0" }, { 0.6, "#ff501080" }, { 1, "#80101000" } },
    },
    render = glowing(),
})

effects.sparks = newEffect({
    name = "sparks",
    capacity = 1024,
    schedule = { rate = 220 },
    spawn = { shape = "ring", width = 26, outward = true },
    initial = { lifetime = between(0.8, 3), size = between(4, 10), speed = between(30, 130) },
    update = {
        tangentialAcceleration = 46,
        color = { { 0, "#fff4c0" }, { 0.5, "#ff9a30" }, { 1, "#ff401000" } },
    },
    render = glowing(3),
})

effects.trail = newEffect({
    name = "trail",
    capacity = 512,
    schedule = { rate = 260 },
    spawn = { shape = "disc", width = 6, direction = math.pi, spread = 0.7 },
    initial = { lifetime = between(0.4, 1.7), size = between(5, 20), speed = between(20, 90) },
    update = { size = { { 0, 1.3 }, { 1, 0.25 } }, color = fadeInAndOut },
    render = glowing(),
})

effects.fireflies = newEffect({
    name = "fireflies",
    schedule = { rate = 50 },
    spawn = { shape = "rectangle", width = 1280, height = 720, spread = 2 * math.pi },
    initial = { lifetime = between(2, 5), size = between(4, 11), speed = 14, color = "#d8ff90" },
    update = { color = fadeInAndOut },
    render = glowing(),
})

effects.burst = newEffect({
    name = "burst",
    capacity = 600,
    spawn = { spread = 2 * math.pi },
    initial = { lifetime = between(0.4, 1.4), size = between(4, 10), speed = between(40, 620) },
    update = { drag = 3, color = { { 0, "#ffffff" }, { 0.4, "#9ad0ff" }, { 1, "#6040ff00" } } },
    render = glowing(3),
})

return effects
