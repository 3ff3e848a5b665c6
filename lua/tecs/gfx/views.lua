--- Split screen: several cameras, each in a rectangle of the frame. It needs the option `maxViews`.
local Camera2D = require("tecs.gfx.camera")
local native = require("tecs.internal.lighting")

---@class tecs.ViewCamera2D
---@field x number
---@field y number
---@field zoom number
---@field rotation number

---@class tecs.View
---@field camera2D tecs.ViewCamera2D
---@field camera3D tecs.Camera3D
---@field x number In fractions of the frame, like `y`, `width` and `height`.
---@field order integer Views draw by ascending order, then entity id.

---@class tecs.gfx.views
local views = {
    ---@type tecs.ComponentType
    View = native.View,
}

--- A camera for a view, which copies it. Move it afterwards through the view's `camera2D`.
---@param options? {x?: number, y?: number, zoom?: number, rotation?: number}
---@return tecs.ViewCamera2D
function views.newCamera2D(options)
    local camera = Camera2D(options or {})
    return { x = camera.x, y = camera.y, zoom = camera.zoom, rotation = camera.rotation }
end

return views
