--- The kinds of asset, and calls that load one and give the value itself. Each waits.
local Assets = require("tecs.assets.loader")

---@class tecs.assets
local assets = {
    bytes = "bytes", document = "document", font = "font", image = "image", sound = "sound",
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

--- Raises unless a plugin has added the kind "model".
---@type fun(path: string): any, string?
assets.loadGLTF = loaderOf("model")

return assets
