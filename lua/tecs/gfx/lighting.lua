--- 2D lights, shadows and bloom. The settings belong to the process.
local native = require("tecs.internal.lighting")

---@class tecs.PointLight2D
---@field height number Above the ground, in world units.
---@field radius number Where it has faded to nothing. Below 1 acts as 1.

--- Lengths are in world units.
---@class tecs.ShadowOptions
---@field steps? integer The most samples between a pixel and a light, from 4 to 256; 24.
---@field margin? number How far outside the view a caster still counts; 200.
---@field height? number Of an occluder whose own height is 1; 64.
---@field dropOpacity? number From 0 to 1; 0.4.
---@field dropLength? number The longest that a drop shadow gets; 512.

---@class tecs.BloomOptions
---@field scale? number Of the blurred targets against the frame; 0.5. Smaller spreads further.
---@field threshold? number What a pixel's brightest channel must pass; 0.8.
---@field knee? number The glow fades in from this far below the threshold to as far above; 0.1.
---@field intensity? number 0.7.

---@class tecs.gfx.lighting
local lighting = {
    ---@type tecs.ComponentType
    PointLight2D = native.PointLight2D,
    --- `Occluder2D`: the outline blocks light, up to this share of the shadow height.
    ---@type tecs.ComponentType
    Occluder2D = native.Occluder2D,
    --- `DropShadow2D`: it stands this many times its drawn height, and casts a shadow.
    ---@type tecs.ComponentType
    DropShadow2D = native.DropShadow2D,
    --- The most lights in one view.
    ---@type integer
    MAX_LIGHTS = native.MAX_LIGHTS,
}

--- The light that reaches everything; at first white. Each channel is 0 or more.
---@type fun(r: number, g: number, b: number)
lighting.setAmbient = native.setAmbient

---@type fun(): r: number, g: number, b: number
lighting.ambient = native.ambient

--- Nil turns shadows off, as they are at first. An option that is left out has its default.
---@type fun(options?: tecs.ShadowOptions|boolean)
lighting.setShadows = native.setShadows

--- A new table of the settings, or nil while shadows are off.
---@type fun(): tecs.ShadowOptions?
lighting.shadows = native.shadows

--- Nil turns bloom off, as it is at first. An option that is left out has its default.
---@type fun(options?: tecs.BloomOptions|boolean)
lighting.setBloom = native.setBloom

--- A new table of the settings, or nil while bloom is off.
---@type fun(): tecs.BloomOptions?
lighting.bloom = native.bloom

--- White ambient light, no shadows and no bloom.
---@type fun()
lighting.reset = native.reset

return lighting
