--- 2D graphics. Nothing here opens a device, so all of it works in a headless game.
local app = require("tecs.internal.app")
local native = require("tecs.internal.gfx")

---@alias tecs.Image integer|string An id, or a path that is loaded unless it is resident.
---@alias tecs.BlendMode "alpha"|"add"|"multiply"

---@class tecs.Tint
---@field r number
---@field g number
---@field b number
---@field a number Below 1, the quad is blended.

---@class tecs.TintType: tecs.ComponentType
---@overload fun(r?: number, g?: number, b?: number, a?: number): tecs.Tint
---@overload fun(fields: table): tecs.Tint

---@class tecs.Sprite A region of an image, in fractions of it.
---@field image tecs.Image Reads as an id.
---@field u0 number
---@field v0 number
---@field u1 number
---@field v1 number

---@class tecs.SpriteType: tecs.ComponentType
---@overload fun(image?: tecs.Image, u0?: number, v0?: number, u1?: number, v1?: number):tecs.Sprite
---@overload fun(fields: table): tecs.Sprite

---@class tecs.Material
---@field id integer|string Takes a name too, and reads as an id.
---@field param number From 0 to 1. Its meaning depends on the shape.

---@class tecs.MaterialType: tecs.ComponentType
---@overload fun(id?: integer|string, param?: number): tecs.Material
---@overload fun(fields: table): tecs.Material

---@class tecs.BlendType: tecs.ComponentType
---@overload fun(mode?: tecs.BlendMode): {mode: tecs.BlendMode}
---@overload fun(fields: table): {mode: tecs.BlendMode}

---@class tecs.gfx
local gfx = {
    clips = require("tecs.gfx.clips"),
    images = require("tecs.gfx.images"),
    layers = require("tecs.gfx.layers"),

    --- A tag. With `Transform2D` and `Tint`, it draws a quad.
    ---@type tecs.ComponentType
    Renderable2D = native.Renderable2D,
    --- A tag. The corners of the material "rounded" stay circular in a stretched quad.
    ---@type tecs.ComponentType
    RoundCorners = native.RoundCorners,
    --- `Tint(r = 1, g = 1, b = 1, a = 1)`.
    ---@type tecs.TintType
    Tint = native.Tint,
    --- `Sprite(image = 0, u0 = 0, v0 = 0, u1 = 1, v1 = 1)`. It is enough to draw.
    ---@type tecs.SpriteType
    Sprite = native.Sprite,
    --- `Material(id = 0, param = 0.25)`: the quad's shape. It is enough to draw.
    ---@type tecs.MaterialType
    Material = native.Material,
    --- `Size2D(width = 1, height = 1)`, before scaling. It is enough to draw.
    ---@type tecs.ComponentType
    Size2D = native.Size2D,
    --- `Pivot(x = 0.5, y = 0.5)`: the point that sits at the position, from the quad's top left.
    ---@type tecs.ComponentType
    Pivot = native.Pivot,
    --- `Flash(r = 1, g = 1, b = 1, amount = 0)` mixes the drawn colour towards this one.
    ---@type tecs.ComponentType
    Flash = native.Flash,
    --- `Clip(index = 0)`: a region of `clips`, outside which nothing is drawn.
    ---@type tecs.ComponentType
    Clip = native.Clip,
    --- `Blend(mode = "alpha")` blends the quad whatever its alpha, which softens its edges.
    ---@type tecs.BlendType
    Blend = native.Blend,
    --- `Parallax(x = 1, y = 1)` multiplies the camera's position, on top of the layer's factor.
    ---@type tecs.ComponentType
    Parallax = native.Parallax,
    --- The pose before the latest fixed step. What has it is drawn between the two poses.
    ---@type tecs.ComponentType
    PreviousTransform2D = native.PreviousTransform2D,
    --- `Camera2D(x = 0, y = 0, zoom = 1, rotation = 0)`: the centre of the view.
    Camera2D = require("tecs.gfx.camera"),
    --- A tag. The camera with this and the lowest id is used.
    ---@type tecs.ComponentType
    ActiveCamera = native.ActiveCamera,
}

--- Keeps `PreviousTransform2D` in a world of your own. An application's world has this already.
---@type fun(world: tecs.World)
gfx.install = native.install

--- Where an entity or a camera is drawn now.
---@type fun(world: tecs.World, entity: tecs.Entity): x: number, y: number, rotation: number
gfx.drawnPose = native.drawnPose

--- The world point under the mouse pointer, through the active camera.
---@type fun(app: tecs.Application): x: number, y: number
gfx.pointerWorld = app.pointerWorld

--- Names that sit here, and the module that each comes from when first used.
local borrowed = {
    Animation = "tecs.gfx.animation",
    AnimationEvents = "tecs.gfx.animation",
    DropShadow2D = "tecs.gfx.lighting",
    Occluder2D = "tecs.gfx.lighting",
    ParticleEmitter = "tecs.gfx.particles",
    PointLight2D = "tecs.gfx.lighting",
    Text = "tecs.gfx.text",
    TileChunk = "tecs.gfx.tiles",
    View = "tecs.gfx.views",
    newCamera2D = "tecs.gfx.views",
    newTTF = "tecs.gfx.text",
}

return setmetatable(gfx, getmetatable(require("tecs.internal.namespace")("tecs.gfx", borrowed)))
