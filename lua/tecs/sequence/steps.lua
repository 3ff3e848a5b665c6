--- The steps of a program. Each is a row of plain data, which is checked where it is written.
local check = require("tecs.internal.check")
local native = require("tecs.internal.sequence_programs")

---@class tecs.Step
---@field op string

---@class tecs.Binding
---@field bind string

---@class tecs.TimelineParams
---@field mode "once"|"loop"|"pingPong"|nil
---@field count integer? Passes; endless by default.
---@field speed number?
---@field delay number? Seconds.

---@class tecs.PlayTweenParams: tecs.TimelineParams
---@field channel string?

---@class tecs.sequence.steps
local steps = {}

---@param row table
---@return tecs.Step
local function step(row)
    native.check("steps", row)
    return row
end

--- Stands for the entity that is bound to `name` when the step runs.
---@param name string
---@return tecs.Binding
function steps.bind(name)
    check.name(name, "bind: the name")
    return { bind = name }
end

--- Runs a registered action. It takes no tick.
---@param action string
---@param ... any Plain data or bindings.
---@return tecs.Step
function steps.call(action, ...)
    return (step({ op = "call", action = action, args = { ... } }))
end

--- Sends `sequence.Event` to address 0. It takes no tick.
---@param name string
---@param ... any Plain data or bindings.
---@return tecs.Step
function steps.emit(name, ...)
    return (step({ op = "emit", name = name, args = { ... } }))
end

---@param seconds number Rounded to the nearest tick, and at least one.
---@return tecs.Step
function steps.wait(seconds)
    return (step({ op = "wait", seconds = seconds }))
end

---@param ticks integer 0 means the next.
---@return tecs.Step
function steps.waitSteps(ticks)
    return (step({ op = "waitSteps", steps = ticks }))
end

---@param name string
---@return tecs.Step
function steps.waitSignal(name)
    return (step({ op = "waitSignal", name = name }))
end

--- Tests a registered query on each fixed step, from the next one on.
---@param name string
---@param condition "any"|"empty"
---@return tecs.Step
function steps.waitQuery(name, condition)
    return (step({ op = "waitQuery", name = name, condition = condition }))
end

---@param count integer? Nil for ever.
---@param nodes tecs.Step[]
---@return tecs.Step
function steps.loop(count, nodes)
    return (step({ op = "loop", count = count, nodes = nodes }))
end

--- Starts a branch in this tick, which ends with its parent.
---@param nodes tecs.Step[]
---@return tecs.Step
function steps.fork(nodes)
    return (step({ op = "fork", nodes = nodes }))
end

--- Waits for the branches that were forked.
---@return tecs.Step
function steps.join()
    return { op = "join" }
end

--- Forks each block, then joins.
---@param ... tecs.Step[]
---@return tecs.Step
function steps.parallel(...)
    return (step({ op = "parallel", blocks = { ... } }))
end

--- Starts the newest version of a timeline as a playback of its own.
---@param timeline string
---@param target tecs.Binding? By default the owner.
---@param params tecs.PlayTweenParams?
---@return tecs.Step
function steps.playTween(timeline, target, params)
    return (step({ op = "playTween", timeline = timeline, target = target, params = params }))
end

--- Waits for the latest `playTween`, and sets `tweenOutcome`.
---@return tecs.Step
function steps.waitTween()
    return { op = "waitTween" }
end

--- Waits while a registered awaitable is pending for the entity.
---@param provider string
---@param target tecs.Binding? By default the owner.
---@param key any Plain data.
---@return tecs.Step
function steps.await(provider, target, key)
    return (step({ op = "await", provider = provider, target = target, key = key }))
end

--- Steps a registered evaluator on each tick until it is done.
---@param name string
---@param data any Plain data.
---@return tecs.Step
function steps.eval(name, data)
    return (step({ op = "eval", name = name, data = data }))
end

return steps
