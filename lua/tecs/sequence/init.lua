--- Scripted sequences and tweens, which a snapshot can hold in mid-flight.
local check = require("tecs.internal.check")
local events = require("tecs.ecs.events")
local native = require("tecs.internal.sequence_playback")
local programs = require("tecs.internal.sequence_programs")

---@alias tecs.PlaybackHandle integer
---@alias tecs.SequenceClock "fixed"|"frame"|"presentation"
---@alias tecs.TweenOutcome "completed"|"canceled"|"replaced"|"targetLost"

---@class tecs.Program A sequence or a timeline.
---@field name string
---@field version integer
---@field _handle lightuserdata
local Program = {}

---@class tecs.PlaybackOptions
---@field owner tecs.Entity? Its despawn cancels the playback, and its `Paused` holds it.
---@field bindings table<string, tecs.Entity>?
---@field params table|tecs.TimelineParams? Plain data for actions, or how a timeline plays.
---@field channel string? Replaces the owner's other playback on it.

---@class tecs.PlaybackStatus
---@field state "running"|"paused"|"completed"|"canceled"|"faulted"
---@field program string?
---@field version integer?
---@field fault string?
---@field message string? Of the fault.
---@field tweenOutcome tecs.TweenOutcome?

---@class tecs.TweenValues
---@field x number?
---@field y number?
---@field rotation number?
---@field scaleX number?
---@field scaleY number?
---@field alpha number?

---@class tecs.SequenceEvent
---@field name string
---@field args any[]
---@field handle tecs.PlaybackHandle

---@class tecs.sequence: tecs.sequence.steps, tecs.sequence.tweens, tecs.sequence.hooks
local sequence = {
    easing = require("tecs.sequence.easing"),
    --- What `emit` and `tweenEmit` send to address 0, as a `tecs.SequenceEvent`.
    ---@type tecs.EventType
    Event = native.Event,
    --- `TrackingTarget`: whom `source.tracked` follows.
    ---@type tecs.ComponentType
    TrackingTarget = native.TrackingTarget,
}

for _, part in ipairs({ "steps", "tweens", "hooks" }) do
    for name, value in pairs(require("tecs.sequence." .. part)) do
        sequence[name] = value
    end
end

local later = check.later
local defineOptions = { clock = later }
local playOptions = { owner = later, bindings = check.table, params = later, channel = later }
local tweenValues =
    { x = later, y = later, rotation = later, scaleX = later, scaleY = later, alpha = later }
local none = {}

---@param owner string
---@param kind "steps"|"data"|"timeline"
---@param name string
---@param rows table
---@param options {clock: tecs.SequenceClock?}?
---@return tecs.Program? program
---@return string? path
---@return string? reason
local function define(owner, kind, name, rows, options)
    check.name(name, owner .. ": the name")
    check.options(options or none, owner, defineOptions)
    local handle, versionOrPath, reason = programs.define(kind, name, rows, (options or none).clock)
    if not handle then
        return nil, versionOrPath, reason
    end
    return (setmetatable({ name = name, version = versionOrPath, _handle = handle }, Program))
end

--- Defining a name again adds a version. Playbacks keep the one that they started with.
---@param name string
---@param steps tecs.Step[]
---@param options {clock: tecs.SequenceClock?}? By default the fixed clock.
---@return tecs.Program
function sequence.define(name, steps, options)
    return (assert(define("define", "steps", name, steps, options)))
end

--- The same from rows such as `{op = "wait", seconds = 1}`, which cannot `await` or `eval`.
---@param name string
---@param rows table[]
---@param options {clock: tecs.SequenceClock?}?
---@return tecs.Program? program
---@return string? path Of the bad row, such as "[2].nodes[1]".
---@return string? reason
function sequence.defineData(name, rows, options)
    for index, row in ipairs(type(rows) == "table" and rows or none) do
        local isPlain, reason = pcall(programs.checkPlain, row)
        if not isPlain then
            return nil, ("[%d]"):format(index), check.withoutPosition(reason)
        end
    end
    return define("defineData", "data", name, rows, options)
end

--- A timeline, which animates the owner that it is played on.
---@param name string
---@param entries tecs.TweenEntry[]
---@param options {clock: "presentation"|"fixed"|nil}?
---@return tecs.Program
function sequence.timeline(name, entries, options)
    return (assert(define("timeline", "timeline", name, entries, options)))
end

--- Starts on the next tick of the program's clock.
---@param world tecs.World
---@param program tecs.Program|string A name means its newest version.
---@param options tecs.PlaybackOptions?
---@return tecs.PlaybackHandle
function sequence.play(world, program, options)
    options = options or none
    check.options(options, "play", playOptions)
    local given = getmetatable(program) == Program and program._handle or program
    return (native.play(
        world, given, options.owner, options.bindings, options.params, options.channel))
end

--- Plays a one-off timeline on the presentation clock.
---@param world tecs.World
---@param entity tecs.Entity
---@param seconds number
---@param to tecs.TweenValues
---@param easing tecs.Easing?
---@return tecs.PlaybackHandle
function sequence.tween(world, entity, seconds, to, easing)
    check.options(to, "tween", tweenValues)
    return (native.tween(world, entity, seconds, sequence.easing.nameOf(easing),
        to.x, to.y, to.rotation, to.scaleX, to.scaleY, to.alpha))
end

--- Signals `name` whenever the event goes to address 0.
---@param world tecs.World
---@param name string
---@param event tecs.EventType
function sequence.signalOnEvent(world, name, event)
    local id = events.idOfType[event] or check.fail("signalOnEvent: that is not an event type")
    native.signalOnEvent(world, name, id)
end

--- An application's world has the sequencer already.
---@type fun(world: tecs.World)
sequence.install = native.install

--- Returns whether it was running or paused.
---@type fun(world: tecs.World, handle: tecs.PlaybackHandle): boolean
sequence.cancel = native.cancel

--- A playback runs while nobody holds it. The holder is "user" by default.
---@type fun(world: tecs.World, handle: tecs.PlaybackHandle, holder?: string)
sequence.pause = native.pause

---@type fun(world: tecs.World, handle: tecs.PlaybackHandle, holder?: string)
sequence.resume = native.resume

--- Nil for a handle that was never issued, or is so long over that it is forgotten.
---@type fun(world: tecs.World, handle: tecs.PlaybackHandle): tecs.PlaybackStatus?
sequence.status = native.status

--- Wakes, on the next fixed step, the playbacks that are waiting for it now.
---@type fun(world: tecs.World, name: string)
sequence.signal = native.signal

--- How many instructions a playback may run in one tick; initially 512.
---@type fun(world: tecs.World, budget: integer)
sequence.setInstructionBudget = native.setInstructionBudget

return sequence
