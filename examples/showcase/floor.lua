-- The paving: rings of worn stones, painted here as a colour, a normal and an emission image.
local ffi = require("ffi")
local gfx = tecs.gfx
local floor, min, max, abs = math.floor, math.min, math.max, math.abs

local paving = {}

local RING_WIDTH, STONE_LENGTH, BEVEL = 44, 74, 5
local GLYPH_RINGS = { [2] = true, [6] = true }

local function hash(x, y)
    local mixed = bit.bxor(x * 73856093 % 2 ^ 32, y * 19349663 % 2 ^ 32)
    mixed = bit.bxor(mixed, bit.rshift(mixed, 13)) * 1274126 % 2 ^ 32
    return bit.band(bit.bxor(mixed, bit.rshift(mixed, 16)), 0xFFFF) / 0xFFFF
end

local function noise(x, y)
    local column, row = floor(x), floor(y)
    local u, v = x - column, y - row
    u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
    local top = hash(column, row) * (1 - u) + hash(column + 1, row) * u
    local bottom = hash(column, row + 1) * (1 - u) + hash(column + 1, row + 1) * u
    return top * (1 - v) + bottom * v
end

local function unit(value)
    return min(max(value, 0), 1)
end

--- How much of a glyph covers a point of a stone, in pixels from its middle. The stone's seed
--- picks which strokes of a small grid it has, and the left half mirrors the right.
local function glyph(along, across, seed)
    local nearest, strokes = 99, floor(seed * 4095)
    along = abs(along)
    for line = 0, 2 do
        local offset = (line - 1) * 9
        for half = 0, 1 do
            local middle, first = (half - 0.5) * 9, line * 4 + half * 2
            local upright = max(abs(along - offset), abs(across - middle) - 4.5)
            local level = max(abs(across - offset), abs(along - middle) - 4.5)
            nearest = min(nearest, upright + 99 * bit.band(bit.rshift(strokes, first), 1))
            nearest = min(nearest, level + 99 * bit.band(bit.rshift(strokes, first + 1), 1))
        end
    end
    return unit(1.6 - nearest)
end

--- The height, shade and glow of the paving at a point.
local function stoneAt(x, y)
    local radius = math.sqrt(x * x + y * y)
    local ring = floor(radius / RING_WIDTH)
    local stones = floor(2 * math.pi * (ring + 0.5) * RING_WIDTH / STONE_LENGTH)
    local turn = (math.atan2(y, x) / (2 * math.pi) + hash(ring, 1)) % 1 * stones
    local seed = hash(floor(turn), ring + 7)
    local length = 2 * math.pi * radius / stones
    local along, across = (turn % 1 - 0.5) * length, radius - (ring + 0.5) * RING_WIDTH
    local edge = min(length / 2 - abs(along), RING_WIDTH / 2 - abs(across))
    local rise = unit((edge - 2.2 * noise(x / 9, y / 9)) / BEVEL)
    local glow = GLYPH_RINGS[ring] and glyph(along, across, seed) or 0
    local grain = noise(x / 17, y / 17) + 0.35 * noise(x / 4, y / 4)
    local height = 3.2 * rise * (2 - rise) + 1.5 * grain + (seed - 0.5) * along * 0.1 * rise - glow
    local soot = 0.2 + 0.8 * unit(radius / 300) ^ 1.5
    return height, soot * (0.3 + 0.7 * rise) * (0.46 + 0.24 * seed + 0.12 * grain), glow
end

local function newPixels(width, height)
    local pixels = ffi.new("uint8_t[?]", width * height * 4)
    local function put(index, r, g, b)
        index = index * 4
        pixels[index], pixels[index + 1], pixels[index + 2] = r * 255, g * 255, b * 255
        pixels[index + 3] = 255
    end
    local function upload(name)
        local bytes = ffi.string(pixels, width * height * 4)
        return gfx.images.upload(
            { name = name, width = width, height = height, pixels = bytes, filter = "linear" })
    end
    return put, upload
end

local function uploadNormals(heights, width, height)
    local put, upload = newPixels(width, height)
    for index = 0, width * height - 1 do
        local right = heights[index] - heights[index + 1]
        local up = heights[index + width] - heights[index]
        local scale = 0.5 / math.sqrt(right * right + up * up + 1)
        put(index, 0.5 + right * scale, 0.5 + up * scale, 0.5 + scale)
    end
    return upload("paving.normal")
end

function paving.install(world, width, height)
    local heights = ffi.new("float[?]", width * (height + 1))
    local putColour, uploadColour = newPixels(width, height)
    local putGlow, uploadGlow = newPixels(width, height)
    for index = 0, width * height - 1 do
        local x, y = index % width - width / 2, floor(index / width) - height / 2
        local level, shade, glow = stoneAt(x, y)
        local wildness = noise(x / 90, y / 90) + 0.3 * noise(x / 7, y / 7) + (x * x + y * y) / 7e5
        local moss = unit((wildness - 0.75 - level * 0.1) * 3)
        heights[index] = level
        putColour(index, shade * (0.92 - 0.6 * moss), shade * (0.9 - 0.2 * moss),
            shade * (0.95 - 0.62 * moss))
        local warm = x * x + y * y < 200 ^ 2 and 1 or 0
        putGlow(index, glow * (0.15 + 0.85 * warm), glow * (0.8 - 0.2 * warm),
            glow * (1 - 0.8 * warm))
    end
    local image = uploadColour("paving")
    gfx.images.setMaterialMaps(image,
        { normalMap = uploadNormals(heights, width, height),
            emissionMap = uploadGlow("paving.glow") })
    world:spawn(tecs.Transform2D(), gfx.Sprite(image))
end

return paving
