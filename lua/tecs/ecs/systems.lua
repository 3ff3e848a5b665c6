--- Phases, and the systems that run in them.
local check = require("tecs.internal.check")
local native = require("tecs.internal.native")

---@class tecs.World
local World = require("tecs.ecs.world").World

---@class tecs.Phase
---@field name string
---@field position integer? Of a builtin leaf, in run order.
---@field children tecs.Phase[]? Of a group.

---@alias tecs.Predicate fun(dt: number, world: tecs.World, system: string): any

---@class tecs.SystemOptions
---@field phase tecs.Phase
---@field run fun(dt: number, world: tecs.World)
---@field name string?
---@field runIf tecs.Predicate?
---@field before string[]?
---@field after string[]?
---@field commitBefore boolean?
---@field commitAfter boolean?

---@class tecs.SystemInfo
---@field name string
---@field phase string The phase's name.
---@field position integer Within its phase, from 1.
---@field enabled boolean
---@field hasRunIf boolean

local systems = {}

---@type table<string, tecs.Phase>
systems.phases = {}

---@type table<tecs.Phase, integer>
local builtinNumbers = {}

---@param number integer
---@return tecs.Phase?
local function builtinPhase(number)
    local name, children = native.builtinPhase(number)
    if name and not systems.phases[name] then
        local phase = #children > 0 and { name = name, children = children }
            or { name = name, position = number }
        for index, child in ipairs(children) do
            children[index] = builtinPhase(child)
        end
        systems.phases[name], builtinNumbers[phase] = phase, number
    end
    return systems.phases[name]
end

do
    local number = 1
    while builtinPhase(number) do
        number = number + 1
    end
end

---@param self tecs.World
---@param phase any
---@param what string
---@return integer
local function numberOf(self, phase, what)
    native.checkWorld(self)
    local number = builtinNumbers[phase] or self._phases[phase]
    if not number then
        check.refuse(phase, what, "one of tecs.ecs.phases, or a phase registered in this world")
    end
    return number
end

--- Makes the table a phase of this world, which only `runPhase` runs.
---@param phase {name: string, children?: tecs.Phase[]}
---@return tecs.Phase phase
function World:registerPhase(phase)
    native.checkWorld(self)
    check.options(phase, "registerPhase", { name = check.name, children = check.list })
    if self._phases[phase] then
        check.fail("registerPhase: '%s' is registered already", phase.name)
    end
    local children = {}
    for index, child in ipairs(phase.children or {}) do
        children[index] = numberOf(self, child, "registerPhase: each child")
    end
    self._phases[phase] = native.registerPhase(self, phase.name, children)
    return phase
end

--- Enables every leaf under `phase`.
---@param phase tecs.Phase
function World:enablePhase(phase)
    native.setPhaseEnabled(self, numberOf(self, phase, "enablePhase: the phase"), true)
end

--- Disables every leaf under `phase`.
---@param phase tecs.Phase
function World:disablePhase(phase)
    native.setPhaseEnabled(self, numberOf(self, phase, "disablePhase: the phase"), false)
end

---@param leaf tecs.Phase
---@return boolean
function World:isPhaseEnabled(leaf)
    local number = numberOf(self, leaf, "isPhaseEnabled: the phase")
    if leaf.children and #leaf.children > 0 then
        check.fail("isPhaseEnabled: %s is a group; ask about one of its leaves", leaf.name)
    end
    return (native.isPhaseEnabled(self, number))
end

--- Runs each enabled leaf once, leaving the fixed clock and dirty marks alone.
---@param phase tecs.Phase
---@param dt number? 0.
function World:runPhase(phase, dt)
    native.runPhase(self, numberOf(self, phase, "runPhase: the phase"), dt)
end

local systemOptions = {
    phase = check.later,
    run = check.later,
    name = check.name,
    runIf = check.callable,
    before = check.list,
    after = check.list,
    commitBefore = check.boolean,
    commitAfter = check.boolean,
}

---@param options tecs.SystemOptions
---@return string name
function World:addSystem(options)
    native.checkWorld(self)
    check.options(options, "addSystem", systemOptions)
    check.callable(options.run, "addSystem: run")
    local phase = numberOf(self, options.phase, "addSystem: phase")
    return (native.addSystem(self, options, phase, { run = options.run, runIf = options.runIf }))
end

--- Returns whether there was such a system.
---@type fun(self: tecs.World, name: string): boolean
World.removeSystem = native.removeSystem

--- Returns true, or false and the reason.
---@type fun(self: tecs.World, name: string, enabled: boolean): boolean, string?
World.setSystemEnabled = native.setSystemEnabled

--- New records, in run order.
---@type fun(self: tecs.World): tecs.SystemInfo[]
World.listSystems = native.listSystems

return systems
