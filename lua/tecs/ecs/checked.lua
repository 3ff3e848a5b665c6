--- Stand-ins for columns and references in a checked world, which raise once they have expired.
local check = require("tecs.internal.check")
local fields = require("tecs.internal.fields")
local leaves = require("tecs.internal.leaves")
local native = require("tecs.internal.native")

local epochOf = leaves.epoch

local checked = {}

--- The key under which a stand-in keeps what it knows, where no field can clash with it.
local STATE = {}

---@class tecs.StandIn
---@field world tecs.World
---@field epoch number
---@field name string
---@field target any
---@field structure tecs.Structure? Of the target, or of its elements.
---@field view ffi.cdata*? Of the archetype that has the rows.
---@field first integer?
---@field last integer?

---@param world tecs.World
---@param metatable table
---@param state table
---@return table
local function standIn(world, metatable, state)
    state.world, state.epoch = world, epochOf(world._handle)
    return (setmetatable({ [STATE] = state }, metatable))
end

---@param self table
---@return tecs.StandIn
local function live(self)
    local state = self[STATE]
    if epochOf(state.world._handle) ~= state.epoch then
        native.checkWorld(state.world)
        check.fail("this %s expired at a barrier, clear, compaction or load; get it again",
            state.name)
    end
    return state
end

---@param self table
---@return any
local function unwrap(self)
    return live(self).target
end

---@param value any
---@return any
local function unwrapAny(value)
    if type(value) == "table" and rawget(value, STATE) then
        return (unwrap(value))
    end
    return value
end

--- Writes as an unchecked world would, but with the error at the game's line.
---@param target any
---@param key any
---@param value any
---@param name string
local function write(target, key, value, name)
    local stored, cause = pcall(fields.setRaw, target, key, unwrapAny(value))
    if not stored then
        check.fail("%s: cannot write '%s': %s", name, key, check.withoutPosition(cause))
    end
end

--- For columns, entity arrays and array fields.
local Sequence = { __instance = unwrap }

---@param self table
---@param position any
---@return tecs.StandIn
local function select(self, position)
    local state = live(self)
    local last = state.last or #state.view
    local inRange = type(position) == "number" and position >= state.first and position <= last
    if not inRange or position % 1 ~= 0 then
        check.fail("%s %s is out of range for this %s, which goes from %d to %d",
            state.view and "row" or "index", tostring(position), state.name, state.first, last)
    end
    return state
end

---@param position integer
function Sequence:__index(position)
    local state = select(self, position)
    local value = state.target[position]
    return state.structure and checked.reference(state.world, state.structure, value) or value
end

---@param position integer
---@param value any
function Sequence:__newindex(position, value)
    local state = select(self, position)
    write(state.target, position, value, state.name)
end

---@param self table
---@param key any
local function readField(self, key)
    local state = live(self)
    local value, field = state.target[key], state.structure.byName[key]
    if field and field.count > 0 then
        return (standIn(state.world, Sequence, {
            name = ("array %s.%s"):format(field.owner, key),
            target = value,
            structure = field.structure,
            first = 0,
            last = field.count - 1,
        }))
    elseif field and field.structure then
        return (checked.reference(state.world, field.structure, value))
    end
    return value
end

---@param self table
---@param key any
---@param value any
local function writeField(self, key, value)
    local state = live(self)
    write(state.target, key, value, state.structure.name)
end

---@type table<tecs.Structure, {metatable: table, name: string}>
local referenceClasses = {}

---@param structure tecs.Structure
---@return {metatable: table, name: string}
local function makeReferenceClass(structure)
    local metatable = {}
    function metatable.__tostring(self)
        return (tostring(unwrap(self)))
    end
    for name, method in pairs(structure.traits.metatable or {}) do
        metatable[name] = method
    end
    metatable.__index, metatable.__newindex, metatable.__instance = readField, writeField, unwrap
    local class = { metatable = metatable, name = "reference to " .. structure.name }
    referenceClasses[structure] = class
    return class
end

---@param world tecs.World
---@param structure tecs.Structure
---@param target ffi.cdata*
---@return table
function checked.reference(world, structure, target)
    local class = referenceClasses[structure] or makeReferenceClass(structure)
    local state = { name = class.name, target = target, structure = structure }
    return (standIn(world, class.metatable, state))
end

---@param archetype tecs.Archetype
---@param kind tecs.Kind
---@param column any
---@return table
function checked.column(archetype, kind, column)
    return (standIn(archetype._world, Sequence, {
        name = "column of " .. kind.name,
        target = column,
        structure = kind.storage == "struct" and kind.structure or nil,
        view = archetype._view,
        first = 1,
    }))
end

--- A userdata, because LuaJIT ignores a table's `__len`.
---@param archetype tecs.Archetype
---@return userdata
function checked.entities(archetype)
    local view = archetype._view
    local state = { name = "entity array", target = view, view = view, first = 0 }
    local rows, entities = standIn(archetype._world, Sequence, state), newproxy(true)
    local metatable = getmetatable(entities)
    metatable.__index, metatable.__newindex = rows, rows
    function metatable.__len()
        return rows[0]
    end
    return entities
end

return checked
