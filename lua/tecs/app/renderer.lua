--- The methods of `app.renderer`.

--- What the latest frame did for one kind of content.
---@class tecs.DomainStats
---@field count integer Instances on the GPU, in view or not.
---@field dropped integer Instances left out for lack of capacity.
---@field rewritten integer Instances of which some part was sent again.
---@field uploads integer
---@field uploadedBytes integer
---@field extractSeconds fun(): number # Spent finding the changes and staging them.
---@field draws integer

--- The latest frame's 2D lights, summed over its views.
---@class tecs.LightStats
---@field count integer In view, and drawn.
---@field dropped integer In view, but beyond the limit of 4,096.
---@field tileOverflows integer How often a full tile left a light out.

---@class tecs.GraphStats
---@field passes integer Run in the latest frame.
---@field targets integer That have a texture now.
---@field pipelines integer Held for the passes that shade every pixel.

---@class tecs.RendererStats
---@field sprites tecs.DomainStats
---@field meshes tecs.DomainStats
---@field lights tecs.LightStats
---@field graph tecs.GraphStats
---@field frames integer Drawn so far.

--- The methods from `screenshot` on wait for the GPU, so they are for tools and tests.
---@class tecs.Renderer
---@field meshes tecs.Meshes? With the option `meshes`.
---@field stats fun(self: tecs.Renderer): tecs.RendererStats
---@field getSize fun(self: tecs.Renderer): integer, integer
---@field setBackground fun(self: tecs.Renderer, r: number, g: number, b: number)
---@field setTransparent fun(self: tecs.Renderer, transparent: boolean) For screenshots.
---@field screenshot fun(self: tecs.Renderer, path: string): boolean, string?
---@field readPixels fun(self: tecs.Renderer): rgba: string, width: integer, height: integer
---@field wait fun(self: tecs.Renderer): boolean, string?
---@field countDrawn fun(self: tecs.Renderer): opaque: integer, blended: integer
local Renderer = require("tecs.internal.renderer")

return Renderer
