-- The hero and the props.
local Canvas, noise = require("canvas"), require("lantern.noise")
local abs, cos, floor, pi, sin = math.abs, math.cos, math.floor, math.pi, math.sin

local INK, CLOAK, FOLD, SKIN, BOOT = 0x1C1428, 0xE8483C, 0xA82C3C, 0xFFE2C0, 0x54384A
local WOOD, GRAIN, PALE = 0xB07A48, 0x7A4C34, 0xD8A868
local STONE, SHADE, EDGE, BRASS, GLOW = 0x8C90A8, 0x5E607C, 0xB8BCD0, 0xC89040, 0xFFF2B0

local function paintHero(pose)
    local canvas, y = Canvas.new(), pose.bob
    for _, angle in ipairs({ -pose.stride, pose.stride }) do
        local footX, footY = 11.5 + 4.5 * sin(angle), 17.5 + 4.6 * cos(angle)
        canvas:stroke(BOOT, 11.5 + angle, 17 + y, 1.2, footX, footY, 1.1)
        canvas:put(BOOT, footX + 1, footY)
    end
    canvas:stroke(FOLD, 11, 12 + y, 2.5, 9 - pose.wind, 16 + y - pose.lift, 2.4)
    canvas:stroke(CLOAK, 11.5, 12 + y, 2.6, 11.5, 15.3 + y, 3.5)
    canvas:stroke(FOLD, 9, 6 + y, 2.4, 5 - pose.wind, 7.5 + y - pose.lift, 0.8)
    canvas:disc(CLOAK, 11.5, 7.5 + y, 4.8)
    canvas:disc(FOLD, 13.2, 8.3 + y, 3.4)
    canvas:disc(SKIN, 13.6, 8.7 + y, 2.8)
    canvas:box(INK, 13, pose.blinks and 9 + y or 8 + y, 1, pose.blinks and 1 or 2)
    canvas:box(INK, 15, pose.blinks and 9 + y or 8 + y, 1, pose.blinks and 1 or 2)
    canvas:box(0xFFD060, 9, 12 + y, 6, 1)
    canvas:stroke(FOLD, 13, 14.5 + y, 1.1, 18, 13 + y, 0.9)
    local x = 18 + pose.swing
    canvas:box(BRASS, x + 1, 13 + y, 1, 1)
    canvas:box(BRASS, x, 14 + y, 3, 5)
    canvas:box(GLOW, x, 15 + y, 3, 3)
    return canvas
end

--- Four frames at rest, six of running, one rising and one falling.
local function heroFrames()
    local frames = {}
    for index = 1, 4 do
        frames[index] = paintHero({ bob = index > 2 and 1 or 0, stride = 0.35, wind = 0,
            lift = index % 2 * 0.6, swing = 0, blinks = index == 4 })
    end
    for index = 0, 5 do
        local angle = pi * index / 6
        frames[5 + index] = paintHero({ bob = floor(0.5 - sin(angle) * 1.2), stride = sin(angle),
            wind = 2, lift = 1.5 + cos(2 * angle), swing = index < 3 and 0 or -1 })
    end
    frames[11] = paintHero({ bob = -1, stride = 0.9, wind = 0.5, lift = -1.5, swing = -1 })
    frames[12] = paintHero({ bob = -1, stride = 0.5, wind = 1.5, lift = 4.5, swing = 1 })
    return frames
end

local function paintCrate()
    return Canvas.new():fill(22, 22, function(x, y)
        local edge = math.min(x, y, 21 - x, 21 - y)
        if edge == 0 then
            return INK
        elseif edge < 3 or abs(x - y) < 2 or abs(x + y - 21) < 2 then
            return (y == 1 or x == 1) and PALE or WOOD
        end
        return x % 4 == 0 and 0x54342C or GRAIN
    end)
end

local function paintPlank(width)
    return Canvas.new():fill(width, 6, function(x, y)
        local isNail = y == 2 and (x == 1 or x == width - 2)
        return isNail and INK or y == 0 and PALE or y > 3 and GRAIN or WOOD
    end)
end

--- A bowl on a pillar, `scale` times the size of 20 by 28.
local function paintBeacon(scale)
    return Canvas.new():fill(20 * scale, 28 * scale, function(x, y)
        local across, down = (x + 0.5) / scale - 10, (y + 0.5) / scale
        local half = down < 8 and 9.6 - 0.14 * (down - 2) ^ 2 or down < 10 and 4.5
            or down < 23 and 3 or down < 25 and 5 or 7
        if down < 2 or abs(across) > half then
            return nil
        elseif down < 8 then
            return down < 3.2 and 0xF0C870 or across > half - 3 and GRAIN or BRASS
        end
        local isShaded = across > half - 2 or y % 6 == 4 or noise(x, y) < 0.06
        return isShaded and SHADE or across < 1 - half and EDGE or STONE
    end)
end

local function paintMushroom()
    local canvas = Canvas.new()
    canvas:stroke(SKIN, 12, 8, 2.2, 12, 15, 3)
    canvas:fill(24, 10, function(x, y)
        return ((x - 11.5) / 11) ^ 2 + ((y - 9) / 8.2) ^ 2 < 1 and (y > 7 and 0x9038A0 or 0xE060C8)
    end)
    for _, spot in ipairs({ { 7, 6, 1.5 }, { 12, 3.5, 1.5 }, { 17, 6, 1.8 } }) do
        canvas:disc(0xFFE0F8, unpack(spot))
    end
    return canvas
end

return function(folder)
    Canvas.writeStrip(folder .. "hero.png", 24, 24, heroFrames(), INK)
    Canvas.writeStrip(folder .. "crate.png", 22, 22, { paintCrate() })
    Canvas.writeStrip(folder .. "plank.png", 15, 6, { paintPlank(15) })
    local plank = paintPlank(16)
    Canvas.writeStrip(folder .. "ferry.png", 16, 6, { plank, plank, plank })
    Canvas.writeStrip(folder .. "beacon.png", 20, 28, { paintBeacon(1) })
    Canvas.writeStrip(folder .. "great-beacon.png", 40, 56, { paintBeacon(2) })
    Canvas.writeStrip(folder .. "mushroom.png", 24, 16, { paintMushroom() }, INK)
end
