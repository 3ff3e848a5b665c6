--- The kinds of asset, and calls that load one and give the value itself. Each waits.
local Assets = require("tecs.assets.loader")
local check = require("tecs.internal.check")

---@class tecs.ModelMaterial What may be changed until the model is registered.
---@field name string?
---@field model integer Such as `tecs.gfx.MATERIAL_LAMBERT`.
---@field metallic number
---@field roughness number

---@class tecs.ModelData A glTF model as it was read.
---@field name string Its path from the asset root.
---@field materials tecs.ModelMaterial[] In the file's order.
---@field primitiveCount integer
---@field vertexCount integer
---@field triangleCount integer
---@field needs table<string, boolean> The lanes that it needs, and `bc3`.
---@field warnings string[] What was skipped, and where.

---@class tecs.assets
local assets = {
    bytes = "bytes", document = "document", font = "font", image = "image", sound = "sound",
    shader = "shader", model = "model", texture = "texture",
}

--- In place of an application's assets: those that are current on this thread.
---@type any
local CURRENT = nil

---@param kind string
---@return fun(path: string): any, string?
local function loaderOf(kind)
    return function(path)
        local asset, reason = Assets.request(CURRENT, kind, path)
        if not asset then
            return nil, reason
        end
        local value = asset:value()
        asset:release()
        return value
    end
end

--- Decodes a PNG or JPEG file to what `tecs.gfx.images.upload` takes, named after its path.
---@type fun(path: string): tecs.ImageUpload?, string?
assets.loadImage = loaderOf("image")

--- The bytes of a file, whatever they are.
---@type fun(path: string): string?, string?
assets.loadString = loaderOf("bytes")

--- Reads a BC3 or RGBA8 KTX2 file as what `meshes:registerTexture` takes, named after its path.
---@type fun(path: string): table?, string?
assets.loadKTX2 = loaderOf("texture")

local loadModel = loaderOf("model")

--- Decodes a glTF 2.0 or GLB file for `meshes:registerModel`. Raises if it is missing or invalid.
---@param path string
---@return tecs.ModelData
function assets.loadGLTF(path)
    local data, reason = loadModel(path)
    if not data then
        check.fail("%s", reason)
    end
    return data
end

--- Checks geometry, for `meshes:registerMesh`.
---@param options tecs.MeshOptions
---@return tecs.MeshData
function assets.newMesh(options)
    return require("tecs.gfx.meshes").newMesh(options)
end

return assets
