--- A small glTF that has a little of everything: a textured, skinned, morphed and animated quad.
local ffi = require("ffi")

local FLOAT, BYTE, SHORT = 5126, 5121, 5123
local cTypes = { [FLOAT] = "float[?]", [BYTE] = "uint8_t[?]", [SHORT] = "uint16_t[?]" }
local widths = { SCALAR = 1, VEC2 = 2, VEC3 = 3, VEC4 = 4, MAT4 = 16 }

local function dataUri(kind, bytes)
    return ("data:%s;base64,%s"):format(kind, tecs.data.base64.encode(bytes))
end

local bytes, views, accessors = "", {}, {}

local function accessor(componentType, shape, numbers, more)
    local array = ffi.new(cTypes[componentType], #numbers, numbers)
    table.insert(views, { buffer = 0, byteOffset = #bytes, byteLength = ffi.sizeof(array) })
    bytes = bytes .. ffi.string(array, ffi.sizeof(array))
    local added = more or {}
    added.bufferView, added.componentType = #views - 1, componentType
    added.type, added.count = shape, #numbers / widths[shape]
    table.insert(accessors, added)
    return #accessors - 1
end

local corners = { 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0 }
local identity = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }
local indices = accessor(SHORT, "SCALAR", { 0, 1, 2, 3 })
local positions = accessor(FLOAT, "VEC3", corners, { min = { 0, 0, 0 }, max = { 1, 1, 0 } })
local sparse = {
    count = 2,
    indices = { bufferView = indices, componentType = SHORT },
    values = { bufferView = positions },
}
local primitive = {
    mode = 5,
    indices = indices,
    material = 0,
    attributes = {
        POSITION = positions,
        TEXCOORD_0 = accessor(FLOAT, "VEC2", { 0, 0, 1, 0, 0, 1, 1, 1 }),
        COLOR_0 = accessor(BYTE, "VEC4", identity, { normalized = true }),
        JOINTS_0 = accessor(BYTE, "VEC4", identity),
        WEIGHTS_0 = accessor(FLOAT, "VEC4", identity),
    },
    targets = { { POSITION = accessor(FLOAT, "VEC3", corners, { sparse = sparse }) } },
}
local times = accessor(FLOAT, "SCALAR", { 0, 1 }, { min = { 0 }, max = { 1 } })
local clip = {
    samplers = {
        { input = times, output = accessor(FLOAT, "VEC4", { 0, 0, 0, 1, 0, 1, 0, 0 }) },
        { input = times, output = times, interpolation = "STEP" },
    },
    channels = {
        { sampler = 0, target = { node = 2, path = "rotation" } },
        { sampler = 1, target = { node = 0, path = "weights" } },
    },
}

return function(png)
    local transform = { KHR_texture_transform = { offset = { 0, 1 }, rotation = 1 } }
    return tecs.data.json.encode({
        asset = { version = "2.0" },
        scenes = { { nodes = { 0, 1 } } },
        nodes = {
            { mesh = 0, skin = 0 }, { children = { 2 }, matrix = identity },
                { scale = { 1, 2, 1 } },
        },
        meshes = { { primitives = { primitive }, weights = { 0.5 } } },
        skins = { { joints = { 1, 2 } } },
        animations = { clip },
        materials = { {
            alphaMode = "MASK",
            normalTexture = { index = 0 },
            pbrMetallicRoughness = { baseColorTexture = { index = 0, extensions = transform } },
        } },
        textures = { { source = 0, sampler = 0 } },
        samplers = { { wrapS = 33071 } },
        images = { { uri = dataUri("image/png", png) } },
        accessors = accessors,
        bufferViews = views,
        buffers = { { byteLength = #bytes, uri = dataUri("application/octet-stream", bytes) } },
    })
end
