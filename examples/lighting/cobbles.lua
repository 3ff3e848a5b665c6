-- Makes a repeating image of cobblestones, with a normal map.
local images = tecs.gfx.images

local SIZE, CELLS = 256, 7

local function scatter(column, row, salt)
    return math.sin(column % CELLS * 12.9898 + row % CELLS * 78.233 + salt) * 43758.5453 % 1
end

--- How far inside its stone a pixel is, from 0 to 1, and that stone's shade.
local function stoneAt(x, y)
    x, y = x * CELLS / SIZE, y * CELLS / SIZE
    local nearest, second, shade = math.huge, math.huge, 0
    for row = math.floor(y) - 1, math.floor(y) + 1 do
        for column = math.floor(x) - 1, math.floor(x) + 1 do
            local across = column + 0.15 + 0.7 * scatter(column, row, 1) - x
            local down = row + 0.15 + 0.7 * scatter(column, row, 2) - y
            local distance = math.sqrt(across * across + down * down)
            second = math.min(second, math.max(nearest, distance))
            if distance < nearest then
                nearest, shade = distance, scatter(column, row, 3)
            end
        end
    end
    return 1 - math.exp(-7 * (second - nearest)), shade
end

local function pixel(r, g, b)
    return string.char(math.floor(255 * r), math.floor(255 * g), math.floor(255 * b), 255)
end

local function upload(name, pixels)
    return images.upload({ name = name, width = SIZE, height = SIZE, pixels = table.concat(pixels),
        filter = "linear", address = "repeat" })
end

return function()
    local colors, normals = {}, {}
    for y = 0, SIZE - 1 do
        for x = 0, SIZE - 1 do
            local height, shade = stoneAt(x, y)
            local level = (0.5 + 0.2 * shade) * (0.45 + 0.55 * height)
            local right, up = 2 * (height - stoneAt(x + 1, y)), 2 * (height - stoneAt(x, y - 1))
            local half = 0.5 / math.sqrt(right * right + up * up + 1)
            colors[#colors + 1] = pixel(level, 0.96 * level, 0.94 * level)
            normals[#normals + 1] = pixel(0.5 + right * half, 0.5 + up * half, 0.5 + half)
        end
    end
    local image = upload("cobbles", colors)
    images.setMaterialMaps(image, { normalMap = upload("cobbles.normal", normals) })
    return image
end
