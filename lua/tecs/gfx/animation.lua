--- Plays a sheet's frames on a sprite. Time passes in fixed steps, and the GPU picks the frame.
local native = require("tecs.internal.animation")

---@class tecs.Animation Changes to `speed`, `loop` and `playing` count from the next fixed step.
---@field sheet tecs.Sheet|integer Reads as an id.
---@field tag integer|string Reads as an id.
---@field speed number At or below 0, time stands still.
---@field loop boolean
---@field playing boolean A one-shot clears it as it ends.

---@class tecs.AnimationOptions
---@field speed? number
---@field loop? boolean
---@field playing? boolean
---@field time? number Seconds into the tag at which to start.

---@class tecs.AnimationEvent
---@field entity tecs.Entity
---@field sheet tecs.Sheet
---@field tag string? Nil for the whole sheet.

---@class tecs.gfx.animation
local animation = {
    --- It brings a `Sprite` along. Make one with `of`.
    ---@type tecs.ComponentType
    Animation = native.Animation,
    --- A tag. Only entities with it emit the two events, which go to address 0.
    ---@type tecs.ComponentType
    AnimationEvents = native.AnimationEvents,
    --- A `tecs.AnimationEvent`: a cycle ended. At most once a step.
    ---@type tecs.EventType
    Looped = native.Looped,
    --- A `tecs.AnimationEvent`: a one-shot ended.
    ---@type tecs.EventType
    Completed = native.Completed,
}

--- An application's world has this already.
---@type fun(world: tecs.World)
animation.install = native.install

---@param sheet tecs.Sheet
---@param tag? string|integer By default the whole sheet. An unknown one raises.
---@param options? tecs.AnimationOptions
---@return tecs.Animation
function animation.of(sheet, tag, options)
    return (native.Animation(native.of(sheet, tag, options)))
end

--- Starts afresh, in place of any animation that the entity has.
---@param world tecs.World
---@param entity tecs.Entity
---@param sheet tecs.Sheet
---@param tag? string|integer
---@param options? tecs.AnimationOptions
function animation.play(world, entity, sheet, tag, options)
    native.play(world, entity, sheet, tag, options)
end

--- Rewinds and plays. False if the entity has no animation.
---@type fun(world: tecs.World, entity: tecs.Entity): boolean
animation.restart = native.restart

--- The sheet's frame that is drawn, or 0 if there is none.
---@type fun(world: tecs.World, entity: tecs.Entity): integer
animation.frameOf = native.frameOf

--- Seconds into the current cycle.
---@type fun(world: tecs.World, entity: tecs.Entity): number
animation.timeOf = native.timeOf

return animation
