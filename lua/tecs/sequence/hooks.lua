--- The game's code that programs reach by name. An error in it faults only that playback.
local check = require("tecs.internal.check")
local native = require("tecs.internal.sequence_hooks")
local queries = require("tecs.ecs.queries")

---@class tecs.SequenceContext Its functions may be called with a dot or a colon.
---@field handle tecs.PlaybackHandle
---@field owner tecs.Entity?
---@field args any[] With each binding replaced by its entity, or nil.
---@field params table
---@field tweenOutcome tecs.TweenOutcome?
---@field entity fun(name: string): tecs.Entity Nil if it is unbound or has despawned.
---@field bind fun(name: string, entity: tecs.Entity?)

---@class tecs.SequenceCursor: tecs.SequenceContext
---@field data any What `eval` was given.
---@field state any What `newState` returned. A step may replace it.

---@class tecs.Awaitable
---@field isPending fun(world: tecs.World, entity: tecs.Entity, key: any): boolean
---@field setPaused? fun(world: tecs.World, entity: tecs.Entity, key: any, paused: boolean)

---@class tecs.Evaluator
---@field step fun(world: tecs.World, cursor: tecs.SequenceCursor, dt: number): boolean? Done?
---@field newState? fun(world: tecs.World, cursor: tecs.SequenceCursor): any By default `{}`.
---@field save? fun(state: any): any Gives plain data. By default the state itself.
---@field load? fun(saved: any): any

---@class tecs.sequence.hooks
local hooks = {}

---@param world tecs.World
---@param handle tecs.PlaybackHandle
---@param owner tecs.Entity?
---@param data any
---@param params table?
---@param outcome tecs.TweenOutcome?
---@return table
local function newContext(world, handle, owner, data, params, outcome)
    local context = {
        handle = handle,
        owner = owner,
        args = data,
        data = data,
        params = params or {},
        tweenOutcome = outcome,
    }
    local function forPlayback(call)
        return function(first, ...)
            if first == context then
                return (call(world, handle, ...))
            end
            return (call(world, handle, first, ...))
        end
    end
    context.entity, context.bind = forPlayback(native.entity), forPlayback(native.bind)
    return context
end

--- An action cannot park: a call that waits blocks the frame.
---@param world tecs.World
---@param name string
---@param action fun(world: tecs.World, context: tecs.SequenceContext)
function hooks.registerAction(world, name, action)
    check.callable(action, "registerAction: the action")
    native.registerAction(world, name, {
        run = function(own, ...)
            action(own, newContext(own, ...))
        end,
    })
end

---@param world tecs.World
---@param name string
---@param descriptor tecs.QueryOptions
function hooks.registerQuery(world, name, descriptor)
    native.registerQuery(world, name, queries.describe(descriptor, "registerQuery"))
end

local callable = check.callable
local awaitableOptions = { isPending = callable, setPaused = callable }
local evaluatorOptions = { step = callable, newState = callable, save = callable, load = callable }

--- For every world.
---@param name string
---@param awaitable tecs.Awaitable
function hooks.registerAwaitable(name, awaitable)
    check.options(awaitable, "registerAwaitable", awaitableOptions)
    callable(awaitable.isPending, "registerAwaitable: isPending")
    native.registerAwaitable(
        name, { isPending = awaitable.isPending, setPaused = awaitable.setPaused })
end

---@param value any
---@return any
local function itself(value)
    return value
end

---@return table
local function newTable()
    return {}
end

--- For every world.
---@param name string
---@param evaluator tecs.Evaluator
function hooks.registerEvaluator(name, evaluator)
    check.options(evaluator, "registerEvaluator", evaluatorOptions)
    callable(evaluator.step, "registerEvaluator: step")
    local step, newState = evaluator.step, evaluator.newState or newTable
    local save, load = evaluator.save or itself, evaluator.load or itself
    -- The engine holds a box, so that the state may be any value and may be replaced.
    native.registerEvaluator(name, {
        newState = function(world, ...)
            return { state = newState(world, newContext(world, ...)) }
        end,
        step = function(world, handle, owner, data, params, outcome, box, dt)
            local cursor = newContext(world, handle, owner, data, params, outcome)
            cursor.state = box.state
            local done = step(world, cursor, dt)
            box.state = cursor.state
            return done
        end,
        save = function(box)
            return (save(box.state))
        end,
        load = function(saved)
            return { state = load(saved) }
        end,
    })
end

return hooks
