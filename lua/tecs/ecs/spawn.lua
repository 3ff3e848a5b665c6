--- Spawns entities.
---
--- Each list of argument types gets a function of its own, which reads the constructors' fields
--- before it calls C and writes them straight into the pending row. No instance then escapes, so
--- the compiler drops its allocation.
local ffi = require("ffi")
local check = require("tecs.internal.check")
local Code = require("tecs.internal.code")
local fields = require("tecs.internal.fields")
local kinds = require("tecs.ecs.kinds")
local leaves = require("tecs.internal.leaves")
local native = require("tecs.internal.native")
local packing = require("tecs.ecs.packing")
local world = require("tecs.ecs.world")

local handleOf = world.handleOf

---@class tecs.World
local World = world.World

local MOST_ARGUMENTS = 12
--- A function has at most 200 locals.
local MOST_LOADED_MEMBERS = 100

local Components = ffi.typeof("struct { uint32_t id; int64_t target; }[?]")

--- Takes any arguments, and says what is wrong with them.
---@param self tecs.World
---@param at tecs.Entity?
---@param ... any
---@return tecs.Entity
local function spawnPacked(self, at, ...)
    native.checkWorld(self)
    local pack = packing.pack(self, { ... }, select("#", ...), "spawn: each argument")
    local entity = native.spawn(self, pack.values, pack.count, at)
    packing.finish(pack, entity)
    return entity
end

---@class tecs.SpawnPart
---@field kind tecs.Kind
---@field default boolean The engine supplies the value.

---@param self tecs.World
---@param number integer
---@param parts tecs.SpawnPart[]
---@return table shape Empty if the engine has no short path for these components.
local function findShape(self, number, parts)
    local list = Components(#parts)
    for index, part in ipairs(parts) do
        list[index - 1].id = part.kind.id
    end
    local found = leaves.findShape(self._handle, list, #parts)
    local shape = found ~= nil and { native = found, rows = leaves.shapeValues(found) } or {}
    self._shapes[number] = shape
    return shape
end

---@param parts tecs.SpawnPart[]
---@return boolean
local function fitsShape(parts)
    local members = 0
    for _, part in ipairs(parts) do
        local kind = part.kind
        local structure = kind.structure
        if not kind.plain or kind.validated and part.default then
            return false
        elseif structure and structure.hasBounds and not structure.members then
            return false
        end
        members = members + (structure and structure.members and #structure.members or 0)
    end
    return members <= MOST_LOADED_MEMBERS
end

--- Loads one argument's members into locals.
---@param code tecs.Code
---@param part tecs.SpawnPart
---@param index integer
---@param tests string[] Gets what the values must pass.
---@param stores string[] Gets the lines that write them.
local function emitLoads(code, part, index, tests, stores)
    local kind, source = part.kind, "v" .. index
    local structure = kind.structure --[[@as tecs.Structure]]
    code:constant("pointer" .. index, structure.pointer)
    if part.default then
        code:constant("defaults" .. index, structure.defaults)
        source = "defaults" .. index
    elseif kind.storage == "scalar" then
        code:add("local staged%d = stage%d(v%d, self)", index, index, index)
        source = "staged" .. index
    end
    if kind.validated then
        tests[#tests + 1] = ("parts[%d].kind.isValid(%s)"):format(index, source)
    end
    stores[#stores + 1] = ("row = cast(pointer%d, rows[%d])"):format(index, index - 1)
    if not structure.members then
        stores[#stores + 1] = ("copy(row, %s, %d)"):format(source, kind.size)
        return
    end
    local variables = {}
    for position, member in ipairs(structure.members) do
        variables[member] = ("m%d_%d"):format(index, position)
        code:add("local %s = %s[%q]", variables[member], source, member)
        stores[#stores + 1] = ("row[%q] = %s"):format(member, variables[member])
    end
    for _, field in ipairs(structure.layout.fields) do
        if field.minimum then
            tests[#tests + 1] = fields.boundsTest(field, variables[field.member])
        end
    end
end

local shapeCount = 0

--- The path for plain data, which C never has to look at.
---@param code tecs.Code
---@param parts tecs.SpawnPart[]
local function emitShapePath(code, parts)
    shapeCount = shapeCount + 1
    code:add("local shape = self._shapes[%d] or findShape(self, %d, parts)", shapeCount, shapeCount)
    code:add("if shape.native then")
    local tests, stores = { "true" }, {}
    for index, part in ipairs(parts) do
        if part.kind.structure then
            emitLoads(code, part, index, tests, stores)
        end
    end
    code:add("if %s then", table.concat(tests, " and "))
    code:add("local entity = spawnShape(handle, shape.native)")
    code:add("if entity > 0 then local rows, row = shape.rows %s return entity end",
        table.concat(stores, "\n"))
    code:add("end end")
end

--- The path for anything else, as long as no observer is waiting.
---@param code tecs.Code
---@param parts tecs.SpawnPart[]
local function emitStagedPath(code, parts)
    local values, tables = packing.Values(#parts), {}
    for index, part in ipairs(parts) do
        values[index - 1].id = part.kind.id
        values[index - 1].data = not part.default and part.kind.scratch or nil
        if part.kind.storage == "table" then
            tables[#tables + 1] = index
        elseif not part.default then
            code:add("stage%d(v%d)", index, index)
        end
    end
    -- Tables go last, so that none is held when an argument is refused.
    for _, index in ipairs(tables) do
        code:add("local _, held%d = stage%d(v%d, self)", index, index, index)
    end
    code:constant("values", values)
    code:add("local entity = spawn(handle, values, %d)", #parts)
    for _, index in ipairs(tables) do
        code:add("releaseTable(handle, held%d)", index)
    end
    code:add("if entity > 0 then return entity elseif entity < 0 then raise() end")
end

---@param signatures table[]
---@return function
local function generateSpawner(signatures)
    local parts, seen, repeats = {}, {}, false
    local code = Code.new({
        parts = parts,
        cast = ffi.cast,
        copy = ffi.copy,
        findShape = findShape,
        spawnShape = leaves.spawnShape,
        spawn = leaves.spawn,
        releaseTable = leaves.releaseTable,
        raise = native.raise,
        spawnPacked = spawnPacked,
    })
    for index, signature in ipairs(signatures) do
        local kind, isBare = signature.kind or signature, signature.kind ~= nil
        parts[index] = { kind = kind, default = isBare and not kind.fresh }
        if isBare and kind.fresh then
            code:add("v%d = parts[%d].kind.fresh()", index, index)
        end
        if kind.stage then
            code:constant("stage" .. index, kind.stage)
        end
        repeats, seen[kind] = repeats or seen[kind], true
    end
    -- A kind has only one place to stage a value in.
    if not repeats then
        if fitsShape(parts) then
            emitShapePath(code, parts)
        end
        emitStagedPath(code, parts)
    end
    code:add("return (spawnPacked(%s))", Code.sequence("v", #parts, "self, nil"))
    return code:compile(Code.sequence("v", #parts, "self, handle"))
end

--- A tree with a level for each argument, and the function for them at the end.
local spawners = {}

--- Adds the function for these arguments, if they can have one, and spawns them.
---@param self tecs.World
---@param ... any
---@return tecs.Entity
local function spawnUnfamiliar(self, ...)
    local signatures = {}
    for index = 1, select("#", ...) do
        signatures[index] = kinds.signature((select(index, ...)))
        if not signatures[index] then
            return (spawnPacked(self, nil, ...))
        end
    end
    local node = spawners
    for _, signature in ipairs(signatures) do
        node[signature] = node[signature] or {}
        node = node[signature]
    end
    node.spawn = generateSpawner(signatures)
    return (node.spawn(self, self._handle, ...))
end

--- By number of arguments, the function that walks the tree.
local finders = {}

---@param count integer
---@return function
local function generateFinder(count)
    local code = Code.new({
        spawners = spawners,
        signature = kinds.signature,
        spawnUnfamiliar = spawnUnfamiliar,
    })
    code:add("local node = spawners")
    for index = 1, count do
        code:add("node = node and node[signature(v%d)]", index)
    end
    local parameters = Code.sequence("v", count, "self, handle")
    code:add("if node and node.spawn then return (node.spawn(%s)) end", parameters)
    code:add("return (spawnUnfamiliar(%s))", Code.sequence("v", count, "self"))
    finders[count] = code:compile(parameters)
    return finders[count]
end

--- Reserves an id, and stages an entity with these instances, tags and default values.
---@param ... any
---@return tecs.Entity
function World:spawn(...)
    local handle, count = handleOf(self), select("#", ...)
    if count > MOST_ARGUMENTS then
        return (spawnPacked(self, nil, ...))
    end
    return ((finders[count] or generateFinder(count))(self, handle, ...))
end

--- As `spawn` with a given id, whose slot must be free. Adds no state tag.
---@param entity tecs.Entity
---@param ... any
---@return tecs.Entity
function World:spawnAt(entity, ...)
    handleOf(self)
    check.entity(entity, "spawnAt: the id")
    return (spawnPacked(self, entity, ...))
end
