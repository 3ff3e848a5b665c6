-- Paints an example's sheets: tecs run scripts/animation-art.lua -- examples/animation
local Canvas = require("canvas")
local abs, cos, floor, max, min = math.abs, math.cos, math.floor, math.max, math.min
local pi, sin = math.pi, math.sin

local folder = assert(arg[1], "give the folder to write to")
local INK, FUR, SHADE, CREAM, SOCK = 0x2A1830, 0xF0803C, 0xC2522E, 0xFFF0D8, 0x5A2E3A

--- `pose` has the heights of the hips and shoulders, and the angles of four legs and the tail.
local function paintFox(pose)
    local canvas, hips, chest = Canvas.new(), pose.hips, pose.chest
    local function leg(color, x, y, angle)
        local footX, footY = x + 7 * sin(angle), min(y + 8 * cos(angle), 29.6)
        canvas:stroke(color, x, y, 1.9, footX, footY, 1)
        canvas:stroke(SOCK, (x + 3 * footX) / 4, (y + 3 * footY) / 4, 1.1, footX, footY, 1.1)
    end
    leg(SHADE, 17, hips + 1, pose[1])
    leg(SHADE, 26, chest + 1, pose[2])
    local midX, midY = 14 - 6 * cos(pose.tail), hips - 1 - 6 * sin(pose.tail)
    local tipX, tipY = midX - 5 * cos(1.8 * pose.tail), midY - 5 * sin(1.8 * pose.tail)
    canvas:stroke(FUR, 14, hips - 1, 1.4, midX, midY, 3.1)
    canvas:stroke(CREAM, (midX + tipX) / 2, (midY + tipY) / 2, 2.4, tipX, tipY, 0.9)
    canvas:stroke(FUR, midX, midY, 3, midX, midY, 3)
    canvas:stroke(SHADE, 17, hips + 0.6, 3.5, 25, chest + 0.6, 3.8)
    canvas:stroke(FUR, 17, hips - 0.4, 3.2, 25, chest - 0.4, 3.5)
    canvas:stroke(CREAM, 28, chest - 2, 2.2, 27, chest + 1, 2.2)
    leg(FUR, 16, hips + 1, pose[3])
    leg(FUR, 24, chest + 1, pose[4])
    local head = floor(chest - 5)
    canvas:stroke(SHADE, 31, head - 2, 1.8, 31.5, head - 7, 0.6)
    canvas:stroke(FUR, 27.5, head - 2, 2, 27, head - 7.5, 0.6)
    canvas:stroke(FUR, 29.5, head, 3.9, 29.5, head, 3.9)
    canvas:stroke(CREAM, 30, head + 2.2, 1.8, 35, head + 2, 0.9)
    canvas:stroke(FUR, 31, head, 1.5, 35, head + 0.8, 0.8)
    canvas:put(INK, 36, head + 1)
    canvas:put(INK, 31, head - 1)
    canvas:put(not pose.blinks and INK or FUR, 31, head - 2)
    return canvas
end

local foxes, frames, tags = {}, {}, {}

local function addTag(name, direction, count, duration, poseAt)
    tags[#tags + 1] = ('    {"name": "%s", "from": %d, "to": %d, "direction": "%s"}'):format(
        name, #frames, #frames + count - 1, direction)
    for index = 0, count - 1 do
        foxes[#foxes + 1] = paintFox(poseAt(index / count, index))
        frames[#frames + 1] = ('  {"frame": {"x": %d, "y": 0, "w": 40, "h": 32}, "duration": %d}')
            :format(40 * #frames, duration)
    end
end

addTag("idle", "pingpong", 4, 180, function(t, index)
    return { 0.2, 0.1, -0.1, -0.1, hips = 21, chest = 21 + t, tail = 0.2 + t, blinks = index == 3 }
end)
addTag("run", "forward", 6, 70, function(t)
    local a = 2 * pi * t
    return { -sin(a + 0.7), sin(a + 0.7), -1.1 * sin(a), 1.1 * sin(a),
        hips = 20.5 + cos(a + 1), chest = 20.5 - cos(a), tail = 0.25 - 0.3 * cos(a) }
end)
addTag("pounce", "forward", 8, 80, function(t)
    local lift, tilt = 8 * max(sin(pi * (1.25 * t - 0.1)), -0.2), 2.5 * sin(2 * pi * t)
    local reach = max(lift / 8, 0)
    return { -reach, reach, -1.2 * reach, 1.3 * reach,
        hips = 21 - lift + tilt, chest = 21 - lift - tilt, tail = 0.3 - tilt / 6 }
end)
Canvas.writeStrip(folder .. "/fox.png", 40, 32, foxes, INK)

assert(tecs.io.files.write(folder .. "/fox.json", ([[
{"frames": [
%s
], "meta": {
  "image": "fox.png",
  "size": {"w": %d, "h": 32},
  "frameTags": [
%s
  ],
  "slices": [{"name": "feet", "keys": [
    {"frame": 0, "bounds": {"x": 12, "y": 28, "w": 18, "h": 4}, "pivot": {"x": 9, "y": 3}}
  ]}]
}}
]]):format(table.concat(frames, ",\n"), 40 * #frames, table.concat(tags, ",\n"))))

local coins = {}
for index = 1, 6 do
    local coin, half = Canvas.new(), max(4.6 * abs(cos(pi * (index - 1) / 6)), 1.1)
    for y = 0, 11 do
        for x = 0, 11 do
            local across, down = (x - 5.5) / half, (y - 5.5) / 4.8
            local reach = across ^ 2 + down ^ 2
            local face = across + down < -0.5 and 0xFFF6B8 or reach > 0.5 and 0xE8962E or 0xFFD24A
            coin:put(reach <= 1 and face or nil, x, y)
        end
    end
    coins[index] = coin
end
Canvas.writeStrip(folder .. "/coin.png", 12, 12, coins, INK)
