--- Ready-made predicates for a system's `runIf`. A timer counts only the turns that evaluate it.
local check = require("tecs.internal.check")
local native = require("tecs.internal.native")

---@class tecs.runif
local runif = {}

---@param kind string
---@param seconds number
---@param jitter number?
---@param generator tecs.Random?
---@return tecs.Predicate
local function newTimer(kind, seconds, jitter, generator)
    local timer = native.newTimer(kind, seconds, jitter, generator)
    return function(dt, world, system)
        return (native.testTimer(timer, generator, dt, world, system))
    end
end

--- Passes once, on reaching `delay` seconds, and removes its system.
---@param delay number
---@return tecs.Predicate
function runif.after(delay)
    return (newTimer("after", delay))
end

--- Passes at first, then after each further `duration`, dropping any excess.
---@param duration number
---@return tecs.Predicate
function runif.cooldown(duration)
    return (newTimer("cooldown", duration))
end

--- Passes each `interval`, carrying the excess. Jitter varies the intervals after the first.
---@param interval number
---@param jitter number?
---@param generator tecs.Random? Needed with jitter.
---@return tecs.Predicate
function runif.every(interval, jitter, generator)
    return (newTimer("every", interval, jitter, generator))
end

--- Passes while that state is on top of the stack.
---@param name string
---@return tecs.Predicate
function runif.inState(name)
    check.name(name, "inState: the name")
    return function(_, world)
        return native.peekState(world) == name
    end
end

---@param operand tecs.Predicate
---@return tecs.Predicate
function runif.negate(operand)
    check.callable(operand, "negate: the predicate")
    return function(dt, world, system)
        return not operand(dt, world, system)
    end
end

--- Evaluates `second` only if `first` passes.
---@param first tecs.Predicate
---@param second tecs.Predicate
---@return tecs.Predicate
function runif.both(first, second)
    check.callable(first, "both: the first predicate")
    check.callable(second, "both: the second predicate")
    return function(dt, world, system)
        return not not (first(dt, world, system) and second(dt, world, system))
    end
end

--- Evaluates `second` only if `first` fails.
---@param first tecs.Predicate
---@param second tecs.Predicate
---@return tecs.Predicate
function runif.either(first, second)
    check.callable(first, "either: the first predicate")
    check.callable(second, "either: the second predicate")
    return function(dt, world, system)
        return not not (first(dt, world, system) or second(dt, world, system))
    end
end

return runif
