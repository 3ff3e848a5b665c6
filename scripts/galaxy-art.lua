-- Paints the galaxy's PNG files: tecs run scripts/galaxy-art.lua -- examples/galaxy
local writePng = require("png")
local abs, exp, floor, max, min = math.abs, math.exp, math.floor, math.max, math.min
local cos, sin, sqrt = math.cos, math.sin, math.sqrt

local folder = assert(arg[1], "give the folder to write to")

local function clamp(value)
    return min(max(value, 0), 1)
end

writePng(folder .. "/flare.png", 128, 128, function(pixelX, pixelY)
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

writePng(folder .. "/planets.png", 96 * #PLANETS, 96, function(pixelX, pixelY)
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
writePng(folder .. "/font.png", 24 * #ALPHABET, 32, function(x, y)
    local position = floor(x / 24) + 1
    local glyph = GLYPHS[ALPHABET:sub(position, position)]
    return 1, 1, 1, 2 - 4 * distanceToGlyph(glyph, x % 24 / 4 - 1, y / 4 - 1)
end)
