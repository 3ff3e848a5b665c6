--- Saves and rebuilds the values that C cannot copy by field: tables, and types with hooks.
local ffi = require("ffi")
local check = require("tecs.internal.check")
local encoding = require("tecs.ecs.snapshot.encoding")
local kinds = require("tecs.ecs.kinds")
local native = require("tecs.internal.native")

---@class tecs.Saver What src/lua/snapshot/value_hooks.c calls.
---@field save fun(world: tecs.World, address: number): string?
---@field load fun(world: tecs.World, address: number, bytes: string)

local savers = {}

local Pointer, TargetPointer = ffi.typeof("void *"), ffi.typeof("int64_t *")

--- The fields of a struct, in the form that its `new` takes.
---@param kind tecs.Kind
---@param instance any
---@param address number
---@return table
local function copyFields(kind, instance, address)
    local data = native.savedFields(kind.id, address)
    for _, field in ipairs(kind.structure.layout.fields) do
        local name = field.name
        local isWide = field.type == "int64_t" or field.type == "uint64_t"
        if isWide and field.count == 0 then
            data[name] = instance[name]
        elseif isWide then
            for index = 1, field.count do
                data[name][index] = instance[name][index - 1]
            end
        elseif data[name] == false and field.type ~= "bool" then
            data[name] = nil
        end
    end
    return data
end

---@param kind tecs.Kind
---@param world tecs.World
---@param address number
---@return string?
local function save(kind, world, address)
    local data = kind.read(world, address)
    if kind.serialize then
        data = kind.serialize(data)
        if type(data) == "nil" then
            return nil
        elseif type(data) ~= "table" then
            check.refuse(data, "the result of serialize", "a plain table or nil")
        end
    elseif kind.storage ~= "table" then
        data = copyFields(kind, data, address)
    end
    return (encoding.encode(data, kind.name))
end

--- `new` supplies what the save lacks. The saved keys go over its result, since `init` may have
--- reset a field, and a table may hold more than it declared.
---@param kind tecs.Kind
---@param data table
---@return table
local function rebuildTable(kind, data)
    local declared = { target = kind.relationship and data.target or nil }
    for _, name in ipairs(kind.fieldNames) do
        declared[name] = data[name]
    end
    local instance = kind.type.new(declared)
    for key, value in pairs(data) do
        if key ~= "target" or not kind.relationship then
            rawset(instance, key, value)
        end
    end
    return instance
end

---@param kind tecs.Kind
---@param world tecs.World
---@param data table
---@param hasOwnNew boolean
---@return any
local function rebuild(kind, world, data, hasOwnNew)
    if kind.deserialize then
        return (kind.deserialize(world, data))
    elseif kind.storage == "table" and not hasOwnNew then
        return (rebuildTable(kind, data))
    end
    return (kind.type.new(data))
end

--- Nil for a type that is saved by field, or not at all.
---@param kind tecs.Kind
---@param options tecs.ComponentOptions
---@param isTable boolean?
---@return tecs.Saver?
function savers.create(kind, options, isTable)
    if kind.transient or not (isTable or kind.serialize or kind.deserialize) then
        return nil
    end
    local saver, hasOwnNew = {}, options.new ~= nil

    function saver.save(world, address)
        return (save(kind, world, address))
    end

    function saver.load(world, address, bytes)
        local data = encoding.decode(bytes)
        check.table(data, "the saved value")
        local target = kind.relationship and tonumber(ffi.cast(TargetPointer, address)[0])
        if target then
            data.target = target
        end
        local built = rebuild(kind, world, data, hasOwnNew)
        if type(built) == "nil" then
            check.refuse(built, "the result of deserialize", "an instance of " .. kind.name)
        end
        local _, instance = kinds.resolvePair(kind.type, built, "the component being loaded")
        if target and instance.target ~= target then
            check.fail("deserialize must return an edge to data.target")
        elseif type(instance) ~= "nil" then
            ffi.copy(ffi.cast(Pointer, address), (kind.stage(instance, world)), kind.size)
        end
    end

    return saver
end

return savers
