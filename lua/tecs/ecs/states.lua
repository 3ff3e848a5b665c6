--- The stack of game states.
local check = require("tecs.internal.check")
local components = require("tecs.ecs.components")
local native = require("tecs.internal.native")

---@class tecs.World
local World = require("tecs.ecs.world").World

---@alias tecs.StateAction "pause"|"resume"|"disable"|"despawn"|"keep"
---@alias tecs.StateCall fun(world: tecs.World)
---@alias tecs.StateHook tecs.StateAction|tecs.StateCall|{apply: tecs.StateAction?, call: function?}

---@class tecs.StatePolicy
---@field onEnter tecs.StateHook?
---@field onExit tecs.StateHook? Despawns the state's entities, unless it has another action.
---@field onBlur tecs.StateHook?
---@field onFocus tecs.StateHook?
---@field transient boolean? Saves omit the state and its entities.

local policyOptions = {
    onEnter = check.later,
    onExit = check.later,
    onBlur = check.later,
    onFocus = check.later,
    transient = check.boolean,
}

--- C checks the action.
---@param policy tecs.StatePolicy
---@param name string
---@return {apply: any, call: function?}
local function readHook(policy, name)
    local hook = policy[name]
    if type(hook) == "function" then
        return { call = hook }
    elseif type(hook) ~= "table" then
        return { apply = hook }
    end
    check.options(hook, "createState: " .. name, { apply = check.later, call = check.callable })
    return { apply = hook.apply, call = hook.call }
end

--- Returns the tag that entities spawned in this state get.
---@param name string
---@param policy tecs.StatePolicy?
---@return tecs.ComponentType
function World:createState(name, policy)
    native.checkWorld(self)
    policy = policy == nil and {} or policy
    check.options(policy, "createState", policyOptions)
    ---@cast policy tecs.StatePolicy
    return (components.typeWithId(native.createState(self, name, {
        onEnter = readHook(policy, "onEnter"),
        onExit = readHook(policy, "onExit"),
        onBlur = readHook(policy, "onBlur"),
        onFocus = readHook(policy, "onFocus"),
        transient = policy.transient,
    })))
end

---@type fun(self: tecs.World, name: string)
World.pushState = native.pushState

---@type fun(self: tecs.World)
World.popState = native.popState

---@type fun(self: tecs.World): string?
World.peekState = native.peekState

--- The stack, bottom first.
---@type fun(self: tecs.World): string[]
World.listStates = native.listStates
