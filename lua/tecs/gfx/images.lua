--- The images that sprites draw. A name keeps its id for good.
local ffi = require("ffi")
local native = require("tecs.internal.images")

---@alias tecs.ImageState "unknown"|"pending"|"resident"|"failed"|"released"

---@class tecs.ImageSampling
---@field name? string The image's name, unless an argument gives it.
---@field filter? "nearest"|"linear"
---@field address? "clamp"|"repeat"|"mirror" What shows where a region goes beyond 0..1.

---@class tecs.ImageUpload: tecs.ImageSampling
---@field name string
---@field width integer
---@field height integer
---@field pixels string|ffi.cdata* RGBA8 with straight alpha, top row first. Not a pointer.

---@class tecs.gfx.images
local images = {}

--- Only an array knows how many bytes may be read from it.
---@param value any
---@return boolean
local function isArray(value)
    return type(value) == "cdata"
        and tostring(value):find("^cdata<[^(]*%]>") ~= nil
        and ffi.sizeof(value) ~= nil
end

--- Gives the name a copy of these pixels, in place of any it had.
---@param image tecs.ImageUpload
---@return integer id
function images.upload(image)
    local pixels = type(image) == "table" and image.pixels or nil
    if isArray(pixels) then
        pixels = ffi.string(pixels, ffi.sizeof(pixels --[[@as ffi.cdata*]]))
    end
    return native.upload(image, pixels)
end

--- Waits while a PNG or JPEG asset is decoded, even if it is resident, or raises. `name` defaults
--- to the path.
---@type fun(path: string, name?: string, sampling?: tecs.ImageSampling): integer
images.load = native.load

--- The same without the wait. An image with no pixels is pending until it is resident or failed.
---@type fun(path: string, name?: string, sampling?: tecs.ImageSampling): integer
images.startLoad = native.startLoad

--- The name's id, reserved now if it has none.
---@type fun(name: string): integer
images.id = native.id

--- Frees the name's pixels. False and the reason if it has none.
---@type fun(name: string): boolean, string?
images.release = native.release

---@type fun(id: integer): tecs.ImageState
images.stateOf = native.stateOf

---@type fun(id: integer): string?
images.failureOf = native.failureOf

--- Zeroes unless the image is resident.
---@type fun(id: integer): width: integer, height: integer
images.sizeOf = native.sizeOf

---@type fun(id: integer): string?
images.nameOf = native.nameOf

--- Each is an id, or a path, which is loaded.
---@class tecs.MaterialMaps
---@field normalMap? integer|string Red is right and green is up.
---@field emissionMap? integer|string The light that it gives off: colour times alpha.
---@field ormMap? integer|string Occlusion, roughness and metallic.

--- Attaches maps of the image's own size, in place of any it had. `{}` detaches.
---@type fun(id: integer, maps: tecs.MaterialMaps)
images.setMaterialMaps = native.setMaterialMaps

--- The ids of the image's maps; 0 where it has none.
---@type fun(id: integer): normalMap: integer, emissionMap: integer, ormMap: integer
images.materialMaps = native.materialMaps

return images
