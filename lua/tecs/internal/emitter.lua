--- The component `ParticleEmitter` and its methods. Call those that change it through `getMut`.
local check = require("tecs.internal.check")
local fields = require("tecs.internal.fields")
local kinds = require("tecs.ecs.kinds")
local native = require("tecs.internal.particles")

---@class tecs.ParticleEmitter
---@field effect tecs.Effect|integer|string Reads as an id.
---@field state "playing"|"paused"|"stopped"
---@field seed integer
---@field rateScale number
---@field sizeScale number
---@field timeScale number
---@field tint tecs.Tint|tecs.ParticleColor Reads as a `tecs.Tint`.
local ParticleEmitter = native.ParticleEmitter

---@class tecs.ParticleEmitterType: tecs.ComponentType
---@overload fun(effect: tecs.Effect|string): tecs.ParticleEmitter
---@overload fun(fields: table): tecs.ParticleEmitter

local newByName = rawget(ParticleEmitter, "new")

--- Takes `tint` in any form of a colour.
rawset(ParticleEmitter, "new", function(data)
    if type(data) ~= "table" or (type(data.tint) ~= "string" and type(data.tint) ~= "number") then
        return (newByName(data))
    end
    local converted = {}
    for key, value in pairs(data) do
        converted[key] = value
    end
    converted.tint = native.color(data.tint)
    return (newByName(converted))
end)

---@param self any
---@return number address
---@return ffi.cdata* value It keeps the address alive.
local function locate(self)
    local value = fields.unwrap(self)
    if type(value) ~= "cdata" or kinds.of(value) ~= kinds.byType[ParticleEmitter] then
        check.wrongSelf(self, "a ParticleEmitter")
    end
    return fields.addressOf(value), value
end

---@param self tecs.ParticleEmitter
---@param name string
local function control(self, name)
    local address, value = locate(self)
    native.control(address, value, name)
end

--- Resumes.
function ParticleEmitter:play()
    control(self, "play")
end

--- Freezes the schedule and the particles.
function ParticleEmitter:pause()
    control(self, "pause")
end

--- Ends emission and lets the particles expire, as despawning does.
function ParticleEmitter:stop()
    control(self, "stop")
end

--- Kills the particles.
function ParticleEmitter:clear()
    control(self, "clear")
end

--- Clears, and plays the same particles again from the start.
function ParticleEmitter:restart()
    control(self, "restart")
end

--- Emits in the next fixed step, if it is playing.
---@param count integer
function ParticleEmitter:burst(count)
    local address, value = locate(self)
    native.burst(address, value, count)
end

--- Whether no particle is left, and none will come unless it is asked for.
---@return boolean
function ParticleEmitter:finished()
    return (native.finished(locate(self)))
end

--- The live particles, worked out from the schedule.
---@return integer
function ParticleEmitter:estimatedCount()
    return (native.estimatedCount(locate(self)))
end

return ParticleEmitter --[[@as tecs.ParticleEmitterType]]
