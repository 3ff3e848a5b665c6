-- A grid of 0xRRGGBB colours, for the scripts that paint pixel art.
local writePng = require("png")
local floor = math.floor

local STRIDE = 4096

local Canvas = {}
Canvas.__index = Canvas

function Canvas.new()
    return setmetatable({}, Canvas)
end

function Canvas:at(x, y)
    return self[y * STRIDE + x]
end

function Canvas:put(color, x, y)
    self[floor(y) * STRIDE + floor(x)] = color
end

--- `paint(x, y)` gives each pixel's colour, or nothing to leave it.
function Canvas:fill(width, height, paint)
    for y = 0, height - 1 do
        for x = 0, width - 1 do
            self:put(paint(x, y) or self:at(x, y), x, y)
        end
    end
    return self
end

function Canvas:box(color, left, top, width, height)
    for y = top, top + height - 1 do
        for x = left, left + width - 1 do
            self:put(color, x, y)
        end
    end
end

function Canvas:disc(color, centerX, centerY, radius)
    for y = floor(centerY - radius), floor(centerY + radius) do
        for x = floor(centerX - radius), floor(centerX + radius) do
            if (x + 0.5 - centerX) ^ 2 + (y + 0.5 - centerY) ^ 2 <= radius ^ 2 then
                self:put(color, x, y)
            end
        end
    end
end

--- A stroke whose radius goes from `from` at the first end to `to` at the other.
function Canvas:stroke(color, x0, y0, from, x1, y1, to)
    local steps = math.max(16, floor(math.abs(x1 - x0) + math.abs(y1 - y0)))
    for step = 0, steps do
        local t = step / steps
        self:disc(color, x0 + (x1 - x0) * t, y0 + (y1 - y0) * t, from + (to - from) * t)
    end
end

function Canvas:outlined(x, y, ink)
    local beside = self:at(x - 1, y) or self:at(x + 1, y) or self:at(x, y - 1) or self:at(x, y + 1)
    return self:at(x, y) or beside and ink
end

function Canvas.channels(color)
    return floor(color / 65536) / 255, floor(color / 256) % 256 / 255, color % 256 / 255
end

--- Writes canvases side by side, with an outline if `ink` is given.
function Canvas.writeStrip(path, width, height, canvases, ink)
    writePng(path, width * #canvases, height, function(pixelX, pixelY)
        local x = floor(pixelX)
        local color = canvases[floor(x / width) + 1]:outlined(x % width, floor(pixelY), ink)
        local red, green, blue = Canvas.channels(color or 0)
        return red, green, blue, color and 1 or 0
    end)
end

return Canvas
