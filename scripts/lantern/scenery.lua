-- The skies, the ridges behind the level, and a soft dot for glows.
local Canvas, noise, writePng = require("canvas"), require("lantern.noise"), require("png")
local abs, floor, max, min, pi, sin = math.abs, math.floor, math.max, math.min, math.pi, math.sin

local WIDTH, HEIGHT = 432, 240

local function mix(from, to, amount)
    local r0, g0, b0 = Canvas.channels(from)
    local r1, g1, b1 = Canvas.channels(to)
    return r0 + (r1 - r0) * amount, g0 + (g1 - g0) * amount, b0 + (b1 - b0) * amount
end

local function paintSky(path, sky)
    writePng(path, WIDTH, HEIGHT, function(x, y)
        local down = min(floor(y / 5 + (x + y) % 2 / 2) / 34, 1)
        local r, g, b = mix(sky.top, sky.horizon, down ^ 1.5)
        local reach = math.sqrt((x - sky.x) ^ 2 + (y - sky.y) ^ 2)
        if reach < 17 then
            local crater = sky.stars and sin(x * 0.45) * sin(y * 0.37 + 1) > 0.55 and 0.08 or 0
            local red, green, blue = mix(sky.disc, sky.top, crater)
            return red, green, blue, 1
        end
        local light = floor(9 * math.exp((17 - reach) / 22)) * 0.022
        if sky.stars and noise(floor(x), floor(y)) > 0.996 then
            light = light + (1 - down) * noise(floor(y), floor(x)) * 0.8
        end
        return r + light, g + light, b + light, 1
    end)
end

--- A ridge that repeats across, with `count` pines on it, fading into mist below.
local function paintRidge(path, ridge)
    local function crest(x)
        local turn = 2 * pi * x / WIDTH + ridge.level
        return ridge.level - ridge.relief * (1 - 1.6 * abs(sin(turn)) + 0.4 * sin(5 * turn + 1)
            + 0.12 * sin(13 * turn))
    end
    local pines = Canvas.new()
    for index = 1, ridge.count do
        local x = floor((index + noise(index, 3)) * WIDTH / ridge.count)
        local height = ridge.height * (0.55 + 0.45 * noise(index, ridge.level))
        for down = 0, height + 8 do
            local half = floor(down * 0.17 + down % 7 * min(down / 40, 0.55))
            for across = -half, half do
                pines:put(1, (x + across) % WIDTH, crest(x) - height + down)
            end
        end
    end
    writePng(path, WIDTH, HEIGHT + 80, function(x, y)
        local mist = min(max(floor((y - ridge.level + 10) / 5) / 14, 0), 1)
        local r, g, b = mix(ridge.color, ridge.mist, mist)
        return r, g, b, (y > crest(x) or pines:at(floor(x), floor(y))) and 1 or 0
    end)
end

return function(folder)
    paintSky(folder .. "night.png",
        { top = 0x0A0C26, horizon = 0x3A4684, disc = 0xB4C0DC, x = 338, y = 52, stars = true })
    paintSky(folder .. "dawn.png",
        { top = 0x4A62B0, horizon = 0xFFB478, disc = 0xFFF4C8, x = 338, y = 84 })
    paintRidge(folder .. "peaks.png",
        { level = 122, relief = 26, count = 0, color = 0x242C60, mist = 0x384880 })
    paintRidge(folder .. "woods.png",
        { level = 168, relief = 9, count = 46, height = 36, color = 0x1A244C, mist = 0x28406C })
    paintRidge(folder .. "pines.png",
        { level = 214, relief = 7, count = 17, height = 92, color = 0x101A36, mist = 0x162A48 })
    writePng(folder .. "glow.png", 32, 32, function(x, y)
        return 1, 1, 1, max(1 - math.sqrt((x - 16) ^ 2 + (y - 16) ^ 2) / 16, 0) ^ 2
    end)
end
