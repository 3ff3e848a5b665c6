--- Makes the columns that archetypes hand out. Their rows count from 1.
local ffi = require("ffi")
local check = require("tecs.internal.check")
local leaves = require("tecs.internal.leaves")
local storage = require("tecs.ecs.storage")

local cast = ffi.cast
local columnAddress, rowCount, rowEdge = leaves.column, leaves.rowCount, leaves.rowEdge
local epochOf, nextOwedRow = leaves.epoch, leaves.nextOwedRow

local columns = {}

local Indices = ffi.typeof("const int32_t *")
local INDEX_SIZE = 4

---@class tecs.Column Stands in where a row is more than its bytes.
---@field _archetype tecs.Archetype
---@field _kind tecs.Kind
---@field _target tecs.Entity
---@field _indices ffi.cdata*? Of a table column.
---@field _values table?
---@field _epoch number? When its tables were last built.
---@field _view any A `tecs_lua_view`.

---@param self tecs.Column
---@param row integer
---@param value any
local function writeRow(self, row, value)
    local kind = self._kind
    if kind.relationship then
        check.fail("a column of %s cannot be assigned to; set an edge with world:set", kind.name)
    elseif type(value) == "nil" then
        check.refuse(value, "a row of " .. kind.name, "a value")
    end
    self._archetype:set(row, kind.type, value)
end

local ConvertedColumn = { __newindex = writeRow }

---@param self tecs.Column
---@param row integer
function ConvertedColumn.__index(self, row)
    local kind, view = self._kind, self._view
    if type(row) ~= "number" then
        check.refuse(row, "a row", "a number")
    elseif row < 1 or row > rowCount(view) or row % 1 ~= 0 then
        return nil
    elseif kind.size == 0 then
        return kind.type
    end
    local address = kind.sparse and rowEdge(view, row - 1, kind.id, 0)
        or columnAddress(view, kind.id, self._target, false) + (row - 1) * kind.size
    return (kind.read(self._archetype._world, address))
end

local TableColumn = { __newindex = writeRow }

---@param self tecs.Column
---@param row integer
function TableColumn.__index(self, row)
    if type(row) ~= "number" then
        check.refuse(row, "a row", "a number")
    elseif row >= 1 and row <= self._view._count[0] then
        local index = self._indices[row]
        return self._values[index] or storage.findTable(self._archetype._world, self._kind, index)
    end
    return nil
end

--- Builds the tables that the column's rows are still owed. Left to the game's loop, that work
--- would be what the compiler records, and the loop would stay slow.
---@param column tecs.Column
function columns.buildOwedTables(column)
    local world, kind = column._archetype._world, column._kind
    local epoch = epochOf(world._handle)
    if column._epoch == epoch then
        return
    end
    column._epoch = epoch
    local row = nextOwedRow(world._handle, column._view, kind.id, 0)
    while row >= 0 and epochOf(world._handle) == epoch do
        storage.findTable(world, kind, column._indices[row + 1])
        row = nextOwedRow(world._handle, column._view, kind.id, row + 1)
    end
end

--- The type of a pointer through which the FFI can read and write whole rows, if there is one.
---@param kind tecs.Kind
---@return ffi.ctype*?
local function rawPointer(kind)
    local structure = kind.plain and kind.structure
    if not structure or kind.storage == "struct" then
        return structure and structure.pointer or nil
    end
    local field = structure.layout.fields[1]
    local isBare = field.member == field.name and field.size == kind.size and not field.structure
    return isBare and field.type ~= "pointer" and ffi.typeof(field.type .. " *") or nil
end

---@type table<tecs.Kind, ffi.ctype*|false>
local rawPointers = {}

---@param archetype tecs.Archetype
---@param kind tecs.Kind
---@param target tecs.Entity
---@param address number Of the first row.
---@return any
function columns.make(archetype, kind, target, address)
    if rawPointers[kind] == nil then
        rawPointers[kind] = rawPointer(kind) or false
    end
    if rawPointers[kind] then
        return (cast(rawPointers[kind] --[[@as ffi.ctype*]], address - kind.size))
    end
    local column = { _archetype = archetype, _kind = kind, _target = target }
    column._view = archetype._view
    if kind.storage == "table" and not kind.relationship then
        column._indices = cast(Indices, address - INDEX_SIZE)
        column._epoch = -1
        column._values = archetype._world._values
        return (setmetatable(column, TableColumn))
    end
    return (setmetatable(column, ConvertedColumn))
end

return columns
