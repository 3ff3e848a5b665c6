-- What stands still: two layers of distant stars, and the galaxy's glow, painted in code.
local ffi = require("ffi")
local spiral = require("spiral")
local gfx, Transform2D = tecs.gfx, tecs.Transform2D
local exp, floor, min = math.exp, math.floor, math.min

local sky = { GLOW_REACH = 1.2 * spiral.RADIUS }

local GLOW_LAYER, GLOW_TEXELS, NOISE_SIDE = 4, 640, 64
local random = tecs.ecs.random.new(11)

local lattice = {}
for index = 0, NOISE_SIDE ^ 2 - 1 do
    lattice[index] = random:next()
end

local function ease(from, to, position)
    local along = position % 1
    return from + (to - from) * along * along * (3 - 2 * along)
end

local function noiseAlong(x, row)
    local start, left = row % NOISE_SIDE * NOISE_SIDE, floor(x)
    return (ease(lattice[start + left % NOISE_SIDE], lattice[start + (left + 1) % NOISE_SIDE], x))
end

local function noise(x, y)
    return (ease(noiseAlong(x, floor(y)), noiseAlong(x, floor(y) + 1), y))
end

local function clouds(x, y)
    return 0.45 * noise(x, y) + 0.3 * noise(2.1 * y, 2.1 * x) + 0.15 * noise(4.3 * x, 4.3 * y)
        + 0.1 * noise(8.9 * y, 8.9 * x)
end

--- `x` and `y` are fractions of the galaxy's radius.
local function glowAt(x, y)
    local fraction = math.sqrt(x * x + y * y)
    local cloud = clouds(9 * x, 9 * y)
    local offArm = math.atan2(y, x) - spiral.armAt(fraction * spiral.RADIUS) + 0.7 * (cloud - 0.5)
    local arm = math.cos(offArm) ^ 2
    local rim = math.max(1 - (fraction / 1.2) ^ 2, 0) ^ 1.5
    local haze = (0.18 + 2.6 * arm ^ 2 * cloud * cloud) * exp(-0.6 * fraction) * rim
    local core = 3 * exp(-13 * fraction)
    local r, g, b = spiral.colorAt(0.12 + 0.8 * fraction + 0.22 * (1 - arm))
    return 1 - exp(-haze * r * r - core), 1 - exp(-haze * g * g - 0.8 * core),
        1 - exp(-haze * b - 0.5 * core)
end

local function paintGlow()
    local pixels = ffi.new("uint8_t[?]", 4 * GLOW_TEXELS ^ 2)
    local scale = 2 * sky.GLOW_REACH / spiral.RADIUS / GLOW_TEXELS
    for index = 0, GLOW_TEXELS ^ 2 - 1 do
        local x, y = index % GLOW_TEXELS + 0.5, floor(index / GLOW_TEXELS) + 0.5
        local r, g, b = glowAt((x - GLOW_TEXELS / 2) * scale, (y - GLOW_TEXELS / 2) * scale)
        local pixel = pixels + 4 * index
        pixel[0], pixel[1], pixel[2], pixel[3] = 255 * r, 255 * g, 255 * b, 255
    end
    return gfx.images.upload({
        name = "glow", filter = "linear",
        width = GLOW_TEXELS, height = GLOW_TEXELS, pixels = pixels,
    })
end

--- These ignore the zoom, so their units are pixels.
local function spawnDistantStars(world, layer, parallax, count, size)
    gfx.layers.configure(layer, { sort = "z", parallax = parallax, ignoreZoom = true })
    for _ = 1, count do
        local r, g, b = spiral.colorAt(random:next())
        local x, y = random:range(-2400, 2400), random:range(-1500, 1500)
        world:spawn(Transform2D(x, y, 0, layer), gfx.Size2D(size, size), gfx.Material("circle"),
            gfx.Tint(min(r + 0.3, 1), min(g + 0.3, 1), min(b + 0.3, 1), random:range(0.1, 0.6)))
    end
end

--- The glow as a sprite `width` across, tilted as the galaxy is.
function sky.spawnGlow(world, x, y, layer, width)
    return world:spawn(Transform2D(x, y, 0, layer, spiral.TILT, 1, spiral.INCLINATION),
        gfx.Sprite("glow"), gfx.Size2D(width, width), gfx.Blend("add"))
end

function sky.install(world, app)
    if app.renderer then
        app.renderer:setBackground(0.016, 0.016, 0.05)
    end
    spawnDistantStars(world, 1, 0.015, 7000, 1)
    spawnDistantStars(world, 2, 0.04, 1200, 2)
    paintGlow()
    sky.spawnGlow(world, 0, 0, GLOW_LAYER, 2 * sky.GLOW_REACH)
end

return sky
