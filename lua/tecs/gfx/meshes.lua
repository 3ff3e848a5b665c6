--- 3D content: the object `app.meshes`, and the components of meshes and their lights.
local ffi = require("ffi")
local check = require("tecs.internal.check")
local kinds = require("tecs.ecs.kinds")
local native = require("tecs.internal.meshes")
local resources = require("tecs.internal.mesh_resources")
local space = require("tecs.gfx.space")

---@alias tecs.Numbers number[]|ffi.cdata* An FFI array is of `float`, or for indices `uint32_t`.
---@alias tecs.MeshShape "cube"|"sphere"|"plane"|"cylinder"|"cone"|"torus"
---@alias tecs.TextureWrap "repeat"|"clamp"|"mirror"

---@class tecs.MeshesOptions A lane takes `true` or a table of its settings.
---@field capacity? integer Instances. Each capacity is only a starting size.
---@field maxInstances? integer Any more are dropped.
---@field vertexCapacity? integer
---@field indexCapacity? integer
---@field materialCapacity? integer
---@field mipmaps? boolean
---@field textureFormat? integer `TEXTURE_BC3` allows such textures.
---@field transparency? boolean
---@field doubleSided? boolean
---@field vertexColors? boolean
---@field skinning? boolean|{jointCapacity?: integer}
---@field morphing? boolean|{vertexCapacity?: integer, weightCapacity?: integer}
---@field lights? boolean|{capacity?: integer, shadows?: boolean|table<string, number>}
---@field shadows? boolean|table<string, number>
---@field fog? boolean|table<string, number>
---@field probe? boolean|table<string, number[]|number>
---@field environment? boolean|table<string, number>
---@field ssao? boolean|table<string, number>

---@class tecs.MeshOptions
---@field name string
---@field vertices tecs.Numbers Twelve each: position 3, normal 3, tangent 4, UV 2.
---@field indices tecs.Numbers From 0, anticlockwise.
---@field colors? tecs.Numbers Linear RGBA for each vertex.
---@field joints? tecs.Numbers Four for each vertex, from 0.
---@field weights? tecs.Numbers Of those joints.
---@field morphTargets? table<"positions"|"normals"|"tangents", tecs.Numbers>[]
---@field morphWeights? tecs.Numbers Used without a `MeshMorph`.

---@class tecs.MeshData Geometry that is checked and waits to be registered.

---@class tecs.TextureOptions
---@field name? string A repeated name gives the first.
---@field width? integer
---@field height? integer
---@field pixels? string|ffi.cdata*
---@field format? integer
---@field levelCount? integer Of BC3.
---@field wrapU? tecs.TextureWrap
---@field wrapV? tecs.TextureWrap
---@field filter? "linear"|"nearest"

---@alias tecs.MeshResource {id: integer}
---@alias tecs.Bounds3D {centerX: number, centerY: number, centerZ: number, radius: number}

---@class tecs.Meshes
---@field camera tecs.Camera3D Of the default view. Assigning a camera copies it.
---@field shadow? table<string, number> Live settings, like the next four. Nil without the lane.
---@field fog? table<string, number>
---@field probe? table<string, any>
---@field environment? table<string, number>
---@field ssao? table<string, number>
---@field meshCount integer
---@field vertexCount integer
---@field indexCount integer
---@field materialCount integer
---@field textureCount integer
---@field jointCount integer
---@field lightCount integer As of the latest frame.
local Meshes = {}

---@class tecs.gfx.meshes
local module = {
    --- `Mesh(id or name)`. It brings the rest of what is needed to draw.
    ---@type tecs.ComponentType
    Mesh = native.Mesh,
    --- `Bounds3D(centerX = 0, centerY = 0, centerZ = 0, radius = 1)`, which it is culled by.
    ---@type tecs.ComponentType
    Bounds3D = native.Bounds3D,
    --- `MeshMaterial(id or name)`. Id 0 is neutral.
    ---@type tecs.ComponentType
    MeshMaterial = native.MeshMaterial,
    ---@type tecs.ComponentType
    MeshSkin = native.MeshSkin,
    ---@type tecs.ComponentType
    MeshMorph = native.MeshMorph,
    --- A tag, which `Mesh` brings.
    ---@type tecs.ComponentType
    Renderable3D = native.Renderable3D,
    --- `PointLight3D(radius = 10, r = 1, g = 1, b = 1, intensity = 1, flags = 0)`.
    ---@type tecs.ComponentType
    PointLight3D = native.PointLight3D,
    --- `SpotLight3D(radius, innerAngle, outerAngle, r, g, b, intensity, flags)`. It shines down -Z.
    ---@type tecs.ComponentType
    SpotLight3D = native.SpotLight3D,

    LIGHT_CASTS_SHADOWS = 1,
    MATERIAL_METALLIC_ROUGHNESS = 0,
    MATERIAL_UNLIT = 1,
    MATERIAL_LAMBERT = 2,
    ALPHA_OPAQUE = 0,
    ALPHA_MASK = 1,
    ALPHA_BLEND = 2,
    TEXTURE_RGBA8 = 0,
    TEXTURE_BC3 = 1,
}

local FACES = { "positiveX", "negativeX", "positiveY", "negativeY", "positiveZ", "negativeZ" }
local LANES = { "shadow", "fog", "probe", "environment", "ssao" }
local FIXED = { scale = true, size = true }
local CHANNELS = { "r", "g", "b" }

--- What the items of an FFI array must be in each stream, as LuaJIT spells it.
local ITEMS = {
    vertices = "float", indices = "unsigned int", colors = "float", joints = "unsigned int",
    weights = "float", morphWeights = "float", positions = "float", normals = "float",
    tangents = "float", matrices = "float",
}

--- C takes an FFI array as a string of its bytes, and so cannot tell what type they had.
---@param value any
---@param stream any
---@return any
local function bytesOf(value, stream)
    if type(value) ~= "cdata" then
        return value
    end
    local item = tostring(ffi.typeof(value)):match("^ctype<([^%[]-) ?%[.*%]>$")
    if not item then
        check.refuse(value, "FFI data", "an array, whose size is known")
    end
    -- A struct is the game's own layout, such as of a vertex.
    local wanted = ITEMS[stream]
    item = item:gsub("^const ", ""):gsub("^int$", "unsigned int")
    if wanted and item ~= wanted and not item:find("^struct") then
        check.fail("%s must be an FFI array of %s, got %s", stream, wanted,
            tostring(ffi.typeof(value)))
    end
    return ffi.string(value, ffi.sizeof(value))
end

--- The fields of both tables, the second's on top.
---@param what string
---@param first any
---@param second? table
---@return table
local function flatten(what, first, second)
    local flat = {}
    check.table(first, what)
    for _, source in ipairs({ first, second }) do
        check.table(source, what)
        for key, value in pairs(source) do
            flat[key] = bytesOf(value, key)
        end
    end
    return flat
end

local later = check.later
local meshChecks = {
    name = later, vertices = later, indices = later, colors = later, joints = later,
    weights = later, morphTargets = check.list, morphWeights = later,
}
local targetChecks = { positions = later, normals = later, tangents = later }

--- This is `tecs.assets.newMesh`.
---@param options tecs.MeshOptions
---@return tecs.MeshData
function module.newMesh(options)
    check.options(options, "newMesh", meshChecks)
    local flat = flatten("newMesh", options)
    flat.morphTargets = {}
    for index, target in ipairs(options.morphTargets or {}) do
        check.options(target, "newMesh: morph target " .. index, targetChecks)
        flat.morphTargets[index] = flatten("newMesh", target)
    end
    return resources.newMesh(flat)
end

local function partsOf(id, bounds)
    return module.Mesh(id), module.Bounds3D(bounds)
end

--- Consumes the mesh. A repeated name gives the first.
---@param mesh tecs.MeshData
---@return tecs.MeshResource mesh
---@return tecs.Bounds3D bounds
function Meshes:registerMesh(mesh)
    return partsOf(resources.registerMesh(self, mesh))
end

--- Raises unless it is registered.
---@param name string
---@return tecs.MeshResource mesh
---@return tecs.Bounds3D bounds
function Meshes:mesh(name)
    return partsOf(resources.mesh(self, name))
end

--- A ready-made mesh that fits the cube from -0.5 to 0.5.
---@param name tecs.MeshShape
---@return tecs.MeshResource mesh
---@return tecs.Bounds3D bounds
function Meshes:shape(name)
    return partsOf(resources.shape(self, name))
end

--- A failed load that is passed straight on brings its reason as the next argument.
---@param image any
---@param reason any
local function refuseFailedLoad(image, reason)
    if image == nil and type(reason) == "string" then
        check.fail("registerTexture: %s", reason)
    end
end

---@param image tecs.TextureOptions|tecs.ImageUpload Such as `tecs.assets.loadImage` gives.
---@param options? tecs.TextureOptions Laid over the image's own fields.
---@return integer texture
function Meshes:registerTexture(image, options)
    refuseFailedLoad(image, options)
    return resources.registerTexture(self, flatten("registerTexture: the image", image, options))
end

--- A repeated name gives the first.
---@param options table<string, any>
---@return tecs.MeshResource material
function Meshes:registerMaterial(options)
    return module.MeshMaterial(resources.registerMaterial(self, options))
end

--- Raises unless it is registered.
---@param name string
---@return tecs.MeshResource material
function Meshes:material(name)
    return module.MeshMaterial(resources.material(self, name))
end

--- Takes six images of the lane's `size`, by name (`positiveX` and so on) or in that order.
---@param faces table
function Meshes:registerEnvironment(faces)
    check.table(faces, "registerEnvironment: the faces")
    local images = {}
    for index, name in ipairs(FACES) do
        images[index] = flatten("registerEnvironment: " .. name, faces[name] or faces[index])
    end
    resources.registerEnvironment(self, unpack(images))
end

---@param name string
---@param matrices tecs.Numbers Sixteen for each joint, column by column.
---@return tecs.MeshResource skin
function Meshes:registerSkin(name, matrices)
    check.name(name, "registerSkin: the name")
    return module.MeshSkin(resources.setSkin(self, name, bytesOf(matrices, "matrices")))
end

---@param name string
---@param weights tecs.Numbers
---@return tecs.MeshResource morph
function Meshes:registerMorph(name, weights)
    check.name(name, "registerMorph: the name")
    return module.MeshMorph(resources.setMorph(self, name, bytesOf(weights, "weights")))
end

local function idOf(value, Type, what)
    if kinds.of(value) ~= kinds.byType[Type] or rawequal(value, Type) then
        check.refuse(value, what, "what registering it gave")
    end
    return value.id
end

---@param skin tecs.MeshResource
---@param matrices tecs.Numbers As many as it was registered with.
function Meshes:updateSkin(skin, matrices)
    local id = idOf(skin, module.MeshSkin, "updateSkin: the skin")
    resources.setSkin(self, id, bytesOf(matrices, "matrices"))
end

---@param morph tecs.MeshResource
---@param weights tecs.Numbers As many as it was registered with.
function Meshes:updateMorph(morph, weights)
    local id = idOf(morph, module.MeshMorph, "updateMorph: the morph")
    resources.setMorph(self, id, bytesOf(weights, "weights"))
end

---@param data any What `tecs.assets.loadGLTF` gave.
---@param name? string
---@return tecs.Model3D
function Meshes:registerModel(data, name)
    return require("tecs.gfx.models").register(self, data, name)
end

--- A table whose fields are read from C and written to it, and so checked as they are set.
---@param exchange fun(changes?: table): table
---@return table
local function liveTable(exchange)
    return setmetatable({}, {
        read = exchange,
        __index = function(_, key)
            local value = exchange()[CHANNELS[key] or key]
            return type(value) ~= "table" and value or value and liveTable(function(changes)
                return exchange({ [key] = changes })[key]
            end)
        end,
        __newindex = function(_, key, value)
            if FIXED[key] and exchange()[key] then
                check.fail("%s is fixed when the application is made", key)
            end
            -- Another live table has no fields of its own to copy.
            local source = type(value) == "table" and getmetatable(value)
            if source and source.read then
                value = source.read()
            end
            exchange({ [CHANNELS[key] or key] = value })
        end,
    })
end

local known = setmetatable({}, { __mode = "k" })

--- Nil unless the world's application has the option `meshes`.
---@param world tecs.World
---@return tecs.Meshes?
function module.of(world)
    if known[world] then
        return known[world]
    end
    local meshes, camera = native.of(world)
    if not meshes then
        return nil
    end
    local parts = { camera = space.borrowCamera(camera) }
    for _, lane in ipairs(LANES) do
        parts[lane] = native.settings(meshes, lane) and liveTable(function(changes)
            return native.settings(meshes, lane, changes)
        end)
    end
    known[world] = setmetatable(meshes, {
        __index = function(_, key)
            return Meshes[key] or parts[key] or native.counts(meshes)[key]
        end,
        __newindex = function(_, key, value)
            if key ~= "camera" then
                check.fail("meshes.%s cannot be assigned", tostring(key))
            end
            space.copyCamera(parts.camera, value)
        end,
    })
    return meshes
end

return module
