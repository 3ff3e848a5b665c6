--- 2D graphics. Nothing here opens a device, so all of it works in a headless game.
local app = require("tecs.internal.app")
local native = require("tecs.internal.gfx")

---@alias tecs.Image integer|string An id, or a path that is loaded unless it is resident.
---@alias tecs.BlendMode "alpha"|"add"|"multiply"

---@class tecs.Tint
---@field a number Below 1, the quad is blended.

---@class tecs.Sprite A region of an image, in fractions of it.
---@field image tecs.Image Reads as an id.

---@class tecs.Material
---@field id integer|string Takes a name too, and reads as an id.
---@field param number From 0 to 1. Its meaning depends on the shape.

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
    ---@type tecs.ComponentType
    Tint = native.Tint,
    --- It is enough to draw.
    ---@type tecs.ComponentType
    Sprite = native.Sprite,
    --- `Material`: the quad's shape. It is enough to draw.
    ---@type tecs.ComponentType
    Material = native.Material,
    --- `Size2D`, before scaling. It is enough to draw.
    ---@type tecs.ComponentType
    Size2D = native.Size2D,
    --- `Pivot`: the point that sits at the position, from the quad's top left.
    ---@type tecs.ComponentType
    Pivot = native.Pivot,
    --- `Flash` mixes the drawn colour towards this one.
    ---@type tecs.ComponentType
    Flash = native.Flash,
    --- `Clip`: a region of `clips`, outside which nothing is drawn.
    ---@type tecs.ComponentType
    Clip = native.Clip,
    --- `Blend` blends the quad whatever its alpha, which softens its edges.
    ---@type tecs.ComponentType
    Blend = native.Blend,
    --- `Parallax` multiplies the camera's position, on top of the layer's factor.
    ---@type tecs.ComponentType
    Parallax = native.Parallax,
    --- The pose before the latest fixed step. What has it is drawn between the two poses.
    ---@type tecs.ComponentType
    PreviousTransform2D = native.PreviousTransform2D,
    --- `Camera2D`: the centre of the view.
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

    ALPHA_BLEND = "tecs.gfx.meshes",
    ALPHA_MASK = "tecs.gfx.meshes",
    ALPHA_OPAQUE = "tecs.gfx.meshes",
    Bounds3D = "tecs.gfx.meshes",
    LIGHT_CASTS_SHADOWS = "tecs.gfx.meshes",
    MATERIAL_LAMBERT = "tecs.gfx.meshes",
    MATERIAL_METALLIC_ROUGHNESS = "tecs.gfx.meshes",
    MATERIAL_UNLIT = "tecs.gfx.meshes",
    Mesh = "tecs.gfx.meshes",
    MeshMaterial = "tecs.gfx.meshes",
    MeshMorph = "tecs.gfx.meshes",
    MeshSkin = "tecs.gfx.meshes",
    PointLight3D = "tecs.gfx.meshes",
    Renderable3D = "tecs.gfx.meshes",
    SpotLight3D = "tecs.gfx.meshes",
    TEXTURE_BC3 = "tecs.gfx.meshes",
    TEXTURE_RGBA8 = "tecs.gfx.meshes",
    FlyCamera3D = "tecs.gfx.space",
    newCamera3D = "tecs.gfx.space",
}

return setmetatable(gfx, getmetatable(require("tecs.internal.namespace")("tecs.gfx", borrowed)))
