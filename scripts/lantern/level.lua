-- Lays out the level and writes it as a Tiled map. Places are in tiles, whose ids tiles.lua lists.
local Canvas, noise = require("canvas"), require("lantern.noise")

local WIDTH, HEIGHT, WATER = 116, 19, 17
local SLOPE, PLANK, DEEP, WAVES, GRASS, CAPS, FLOWERS = 32, 33, 34, 35, 39, 42, 43
local WALL, PILLAR, CAPITAL, VINES, POST = 44, 45, 46, 47, 48

-- The first and last column and the top row, and for what floats the number of rows.
local ROCKS = { { 0, 1, 12 }, { 2, 16, 15 }, { 17, 23, 14 }, { 27, 37, 15 }, { 38, 45, 11 },
    { 55, 59, 11 }, { 60, 67, 15 }, { 67, 72, 8, 2 }, { 68, 71, 10, 1 }, { 80, 90, 15 },
    { 91, 115, 9 }, { 95, 100, 0, 3 }, { 97, 99, 3, 1 } }
local PLANKS = { { 10, 12, 12 }, { 83, 85, 12 }, { 87, 90, 9 }, { 60, 62, 8 } }
-- The column, the top row and the number of rows.
local PILLARS = { { 18, 9, 5 }, { 22, 11, 3 }, { 10, 12, 3 }, { 12, 12, 3 }, { 83, 12, 3 },
    { 85, 12, 3 }, { 87, 9, 6 }, { 97, 4, 5 }, { 99, 4, 5 }, { 104, 7, 2 }, { 113, 4, 5 },
    { 60, 8, 7 } }
local WALLS = { { 19, 11, 3 }, { 20, 12, 2 }, { 21, 12, 2 }, { 34, 13, 2 }, { 35, 12, 3 },
    { 36, 12, 3 }, { 37, 11, 4 }, { 60, 12, 3 }, { 61, 13, 2 }, { 88, 10, 5 }, { 89, 9, 6 },
    { 90, 9, 6 }, { 98, 4, 5 }, { 105, 7, 2 }, { 106, 6, 3 }, { 107, 6, 3 }, { 108, 7, 2 } }
local FIREFLIES = { { 11.5, 10.8 }, { 14.5, 13.8 }, { 26, 10.6 }, { 37.4, 10.6 }, { 48.5, 10.4 },
    { 52.5, 10.4 }, { 64.5, 9 }, { 61.5, 6.8 }, { 74, 13.6 }, { 77, 13.6 }, { 84.5, 10.8 },
    { 88.5, 7.8 } }

-- The class, the middle of the bottom edge, the size in pixels, and properties.
local OBJECTS = {
    { "beacon", 20.5, 14, 20, 28 }, { "beacon", 70, 8, 20, 28 }, { "beacon", 93.5, 9, 20, 28 },
    { "greatBeacon", 107.5, 9, 40, 56 }, { "veil", 98.5, 9, 28, 80 },
    { "crate", 32, 15, 22, 22 }, { "bridge", 50.5, 11.375, 144, 6 },
    { "mushroom", 64.5, 15, 24, 16 }, { "ferry", 69.6, 15.375, 48, 6, { reach = 141 } },
    { "water", WIDTH / 2, HEIGHT + 4, 16 * WIDTH, 84 },
    { "hint", 5, 15, 32, 64, { text = "Arrows or stick to run. Space or south button to jump." } },
    { "hint", 29, 15, 16, 96, { text = "That ledge is too high. Push the crate." } },
    { "hint", 89.5, 9, 16, 80, { text = "The veil lifts once three beacons burn." } },
    { "hero", 5, 15, 24, 24 },
}

local function layRocks()
    local solid, ground = Canvas.new(), Canvas.new()
    for _, rock in ipairs(ROCKS) do
        solid:box(1, rock[1], rock[3], rock[2] - rock[1] + 1, rock[4] or HEIGHT)
    end
    solid:put(1, 16, 14)
    local function open(x, y, flag)
        return x >= 0 and x < WIDTH and y >= 0 and not solid:at(x, y) and flag or 0
    end
    ground:fill(WIDTH, HEIGHT, function(x, y)
        return solid:at(x, y) and open(x, y - 1, 1) + open(x + 1, y, 2) + open(x, y + 1, 4)
            + open(x - 1, y, 8) + (noise(x, y) > 0.5 and 16 or 0)
    end)
    ground:put(SLOPE, 16, 14)
    return ground
end

local function layPlants(ground)
    local plants = Canvas.new():fill(WIDTH, HEIGHT, function(x, y)
        local below, chance = ground:at(x, y + 1), noise(y, x)
        if ground:at(x, y) then
            return nil
        elseif below and below < SLOPE then
            return chance < 0.14 and CAPS or chance < 0.3 and FLOWERS or GRASS + x % 3
        end
        return ground:at(x, y - 1) and chance < 0.8 and VINES
    end)
    plants:put(POST, 45, 10)
    plants:put(POST, 55, 10)
    return plants
end

local function layRuins()
    local ruins = Canvas.new()
    for _, wall in ipairs(WALLS) do
        ruins:box(WALL, wall[1], wall[2], 1, wall[3])
    end
    for _, pillar in ipairs(PILLARS) do
        ruins:box(PILLAR, pillar[1], pillar[2], 1, pillar[3])
        ruins:put(CAPITAL, pillar[1], pillar[2])
    end
    return ruins
end

local lines, lastLayer, lastObject = {}, 0, 0

local function add(format, ...)
    lines[#lines + 1] = format:format(...)
end

local function addTiles(name, cells)
    lastLayer = lastLayer + 1
    add(' <layer id="%d" name="%s" width="%d" height="%d">', lastLayer, name, WIDTH, HEIGHT)
    local rows = {}
    for y = 0, HEIGHT - 1 do
        local row = {}
        for x = 0, WIDTH - 1 do
            row[x + 1] = (cells:at(x, y) or -1) + 1
        end
        rows[y + 1] = table.concat(row, ",")
    end
    add('  <data encoding="csv">\n%s\n</data>\n </layer>', table.concat(rows, ",\n"))
end

local function addObjects(name, objects)
    lastLayer = lastLayer + 1
    add(' <objectgroup id="%d" name="%s">', lastLayer, name)
    for _, object in ipairs(objects) do
        local class, x, y, width, height, properties = unpack(object)
        lastObject = lastObject + 1
        add('  <object id="%d" type="%s" x="%g" y="%g" width="%d" height="%d"%s>', lastObject,
            class, 16 * x - width / 2, 16 * y - height, width, height, properties and "" or "/")
        if properties then
            local key, value = next(properties)
            add('   <properties><property name="%s" type="%s" value="%s"/></properties>',
                key, type(value) == "number" and "float" or "string", value)
            add("  </object>")
        end
    end
    add(" </objectgroup>")
end

local MAP = [[
<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="%d" height="%d"
 tilewidth="16" tileheight="16" infinite="0" nextlayerid="%d" nextobjectid="%d">
 <tileset firstgid="1" source="forest.tsx"/>
%s
</map>
]]

return function(folder)
    local ground, fireflies = layRocks(), {}
    local plants = layPlants(ground)
    for _, plank in ipairs(PLANKS) do
        ground:box(PLANK, plank[1], plank[3], plank[2] - plank[1] + 1, 1)
    end
    for index, at in ipairs(FIREFLIES) do
        fireflies[index] = { "firefly", at[1], at[2] + 0.5, 16, 16 }
    end
    addTiles("ruins", layRuins())
    addTiles("plants", plants)
    addObjects("things", OBJECTS)
    addTiles("ground", ground)
    addTiles("water", Canvas.new():fill(WIDTH, HEIGHT, function(x, y)
        return y >= WATER and not ground:at(x, y) and (y == WATER and WAVES or DEEP)
    end))
    addObjects("fireflies", fireflies)
    addObjects("bounds", { { "", -0.5, HEIGHT, 16, 640 }, { "", WIDTH + 0.5, HEIGHT, 16, 640 } })
    assert(tecs.io.files.write(folder .. "forest.tmx",
        MAP:format(WIDTH, HEIGHT, lastLayer + 1, lastObject + 1, table.concat(lines, "\n"))))
end
