--- The entries of a timeline, with their targets and sources. Each is plain data.
local check = require("tecs.internal.check")
local easings = require("tecs.sequence.easing")
local native = require("tecs.internal.sequence_programs")

---@class tecs.TweenEntry
---@field op string

---@class tecs.TweenFields
---@field component string
---@field fields string[]

---@alias tecs.TweenTarget
---| tecs.TweenFields
---| "transform.x"
---| "transform.y"
---| "transform.xy"
---| "transform.rotation"
---| "transform.rotationShortest"
---| "transform.scaleX"
---| "transform.scaleY"
---| "transform.scaleXY"
---| "color.a"
---| "color.rgba"

---@class tecs.sequence.target
local target = {}

---@class tecs.sequence.source Fields that are read on each tick, and are 0 while absent.
local source = {}

---@class tecs.sequence.tweens
local tweens = { target = target, source = source }

---@param component tecs.ComponentType
---@param fields string|string[]
---@param more table
---@return tecs.TweenFields
local function fieldsOf(component, fields, more)
    more.component = native.componentName(component)
    more.fields = type(fields) == "table" and fields or { fields }
    return more
end

--- A number field of a struct or scalar component.
---@param component tecs.ComponentType
---@param field string
---@return tecs.TweenFields
function target.field(component, field)
    return (fieldsOf(component, field, {}))
end

---@param component tecs.ComponentType
---@param first string
---@param second string
---@return tecs.TweenFields
function target.field2(component, first, second)
    check.name(second, "field2: the second field")
    return (fieldsOf(component, { first, second }, {}))
end

--- A field in radians, which turns the short way round.
---@param component tecs.ComponentType
---@param field string
---@return tecs.TweenFields
function target.angle(component, field)
    return (fieldsOf(component, field, { angle = true }))
end

--- The owner's fields.
---@param component tecs.ComponentType
---@param fields string|string[]
---@return tecs.TweenFields
function source.own(component, fields)
    return (fieldsOf(component, fields, {}))
end

--- Those of the entity that holds `key`.
---@param key string
---@param component tecs.ComponentType
---@param fields string|string[]
---@return tecs.TweenFields
function source.key(key, component, fields)
    check.name(key, "source.key: the key")
    return (fieldsOf(component, fields, { key = key }))
end

--- Those of the target of the owner's edge.
---@param relationship tecs.ComponentType
---@param component tecs.ComponentType
---@param fields string|string[]
---@return tecs.TweenFields
function source.related(relationship, component, fields)
    return (fieldsOf(component, fields, { relationship = native.componentName(relationship) }))
end

--- Those of the entity that the owner's `TrackingTarget` names.
---@param component tecs.ComponentType
---@param fields string|string[]
---@return tecs.TweenFields
function source.tracked(component, fields)
    return (fieldsOf(component, fields, { tracked = true }))
end

---@param row table
---@return tecs.TweenEntry
local function entry(row)
    row.easing = easings.nameOf(row.easing)
    native.check("timeline", row)
    return row
end

--- Moves the target from where it is on the entry's first tick.
---@param seconds number
---@param easing tecs.Easing?
---@param fields tecs.TweenTarget
---@param ... number One for each field.
---@return tecs.TweenEntry
function tweens.tweenTo(seconds, easing, fields, ...)
    return (entry({
        op = "tweenTo", duration = seconds, easing = easing, target = fields, values = { ... },
    }))
end

--- The same, by amounts.
---@param seconds number
---@param easing tecs.Easing?
---@param fields tecs.TweenTarget
---@param ... number
---@return tecs.TweenEntry
function tweens.tweenAdjust(seconds, easing, fields, ...)
    return (entry({
        op = "tweenAdjust", duration = seconds, easing = easing, target = fields, values = { ... },
    }))
end

--- The same, towards values that move.
---@param seconds number
---@param easing tecs.Easing?
---@param fields tecs.TweenTarget
---@param from tecs.TweenFields One of `source`.
---@return tecs.TweenEntry
function tweens.tweenTrack(seconds, easing, fields, from)
    return (entry({
        op = "tweenTrack", duration = seconds, easing = easing, target = fields, source = from,
    }))
end

---@param seconds number
---@return tecs.TweenEntry
function tweens.tweenWait(seconds)
    return (entry({ op = "tweenWait", duration = seconds }))
end

--- Sends `sequence.Event` on forward passes.
---@param name string
---@return tecs.TweenEntry
function tweens.tweenEmit(name)
    return (entry({ op = "tweenEmit", name = name }))
end

local runOptions = { mode = check.later, count = check.later }

--- Runs entries in order, once or `count` times.
---@param entries tecs.TweenEntry[]
---@param options {mode: "once"|"loop"|"pingPong"|nil, count: integer?}?
---@return tecs.TweenEntry
function tweens.tweenRun(entries, options)
    options = options or {}
    check.options(options, "tweenRun", runOptions)
    return (
        entry({ op = "tweenRun", entries = entries, mode = options.mode, count = options.count }))
end

--- Lasts as the longest does. Later ones write last. A list of entries runs in order.
---@param ... tecs.TweenEntry|tecs.TweenEntry[]
---@return tecs.TweenEntry
function tweens.tweenParallel(...)
    local entries = { ... }
    for index, given in ipairs(entries) do
        if type(given) == "table" and given.op == nil then
            entries[index] = { op = "tweenRun", entries = given }
        end
    end
    return (entry({ op = "tweenParallel", entries = entries }))
end

return tweens
