-- Builds GLB files, for the script that shapes the examples' models. Indices count from 0.
local ffi = require("ffi")

local COMPONENT_TYPES = { uint8_t = 5121, uint16_t = 5123, float = 5126 }
local WIDTHS = { SCALAR = 1, VEC2 = 2, VEC3 = 3, VEC4 = 4, MAT4 = 16 }

local Glb = {}
Glb.__index = Glb

function Glb.new()
    return setmetatable({ json = { asset = { version = "2.0" } }, parts = {}, size = 0 }, Glb)
end

function Glb:add(list, item)
    self.json[list] = self.json[list] or {}
    table.insert(self.json[list], item)
    return #self.json[list] - 1
end

function Glb:view(bytes)
    local view = { buffer = 0, byteOffset = self.size, byteLength = #bytes }
    table.insert(self.parts, bytes .. ("\0"):rep(-#bytes % 4))
    self.size = self.size + #self.parts[#self.parts]
    return self:add("bufferViews", view)
end

--- `elements` is a list of lists of numbers.
function Glb:accessor(shape, elements, component)
    component = component or "float"
    local width, least, most = WIDTHS[shape], {}, {}
    local numbers = ffi.new(component .. "[?]", #elements * width)
    for index, element in ipairs(elements) do
        for axis = 1, width do
            local place = (index - 1) * width + axis - 1
            numbers[place] = element[axis]
            least[axis] = math.min(least[axis] or math.huge, numbers[place])
            most[axis] = math.max(most[axis] or -math.huge, numbers[place])
        end
    end
    return self:add("accessors", {
        bufferView = self:view(ffi.string(numbers, ffi.sizeof(numbers))),
        type = shape, componentType = COMPONENT_TYPES[component], count = #elements,
        min = least, max = most,
    })
end

local function normalOf(shape, u, v)
    local step = 1e-3
    v = math.min(math.max(v, 2 * step), 1 - 2 * step)
    local east, west, north, south = shape(u + step, v), shape(u - step, v), shape(u, v + step),
        shape(u, v - step)
    local across, along = {}, {}
    for axis = 1, 3 do
        across[axis], along[axis] = east[axis] - west[axis], north[axis] - south[axis]
    end
    local x = across[2] * along[3] - across[3] * along[2]
    local y = across[3] * along[1] - across[1] * along[3]
    local z = across[1] * along[2] - across[2] * along[1]
    local length = math.sqrt(x * x + y * y + z * z)
    return { x / length, y / length, z / length }
end

local function addGrid(points, indices, columns, rows, shape)
    for row = 0, rows do
        for column = 0, columns do
            local point, here = shape(column / columns, row / rows), #points
            point.normal = normalOf(shape, column / columns, row / rows)
            table.insert(points, point)
            if row < rows and column < columns then
                for _, step in ipairs({ 0, 1, columns + 2, 0, columns + 2, columns + 1 }) do
                    table.insert(indices, { here + step })
                end
            end
        end
    end
end

--- A grid of quads for each shape. `shape(u, v)` gives a position, and perhaps `uv`, `color`,
--- `joints`, `weights` and a morph target's `move`. From the front, u runs to the right and v up.
function Glb:surface(columns, rows, material, ...)
    local points, indices = {}, {}
    for _, shape in ipairs({ ... }) do
        addGrid(points, indices, columns, rows, shape)
    end
    local function stream(key, type, component)
        local elements = {}
        for index, point in ipairs(points) do
            elements[index] = point[key]
        end
        return elements[1] and self:accessor(type, elements, component)
    end
    return {
        material = material,
        indices = self:accessor("SCALAR", indices, "uint16_t"),
        attributes = {
            POSITION = self:accessor("VEC3", points), NORMAL = stream("normal", "VEC3"),
            TEXCOORD_0 = stream("uv", "VEC2"), COLOR_0 = stream("color", "VEC3"),
            JOINTS_0 = stream("joints", "VEC4", "uint8_t"), WEIGHTS_0 = stream("weights", "VEC4"),
        },
        targets = points[1].move and { { POSITION = stream("move", "VEC3") } },
    }
end

function Glb:material(name, color, metallic, roughness, texture)
    return self:add("materials", { name = name, pbrMetallicRoughness = {
        baseColorFactor = color, metallicFactor = metallic, roughnessFactor = roughness,
        baseColorTexture = texture and { index = texture },
    } })
end

local function words(...)
    return ffi.string(ffi.new("uint32_t[?]", select("#", ...), { ... }), 4 * select("#", ...))
end

function Glb:write(path, roots)
    self:add("buffers", { byteLength = self.size })
    self.json.scene = self:add("scenes", { nodes = roots })
    local json = tecs.data.json.encode(self.json)
    json = json .. (" "):rep(-#json % 4)
    local file = assert(io.open(path, "wb"))
    file:write("glTF", words(2, 28 + #json + self.size, #json), "JSON", json, words(self.size),
        "BIN\0", table.concat(self.parts))
    assert(file:close())
end

return Glb
