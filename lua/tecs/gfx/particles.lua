--- Particles, simulated and drawn on the GPU. Angles are radians clockwise from the right.
local check = require("tecs.internal.check")
local gfx = require("tecs.internal.gfx")
local kinds = require("tecs.ecs.kinds")
local native = require("tecs.internal.particles")

---@alias tecs.ParticleColor string|integer|number[] "#rrggbb[aa]", 0xrrggbbaa, or r, g, b and a.
---@alias tecs.ParticleRange number|{min: number, max: number}

---@class tecs.ParticleCurve
---@field samples string

---@class tecs.ParticleGradient
---@field samples string

---@class tecs.Effect
---@field id integer
---@field name string

---@class tecs.EffectSchedule
---@field rate? number Particles a second.
---@field delay? number
---@field duration? number 0 is endless.
---@field looping? boolean
---@field bursts? table[] Up to four of `{time, count}`.

---@class tecs.EffectSpawn
---@field shape? "point"|"line"|"rectangle"|"rectangleEdge"|"disc"|"ring"|"cone"
---@field width? number The radius, if the shape is round.
---@field height? number
---@field arc? number Of a disc or ring; a full turn.
---@field rotation? number
---@field distribution? "uniform"|"normal"
---@field direction? number
---@field spread? number The full angle around the direction.
---@field outward? boolean Away from the shape's centre, in place of `direction`.
---@field space? "world"|"local"
---@field inheritVelocity? number|boolean The fraction of the emitter's that is added.

---@class tecs.EffectInitial
---@field lifetime? tecs.ParticleRange 1.
---@field size? tecs.ParticleRange The width in world units; 1.
---@field speed? tecs.ParticleRange
---@field rotation? tecs.ParticleRange
---@field angularVelocity? tecs.ParticleRange
---@field accelerationX? tecs.ParticleRange
---@field accelerationY? tecs.ParticleRange
---@field color? tecs.ParticleColor

---@class tecs.EffectUpdate
---@field drag? number
---@field radialAcceleration? number
---@field tangentialAcceleration? number
---@field size? tecs.ParticleCurve|table[] A curve, or its keys.
---@field color? tecs.ParticleGradient|table[] A gradient, or its keys.

---@class tecs.EffectRender
---@field layer? integer
---@field blend? "alpha"|"additive"|"opaque"
---@field material? string
---@field materialParam? number
---@field sprite? tecs.Sprite|tecs.Image
---@field sheet? tecs.Sheet It plays one cycle of `tag` in each life.
---@field tag? string
---@field pivotX? number
---@field pivotY? number
---@field alignment? "fixed"|"velocity"
---@field stretch? number Multiplies the width.
---@field clip? integer

---@class tecs.EffectOptions
---@field name string Unique. Snapshots store it.
---@field capacity? integer 256.
---@field overflow? "replace"|"drop"
---@field schedule? tecs.EffectSchedule
---@field spawn? tecs.EffectSpawn
---@field initial? tecs.EffectInitial
---@field update? tecs.EffectUpdate
---@field render? tecs.EffectRender

---@class tecs.gfx.particles
local particles = {
    --- `ParticleEmitter{effect, state, seed, rateScale, sizeScale, timeScale, tint}`.
    ParticleEmitter = require("tecs.internal.emitter"),
}

local Curve, Gradient, Effect = {}, {}, {}

---@type table<integer, tecs.Effect>
local effects = {}

--- An application's world has this already, and takes the options of the first call.
---@type fun(world: tecs.World, options?: {capacity?: integer, maxEmitters?: integer})
particles.install = native.install

--- Emits in the next fixed step, with no entity.
---@type fun(world: tecs.World, effect: tecs.Effect|string, x: number, y: number, count: integer)
particles.emitAt = native.emitAt

--- Multipliers over a particle's age.
---@param keys table[] Each is `{age, value}`, with an age from 0 to 1.
---@return tecs.ParticleCurve
function particles.newCurve(keys)
    return (setmetatable({ samples = native.bakeCurve(keys) }, Curve))
end

---@param keys table[] Each is `{age, color}`.
---@return tecs.ParticleGradient
function particles.newGradient(keys)
    return (setmetatable({ samples = native.bakeGradient(keys) }, Gradient))
end

---@param name string
---@return tecs.Effect?
function particles.findEffect(name)
    local id = native.findEffect(name)
    if id ~= 0 and not effects[id] then
        effects[id] = setmetatable({ id = id, name = name }, Effect)
    end
    return effects[id]
end

---@param source table?
---@param what string
---@return table
local function copyOf(source, what)
    local copy = {}
    if source ~= nil then
        check.table(source, what)
        for key, value in pairs(source) do
            copy[key] = value
        end
    end
    return copy
end

---@param given table?
---@return table
local function convertInitial(given)
    local initial = copyOf(given, "effect: initial")
    for key, value in pairs(initial) do
        if key == "color" then
            initial[key] = native.color(value)
        elseif type(value) == "number" then
            initial[key] = { min = value, max = value }
        end
    end
    return initial
end

---@param value any
---@param class table
---@param bake function
---@return string?
local function samplesOf(value, class, bake)
    if value == nil then
        return nil
    end
    return getmetatable(value) == class and value.samples or bake(value)
end

---@param sprite any
---@return table
local function spriteFields(sprite)
    if kinds.of(sprite) ~= kinds.byType[gfx.Sprite] then
        return { image = sprite }
    end
    return { image = sprite.image, u0 = sprite.u0, v0 = sprite.v0, u1 = sprite.u1, v1 = sprite.v1 }
end

--- An effect never changes, and lasts as long as the process.
---@param options tecs.EffectOptions
---@return tecs.Effect
function particles.newEffect(options)
    local desc = copyOf(options, "newEffect: the options")
    local spawn = copyOf(desc.spawn, "effect: spawn")
    local update = copyOf(desc.update, "effect: update")
    local render = copyOf(desc.render, "effect: render")
    local size = samplesOf(update.size, Curve, native.bakeCurve)
    local color = samplesOf(update.color, Gradient, native.bakeGradient)
    local sprite = spriteFields(render.sprite)
    if type(spawn.inheritVelocity) == "boolean" then
        spawn.inheritVelocity = spawn.inheritVelocity and 1 or 0
    end
    update.size, update.color, render.sprite = nil, nil, nil
    desc.spawn, desc.update, desc.render = spawn, update, render
    desc.initial = convertInitial(desc.initial)
    native.newEffect(desc, size, color, sprite)
    return particles.findEffect(desc.name) --[[@as tecs.Effect]]
end

return particles
