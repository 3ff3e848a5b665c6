-- The tileset: its image, its normal and emission maps, and its Tiled file. The ids are:
--   0-15 rock, plus 1, 2, 4 and 8 if it is open above, right, below and left;  16-31 the same again
--   32 slope, 33 plank, 34 deep water, 35-38 waves, 39-41 grass, 42 glowing caps, 43 flowers,
--   44 wall, 45 pillar, 46 capital, 47 vines, 48 post
local Canvas, noise, writePng = require("canvas"), require("lantern.noise"), require("png")
local abs, floor, min, pi, sin = math.abs, math.floor, math.min, math.pi, math.sin

local COUNT, COLUMNS = 56, 8
local ROCKS = { 0x6A5C74, 0x766478, 0x5E546E, 0x826E7C }
local CRACK, GRASS, BLADE, MOSS = 0x3A3048, 0x4CA858, 0x94DC6C, 0x2C7050
local CAP, PETAL, FOAM = 0x58E8E0, 0xFFC8E8, 0x88B8E0
local GLOWS = { [CAP] = 0.8, [PETAL] = 0.45, [FOAM] = 0.35 }

-- The centres of the stones in a tile. Both variants agree near the edges, so they join up.
local STONES = { { 1, 1 }, { 9, 0 }, { 0, 9 }, { 6, 7 }, { 11, 10 } }

--- The colour of a pixel of stones, and which way it faces.
local function rock(x, y, variant)
    local nearest, second, found, foundX, foundY = 99, 99, 1, 0, 0
    for index = 1, #STONES - variant do
        local dx, dy = (x - STONES[index][1] + 8) % 16 - 8, (y - STONES[index][2] + 8) % 16 - 8
        local distance = math.sqrt(dx * dx + 1.4 * dy * dy)
        second = min(second, math.max(distance, nearest))
        if distance < nearest then
            nearest, found, foundX, foundY = distance, index, dx, dy
        end
    end
    local color = second - nearest < 0.9 and CRACK or ROCKS[(found + variant) % 4 + 1]
    return color, foundX / 7, foundY / 7
end

local function turf(x, y, depth, variant)
    local reach = 3 + floor(2.9 * noise(x, variant))
    if depth < 0 then
        return nil
    elseif depth <= reach then
        return depth < 1 and BLADE or depth < reach - 1 and GRASS or MOSS, 0, -0.7
    end
    return rock(x, y, variant)
end

local function ground(id, x, y)
    local function gap(flag, distance)
        return bit.band(id, flag) ~= 0 and distance or 99
    end
    local top, bottom, side = gap(1, y), gap(4, 15 - y), min(gap(2, 15 - x), gap(8, x))
    if side + top < 1 or side + bottom < 3 then
        return nil
    elseif top > 4 and min(side, bottom) == 0 then
        return CRACK, 0, 0
    end
    return turf(x, y, top, floor(id / 16))
end

local function blades(x, y, seed)
    local height = 9 * noise(x, seed) ^ 3
    return 16 - y < height and (17 - y < height and GRASS or BLADE)
end

local function plant(x, y, color, heads)
    for _, head in ipairs(heads) do
        local dx, dy = x - head[1], y - head[2]
        if dy <= 0 and dx * dx + 2 * dy * dy <= head[3] then
            return color
        elseif dx == 0 and dy > 0 then
            return color == CAP and 0xB0D0D0 or MOSS
        end
    end
end

local function pillar(x, half)
    local across = x - 7.5
    return abs(across) < half and (x % 3 == 0 and 0x545470 or 0x74748E), across / 8, 0
end

local PAINTERS = {
    [32] = function(x, y) return turf(x, y, x + y - 15, 0) end,
    [33] = function(x, y)
        return y < 5 and (x == 15 and 0x54342C or y == 0 and 0xD8A868 or y > 2 and 0x7A4C34
            or 0xB07A48), 0, -0.4
    end,
    [34] = function() return 0x2C5C9C end,
    [42] = function(x, y) return plant(x, y, CAP, { { 5, 10, 10 }, { 11, 13, 5 } }) end,
    [43] = function(x, y)
        return plant(x, y, PETAL, { { 3, 11, 2 }, { 8, 8, 2 }, { 13, 12, 2 } })
    end,
    [44] = function(x, y)
        local across = x + floor(y / 4) * 4
        local isJoint = y % 4 == 3 or across % 8 == 7
        local isPale = noise(floor(across / 8) % 2, floor(y / 4)) > 0.5
        return isJoint and 0x34324C or isPale and 0x565470 or 0x4A4866, 0, (y % 4 - 1) / 3
    end,
    [45] = function(x) return pillar(x, 5) end,
    [46] = function(x, y) return pillar(x, y < 3 and 8 or y < 5 and 6 or 5) end,
    [47] = function(x, y)
        local strand = floor(x / 4)
        return (x + floor(y / 3) % 2) % 4 == 1 and y < 5 + 11 * noise(strand, 2) and GRASS
    end,
    [48] = function(x, y)
        return abs(x - 7.5) < 2 and y > 3 and (y == 7 and 0xD8A868 or 0x7A4C34)
    end,
}

local function paint(id, x, y)
    if id < 32 then
        return ground(id, x, y)
    elseif id >= 35 and id <= 38 then
        local depth = y - 3 - 1.2 * sin(2 * pi * (x / 16 + id / 4))
        return depth > 0 and (depth < 1.2 and FOAM or depth < 4 and 0x3C78B8 or 0x2C5C9C)
    elseif id >= 39 and id <= 41 then
        return blades(x, y, id)
    elseif PAINTERS[id] then
        return PAINTERS[id](x, y)
    end
end

local function writeImage(path, shade)
    writePng(path, 16 * COLUMNS, 16 * COUNT / COLUMNS, function(x, y)
        local id = floor(y / 16) * COLUMNS + floor(x / 16)
        return shade(paint(id, floor(x) % 16, floor(y) % 16))
    end)
end

local TILESET = [[
<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="forest" tilewidth="16" tileheight="16" tilecount="56" columns="8">
 <image source="images/forest.png" width="128" height="112"/>
 <tile id="32">
  <objectgroup><object id="1" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup>
 </tile>
 <tile id="33">
  <properties><property name="oneWay" type="bool" value="true"/></properties>
  <objectgroup><object id="1"><polyline points="0,0 16,0"/></object></objectgroup>
 </tile>
 <tile id="35">
  <animation>
   <frame tileid="35" duration="200"/>
   <frame tileid="36" duration="200"/>
   <frame tileid="37" duration="200"/>
   <frame tileid="38" duration="200"/>
  </animation>
 </tile>
</tileset>
]]

return function(folder)
    writeImage(folder .. "images/forest.png", function(color)
        local r, g, b = Canvas.channels(color or 0)
        return r, g, b, color and 1 or 0
    end)
    writeImage(folder .. "images/forest_e.png", function(color)
        local r, g, b = Canvas.channels(color or 0)
        return r, g, b, GLOWS[color] or 0
    end)
    writeImage(folder .. "images/forest_n.png", function(_, right, down)
        right, down = right or 0, down or 0
        local scale = 0.5 / math.sqrt(right * right + down * down + 1)
        return 0.5 + right * scale, 0.5 - down * scale, 0.5 + scale, 1
    end)
    assert(tecs.io.files.write(folder .. "forest.tsx", TILESET))
end
