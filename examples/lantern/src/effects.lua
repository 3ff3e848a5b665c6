-- Particle effects. Saved games refer to them by name.
local view = require("view")
local gfx = tecs.gfx

local UP, ALL_ROUND = -math.pi / 2, 2 * math.pi
local SHRINK = { { 0, 1 }, { 1, 0.2 } }
local GLOWING = { layer = view.GLOW, blend = "additive" }

local effects = {}

local function define(name, effect)
    effect.name = name
    effects[name] = gfx.particles.newEffect(effect)
end

define("fire", {
    schedule = { rate = 90 },
    spawn = { shape = "line", width = 11, direction = UP, spread = 0.5 },
    initial = { lifetime = { min = 0.4, max = 0.9 }, size = { min = 3, max = 5 }, speed = 14,
        accelerationY = -55 },
    update = { size = SHRINK, radialAcceleration = -22,
        color = { { 0, "#ff903070" }, { 0.5, "#ff5018b0" }, { 1, "#c0201000" } } },
    render = GLOWING,
})

define("sparks", {
    spawn = { spread = ALL_ROUND },
    initial = { lifetime = { min = 0.4, max = 1 }, size = 2, speed = { min = 30, max = 130 },
        accelerationY = 50 },
    update = { size = SHRINK, drag = 3, color = { { 0, "#fff8c0" }, { 1, "#ff902000" } } },
    render = GLOWING,
})

define("dust", {
    spawn = { shape = "line", width = 8, direction = UP, spread = 3 },
    initial = { lifetime = { min = 0.2, max = 0.45 }, size = 2.5, speed = { min = 12, max = 40 } },
    update = { size = SHRINK, drag = 4, color = { { 0, "#e0d0b0b0" }, { 1, "#e0d0b000" } } },
    render = { layer = view.GLOW },
})

define("splash", {
    spawn = { shape = "line", width = 12, direction = UP, spread = 0.9 },
    initial = { lifetime = 0.7, size = 2, speed = { min = 60, max = 190 }, accelerationY = 480 },
    update = { color = { { 0, "#d0f0ff" }, { 1, "#5090e000" } } },
    render = { layer = view.GLOW },
})

define("motes", {
    schedule = { rate = 14 },
    spawn = { shape = "rectangle", width = 760, height = 240, spread = ALL_ROUND },
    initial = { lifetime = 6, size = 1, speed = { min = 2, max = 8 }, accelerationY = -1 },
    update = { color = { { 0, "#90e0ff00" }, { 0.5, "#90e0ffc0" }, { 1, "#90e0ff00" } } },
    render = GLOWING,
})

return effects
