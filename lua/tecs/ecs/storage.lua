--- Gives each sort of component its constructor, and its way into and out of a column.
local ffi = require("ffi")
local check = require("tecs.internal.check")
local Code = require("tecs.internal.code")
local constructors = require("tecs.internal.constructors")
local leaves = require("tecs.internal.leaves")
local native = require("tecs.internal.native")
local struct = require("tecs.internal.struct")

local cast = ffi.cast
local keepTable, validate, sharedValues = leaves.keepTable, leaves.validate, native.sharedValues

local storage = {}

local TableCell = ffi.typeof("struct { int32_t index; }")
local TableEdge = ffi.typeof("struct { int64_t target; int32_t index; }")

---@param kind tecs.Kind
---@param recipe tecs.Recipe
---@param options table
local function addConstructors(kind, recipe, options)
    local call, new = constructors.build(recipe, options)
    constructors.makeCallable(kind.type, call, kind.name)
    local custom = options.new
    kind.type.new = custom or new
    if custom and kind.storage == "table" and not kind.relationship then
        function kind.type.new(data)
            local instance = custom(data)
            check.table(instance, kind.name .. ": the result of new")
            return getmetatable(instance) and instance or setmetatable(instance, kind.metatable)
        end
    end
    if kind.storage == "table" or options.init or options.__call then
        function kind.fresh()
            return (call(kind.type))
        end
    end
end

--- Each kind gets a function of its own, in which the compiler knows the type.
---@param kind tecs.Kind
---@param selector string
---@return function
local function makeReader(kind, selector)
    local code = Code.new({ cast = cast, pointer = kind.structure.pointer })
    code:add("return cast(pointer, address)%s", selector)
    return code:compile("world, address")
end

---@param kind tecs.Kind
---@return boolean
local function isPlain(kind)
    local structure = kind.structure --[[@as tecs.Structure]]
    return not (kind.relationship or structure.hasStrings or structure.traits.hooked)
end

---@param kind tecs.Kind
function storage.tag(kind)
    kind.storage, kind.size, kind.plain = "tag", 0, true
    constructors.makeCallable(kind.type, function(class, extra)
        if extra ~= nil then
            check.fail("%s is a tag, which takes no arguments", kind.name)
        end
        return class
    end, kind.name)
end

---@param kind tecs.Kind Has its structure.
---@param options table
function storage.struct(kind, options)
    local structure = kind.structure --[[@as tecs.Structure]]
    kind.storage, kind.size, kind.plain = "struct", structure.layout.size, isPlain(kind)
    kind.scratch = struct.scratch(structure.ctype)
    local copyToScratch = struct.copier(structure, kind.scratch)
    kind.stage = not structure.hasStrings and copyToScratch or function(instance)
        kind.lender = instance
        return (copyToScratch(instance))
    end
    kind.read = makeReader(kind, "[0]")
    local recipe = constructors.structRecipe(structure)
    if kind.validated then
        local function isValid(instance)
            return validate(kind.id, kind.stage(instance)) == 0
        end
        kind.isValid = options.isValid or isValid
        function recipe.finish(instance)
            if not kind.isValid(instance) and not isValid(instance) then
                native.raise()
            end
        end
    end
    addConstructors(kind, recipe, options)
end

---@param kind tecs.Kind Has its structure.
function storage.scalar(kind)
    local structure = kind.structure --[[@as tecs.Structure]]
    local field = structure.layout.fields[1]
    local scratch, assign = struct.scratch(structure.ctype), field.assign
    if field.type == "string" then
        local what = kind.name .. ": value"
        function assign(self, text)
            check.string(text, what)
            self[field.member], kind.lender = text, text
        end
    end
    kind.storage, kind.size = "scalar", structure.layout.size
    kind.plain = isPlain(kind) and not kind.validated
    kind.scratch, kind.metatable = scratch, { __index = kind.type }
    kind.read = makeReader(kind, ("[%q]"):format(field.name))
    function kind.stage(wrapper)
        assign(scratch, wrapper.value)
        return scratch
    end

    local default = structure.defaults[field.name]
    constructors.makeCallable(kind.type, function(_, value)
        if type(value) == "nil" then
            value = default
        end
        assign(scratch, value)
        return (setmetatable({ value = value }, kind.metatable))
    end, kind.name)
    function kind.type.new(data)
        check.options(data, kind.name .. ".new", { value = check.later })
        return (kind.type(data.value))
    end
end

---@param pattern table?
---@param kind tecs.Kind
---@param target tecs.Entity?
---@return table
local function buildOwedTable(pattern, kind, target)
    if pattern then
        return (kind.copy(pattern))
    end
    return (target and kind.type(target) or kind.type())
end

--- The table of a row that the world's own values lack: one that is shared, or not built yet.
---@param world tecs.World
---@param kind tecs.Kind
---@param index integer
---@param target tecs.Entity?
---@return table
function storage.findTable(world, kind, index, target)
    return sharedValues[index] or native.buildTable(world, index, buildOwedTable, kind, target)
end

--- An edge's target is kept outside its table, where it cannot be assigned to.
---@param kind tecs.Kind
---@param targets table<table, tecs.Entity>
---@return table
local function edgeMetatable(kind, targets)
    return {
        __index = function(self, key)
            if key == "target" then
                return targets[self]
            end
            return kind.type[key]
        end,
        __newindex = function(self, key, value)
            if key == "target" then
                struct.refuseTarget(kind.name)
            end
            rawset(self, key, value)
        end,
    }
end

---@param world tecs.World
---@param instance table
---@param pattern boolean?
---@return integer index
local function keep(world, instance, pattern)
    local index = keepTable(world._handle, pattern == true)
    if index < 0 then
        native.checkWorld(world)
        native.raise()
    end
    world._values[index] = instance
    return index
end

---@param kind tecs.Kind
local function addTableAccess(kind)
    local ctype = kind.relationship and TableEdge or TableCell
    local scratch, pointer = struct.scratch(ctype), ffi.typeof("$ *", ctype)
    kind.size, kind.scratch = ffi.sizeof(ctype) --[[@as integer]], scratch

    ---@param instance table
    ---@param world tecs.World? Without one, the state keeps the table.
    ---@param pattern boolean? Each row is to get a copy.
    function kind.stage(instance, world, pattern)
        if kind.relationship then
            scratch.target = instance.target or 0
        end
        scratch.index = world and keep(world, instance, pattern) or native.shareTable(instance)
        return scratch, scratch.index
    end

    function kind.read(world, address)
        local cell = cast(pointer, address) --[[@as any]]
        return world._values[cell.index] or storage.findTable(
            world, kind, cell.index, kind.relationship and tonumber(cell.target) or nil)
    end
end

---@param kind tecs.Kind Has its field names.
---@param defaults table In field order.
---@param options table
function storage.table(kind, defaults, options)
    local targets = kind.relationship and setmetatable({}, { __mode = "k" }) or nil
    kind.storage = "table"
    kind.metatable = targets and edgeMetatable(kind, targets) or { __index = kind.type }
    function kind.copy(instance)
        local copy = {}
        for key, value in pairs(instance) do
            copy[key] = value
        end
        if targets then
            targets[copy] = targets[instance]
        end
        return (setmetatable(copy, getmetatable(instance)))
    end
    addTableAccess(kind)
    local recipe =
        constructors.tableRecipe(kind.name, kind.fieldNames, defaults, kind.metatable, targets)
    addConstructors(kind, recipe, options)
end

return storage
