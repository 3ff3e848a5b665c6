--- The component `Camera2D` and its methods. Each takes the size of the target, in pixels.
local check = require("tecs.internal.check")
local kinds = require("tecs.ecs.kinds")
local native = require("tecs.internal.camera")

---@class tecs.Camera2D
---@field x number
---@field y number
---@field zoom number Pixels to a world unit; above 0.
---@field rotation number
local Camera2D = require("tecs.internal.gfx").Camera2D

---@param self tecs.Camera2D
---@param call function
---@param ... number
---@return any ...
local function withFields(self, call, ...)
    if kinds.of(self) ~= kinds.byType[Camera2D] or rawequal(self, Camera2D) then
        check.wrongSelf(self, "a Camera2D")
    end
    return call(self.x, self.y, self.zoom, self.rotation, ...)
end

---@param x number
---@param y number
---@param width number
---@param height number
---@return number pixelX
---@return number pixelY
function Camera2D:toScreen(x, y, width, height)
    return withFields(self, native.toScreen, x, y, width, height)
end

---@param x number
---@param y number
---@param width number
---@param height number
---@return number worldX
---@return number worldY
function Camera2D:toWorld(x, y, width, height)
    return withFields(self, native.toWorld, x, y, width, height)
end

--- The upright box, in world units, around the view.
---@param width number
---@param height number
---@return number minX
---@return number minY
---@return number maxX
---@return number maxY
function Camera2D:viewBounds(width, height)
    return withFields(self, native.viewBounds, width, height)
end

--- World to clip space: 16 numbers, column by column. The top of the view is at y = 1.
---@param width number
---@param height number
---@return number[]
function Camera2D:matrix(width, height)
    return withFields(self, native.matrix, width, height)
end

return Camera2D
