--- Layers: what covers what, and how positions reach the screen.
local native = require("tecs.internal.layers")

---@class tecs.LayerOptions
---@field sort "topdown"|"z"|"isometric" What is nearer within the layer.
---@field screenSpace? boolean Positions are target pixels.
---@field virtualCoords? boolean Positions are within the virtual size. Not with `screenSpace`.
---@field ignoreZoom? boolean
---@field parallax? number Multiplies the camera's position: 1 follows it and 0 stays put.
---@field unlit? boolean
---@field overlay? boolean Always blended, and so drawn last.
---@field behindMeshes? boolean Meshes cover it, and so every layer under it.

---@class tecs.gfx.layers
local layers = {}

--- Layers are numbered from 1 to this. A higher one always covers a lower one.
---@type integer
layers.MAX = native.MAX

--- An option that is left out goes back to its default.
---@type fun(layer: integer, options: tecs.LayerOptions)
layers.configure = native.configure

--- A new table of the layer's options.
---@type fun(layer: integer): tecs.LayerOptions
layers.describe = native.describe

--- Sorting tells z apart from 0 to `maxZ` (1000), and x and y within `half` (10000) of the origin.
---@type fun(maxZ?: number, half?: number)
layers.setExtents = native.setExtents

--- The space of `virtualCoords` layers; by default 1920 by 1080, stretched.
---@type fun(width?: number, height?: number, fit?: "stretch"|"letterbox")
layers.setVirtualSize = native.setVirtualSize

--- Puts every layer, the extents and the virtual size back as they were at first.
---@type fun()
layers.reset = native.reset

--- From 0 to 1; smaller is nearer.
---@type fun(layer: integer, z: number, x: number, y: number): number
layers.depthOf = native.depthOf

--- The pixel that a point on the layer is drawn to.
---@param layer integer
---@param x number
---@param y number
---@param cameraX number
---@param cameraY number
---@param zoom number
---@param rotation number
---@param width number Of the target.
---@param height number
---@return number pixelX
---@return number pixelY
function layers.place(layer, x, y, cameraX, cameraY, zoom, rotation, width, height)
    return native.place(layer, x, y, cameraX, cameraY, zoom, rotation, width, height)
end

return layers
