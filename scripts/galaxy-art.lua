-- Paints the galaxy's PNG files: tecs run scripts/galaxy-art.lua -- examples/galaxy
local ffi = require("ffi")
local abs, exp, floor, max, min = math.abs, math.exp, math.floor, math.max, math.min
local cos, sin, sqrt = math.cos, math.sin, math.sqrt

local folder = assert(arg[1], "give the folder to write to")
local zlib = ffi.load("libz.so.1")
ffi.cdef([[
    int compress2(uint8_t *, unsigned long *, const char *, unsigned long, int);
    unsigned long crc32(unsigned long, const char *, unsigned);
]])

local function clamp(value)
    return min(max(value, 0), 1)
end

local function word(number)
    return ffi.string(ffi.new("int32_t[1]", bit.bswap(number)), 4)
end

local function chunk(kind, data)
    return word(#data) .. kind .. data .. word(tonumber(zlib.crc32(0, kind .. data, #data + 4)))
end

--- `paint(x, y)` gives the red, green, blue and alpha at a pixel's centre.
local function writePng(name, width, height, paint)
    local bytes = {}
    for y = 0, height - 1 do
        bytes[#bytes + 1] = "\0"
        for x = 0, width - 1 do
            local color = { paint(x + 0.5, y + 0.5) }
            for channel = 1, 4 do
                local value = color[4] > 0 and clamp(color[channel]) or 0
                bytes[#bytes + 1] = string.char(floor(255 * value + 0.5))
            end
        end
    end
    local raw = table.concat(bytes)
    local packed, size = ffi.new("uint8_t[?]", 2 * #raw), ffi.new("unsigned long[1]", 2 * #raw)
    assert(zlib.compress2(packed, size, raw, #raw, 9) == 0)
    local file = assert(io.open(folder .. "/" .. name, "wb"))
    file:write("\137PNG\r\n\26\n", chunk("IHDR", word(width) .. word(height) .. "\8\6\0\0\0"),
        chunk("IDAT", ffi.string(packed, size[0])), chunk("IEND", ""))
    assert(file:close())
end

writePng("flare.png", 128, 128, function(pixelX, pixelY)
    local x, y = abs(pixelX / 64 - 1), abs(pixelY / 64 - 1)
    local reach = sqrt(x * x + y * y)
    local rays = exp(-min(x, y) * (25 + 50 * reach))
    return 1, 1, 1, (1.6 * exp(-7 * reach) + 0.8 * rays + 0.12) * clamp(1 - reach) ^ 1.2
end)

-- Two colours, and how tightly they are banded.
local PLANETS = {
    { { 0.98, 0.80, 0.55 }, { 0.80, 0.36, 0.22 }, 11 },
    { { 0.16, 0.45, 0.90 }, { 0.45, 0.90, 0.65 }, 4 },
    { { 0.75, 0.50, 1.00 }, { 0.35, 0.22, 0.70 }, 8 },
    { { 0.85, 0.97, 1.00 }, { 0.30, 0.70, 0.90 }, 6 },
}

writePng("planets.png", 96 * #PLANETS, 96, function(pixelX, pixelY)
    local light, dark, bands = unpack(PLANETS[floor(pixelX / 96) + 1])
    local x, y = (pixelX % 96 - 48) / 46, (pixelY - 48) / 46
    local reach = sqrt(x * x + y * y)
    local z = sqrt(clamp(1 - reach * reach))
    local latitude = y + 0.3 * x + 0.2 * z + 0.7 / bands * sin(6 * x + 3 * cos(5 * y + bands))
    local mix = clamp(0.5 + 1.5 * sin(bands * latitude))
    local shade = 0.22 + 0.9 * clamp(0.25 - 0.75 * x + 0.55 * z)
    local function channel(index)
        return (light[index] + (dark[index] - light[index]) * mix) * shade
    end
    return channel(1), channel(2), channel(3), (1 - reach) * 46 + 0.5
end)

-- Strokes through points on a grid 5 wide and 7 high, each point two digits.
local GLYPHS = {
    ["0"] = "103041453616050110", ["1"] = "112026 1636", ["2"] = "0110304142050646",
    ["3"] = "01103041423323 334445361605", ["4"] = "36300444", ["5"] = "400003334445361605",
    ["6"] = "30100105163645443303", ["7"] = "004016", ["8"] = "13020110304142331304051636454433",
    ["9"] = "16364541301001021343", A = "062046 1434", B = "033342413000063645443303",
    C = "4130100105163645", D = "00304145360600", E = "40000646 0333", F = "400006 0333",
    G = "41301001051636454323", H = "0006 4046 0343", I = "1030 2026 1636", J = "4045361605",
    K = "0006 401346 0313", L = "000646", M = "0600234046", N = "06004640",
    O = "103041453616050110", P = "06003041423303", Q = "103041453616050110 2446",
    R = "06003041423303 2346", S = "413010010213334445361605", T = "0040 2026",
    U = "000516364540", V = "002640", W = "0016223640", X = "0046 4006", Y = "002340 2326",
    Z = "00400646",
}
-- In the order of examples/galaxy/hud.lua.
local ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

local function distanceToGlyph(glyph, x, y)
    local nearest = math.huge
    for stroke in glyph:gmatch("%d+") do
        for first = 1, #stroke - 3, 2 do
            local x0, y0, x1, y1 = stroke:match("(.)(.)(.)(.)", first)
            local dx, dy = x1 - x0, y1 - y0
            local along = clamp(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy))
            nearest = min(nearest, sqrt((x - x0 - along * dx) ^ 2 + (y - y0 - along * dy) ^ 2))
        end
    end
    return nearest
end

-- Cells of 24 by 32, with four pixels to a step of the grid.
writePng("font.png", 24 * #ALPHABET, 32, function(x, y)
    local position = floor(x / 24) + 1
    local glyph = GLYPHS[ALPHABET:sub(position, position)]
    return 1, 1, 1, 2 - 4 * distanceToGlyph(glyph, x % 24 / 4 - 1, y / 4 - 1)
end)
