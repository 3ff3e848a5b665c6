--- Saving a world, loading it back, and hashing it.
local buffer = require("string.buffer")
local ffi = require("ffi")
local check = require("tecs.internal.check")
local encoding = require("tecs.ecs.snapshot.encoding")
local native = require("tecs.internal.native")
local queries = require("tecs.ecs.queries")

---@class tecs.World
local World = require("tecs.ecs.world").World

---@class tecs.SaveOptions
---@field format "binary"|"table"?
---@field buffer string.buffer? To reset and reuse.
---@field path string? Also writes this file. A crash leaves the earlier one whole.
---@field filterQuery tecs.QueryOptions? Saves only the entities that it matches.
---@field layers integer[]? The allowed `Transform2D` layers. Entities without one pass.
---@field customData table<string, any>?

---@class tecs.SaveResult
---@field format "binary"|"table"
---@field buffer string.buffer?
---@field snapshot tecs.TableSnapshot?

---@class tecs.SnapshotPrelude
---@field version integer
---@field nextEntityId integer
---@field entityCount integer
---@field archetypeCount integer
---@field componentTable {name: string}[]

---@class tecs.SnapshotHandler
---@field name string The key of its data.
---@field save (fun(world: tecs.World): any)? Nil saves nothing.
---@field validate (fun(value: any): boolean?, string?)? Refuses by raising, or by returning false.
---@field load fun(world: tecs.World, value: any)? Runs only if the key was saved.
---@field finish fun(world: tecs.World, prelude: tecs.SnapshotPrelude)?

local HIGHEST_LAYER = 31

local Pointer = ffi.typeof("const void *")

---@param value any
---@return boolean
local function isBuffer(value)
    return type(value) == "userdata" and getmetatable(value) == "buffer"
end

---@param key string
---@param value any
---@return string
local function encode(key, value)
    return (encoding.encode(value, ("data[%q]"):format(key)))
end

---@param key any
---@param value any
---@param what string
---@return table
local function makeData(key, value, what)
    check.name(key, what)
    return { key = key, bytes = encode(key, value), isLuaValue = true }
end

--- What C saved under a key is a string to Lua.
---@param bytes string
---@param isLuaValue boolean
---@return any
local function readData(bytes, isLuaValue)
    if isLuaValue then
        return (encoding.decode(bytes))
    end
    return bytes
end

local saveOptions = {
    path = check.name,
    filterQuery = function(value, what)
        check.table(value, what)
        if rawget(value, "_handle") then
            check.fail("%s must be the options that newQuery takes, not a query", what)
        end
    end,
    layers = check.list,
    customData = check.table,
    format = function(value, what)
        if value ~= "binary" and value ~= "table" then
            check.refuse(value, what, '"binary" or "table"')
        end
    end,
    buffer = function(value, what)
        if not isBuffer(value) then
            check.refuse(value, what, "a string.buffer")
        end
    end,
}

---@param layers integer[]
---@return integer
local function layerMask(layers)
    local mask = 0
    for _, layer in ipairs(layers) do
        check.integer(layer, "saveSnapshot: each layer", 0, HIGHEST_LAYER)
        mask = bit.bor(mask, bit.lshift(1, layer))
    end
    return mask % 2 ^ 32
end

--- The options as C takes them.
---@param options tecs.SaveOptions
---@return table
local function describeSave(options)
    local data = {}
    for key, value in pairs(options.customData or {}) do
        data[#data + 1] = makeData(key, value, "saveSnapshot: each key of customData")
    end
    table.sort(data, function(first, second)
        return first.key < second.key
    end)
    local filter = options.filterQuery
    return {
        data = data,
        layers = options.layers and layerMask(options.layers),
        filter = filter and queries.describe(filter, "saveSnapshot: filterQuery"),
    }
end

--- Commits, then saves. A save that raises leaves the buffer and the file as they were.
---@param options tecs.SaveOptions?
---@return tecs.SaveResult
function World:saveSnapshot(options)
    native.checkWorld(self)
    options = options == nil and {} or options
    check.options(options, "saveSnapshot", saveOptions)
    ---@cast options tecs.SaveOptions
    if options.format == "table" then
        if options.buffer or options.path then
            check.fail("saveSnapshot: buffer and path are for the binary format")
        end
        local write = require("tecs.ecs.snapshot.write")
        return { format = "table", snapshot = write(native.saveTable(self, describeSave(options))) }
    end
    local out = options.buffer or buffer.new()
    native.saveBinary(self, describeSave(options), function(address, size)
        out:reset():putcdata(ffi.cast(Pointer, address), size)
    end, options.path)
    return { format = "binary", buffer = out }
end

local LONGEST_PATH = 4095

--- A snapshot's header has zero bytes, so one line of text is not a snapshot.
---@param source any
---@return boolean
local function looksLikePath(source)
    return type(source) == "string" and #source <= LONGEST_PATH
        and source:find("[./]") ~= nil and not source:find("[%z%c]")
end

--- Replaces the world's entities. A snapshot that does not fit is refused before anything changes.
---@param source string|string.buffer|tecs.TableSnapshot|tecs.SaveResult|{path: string}
---@return tecs.SnapshotPrelude
function World:loadSnapshot(source)
    native.checkWorld(self)
    ---@type any
    local snapshot = source
    if type(snapshot) == "table" and snapshot.path ~= nil then
        check.options(snapshot, "loadSnapshot", { path = saveOptions.path })
        return (native.loadBinary(self, snapshot.path, true))
    elseif type(snapshot) == "table" and snapshot.format ~= nil then
        snapshot = snapshot.buffer or snapshot.snapshot
    end
    if type(snapshot) == "table" then
        return (native.loadTable(self, require("tecs.ecs.snapshot.read")(snapshot)))
    elseif type(snapshot) ~= "string" and not isBuffer(snapshot) then
        check.refuse(snapshot, "loadSnapshot: the source",
            "bytes, a buffer, a table snapshot or the result of saveSnapshot")
    elseif looksLikePath(snapshot) then
        check.fail("%q is not a Tecs snapshot; to load that file, give {path = ...}", snapshot)
    end
    -- A buffer is copied, since a callback may save into it during the load.
    return (native.loadBinary(self, tostring(snapshot)))
end

--- Commits, then gives 16 hexadecimal digits that digest what an unfiltered snapshot would hold.
---@type fun(self: tecs.World): string
World.hash = native.hash

local handlerOptions = {
    name = check.name,
    save = check.callable,
    validate = check.callable,
    load = check.callable,
    finish = check.callable,
}

---@param load fun(world: tecs.World, value: any)
---@return function
local function loadCallback(load)
    return function(world, bytes, isLuaValue)
        load(world, readData(bytes, isLuaValue))
    end
end

--- Saves and restores state that lives outside entities.
---@param handler tecs.SnapshotHandler
function World:addSnapshotHandler(handler)
    native.checkWorld(self)
    check.options(handler, "addSnapshotHandler", handlerOptions)
    local name, save, validate = handler.name, handler.save, handler.validate
    check.name(name, "addSnapshotHandler: name")
    native.addSnapshotHandler(self, name, {
        save = save and function(world)
            local value = save(world)
            return type(value) ~= "nil" and encode(name, value) or nil
        end,
        -- Without the game's own, this still finds damage before the world changes.
        validate = function(_, bytes, isLuaValue)
            local value = readData(bytes, isLuaValue)
            if validate then
                local accepted, reason = validate(value)
                if accepted == false or not accepted and reason ~= nil then
                    check.fail("%s", tostring(reason or "validate returned false"))
                end
            end
        end,
        load = handler.load and loadCallback(handler.load),
        finish = handler.finish,
    })
end

---@class tecs.SnapshotEvent: tecs.EventType
---@field _world tecs.World
---@field _operation lightuserdata
---@field _number integer

local saveEvent, startEvent, finishEvent = native.snapshotEvents()

---@class tecs.OnSnapshotSave: tecs.SnapshotEvent Comes before entities are chosen, for a hash too.
local OnSnapshotSave = saveEvent

---@class tecs.StartSnapshotLoad: tecs.SnapshotEvent Comes between the entities and the keyed data.
local StartSnapshotLoad = startEvent

---@class tecs.FinishSnapshotLoad: tecs.EventType
---@field prelude tecs.SnapshotPrelude
local FinishSnapshotLoad = finishEvent

---@param event any
---@param class tecs.EventType
local function checkEvent(event, class)
    if type(event) ~= "table" or event.eventId ~= class.eventId or not event._operation then
        check.wrongSelf(event, ("the %s that an observer was given"):format(class))
    end
end

--- Stores a plain value under a key.
---@param key string
---@param value any
function OnSnapshotSave:addData(key, value)
    checkEvent(self, OnSnapshotSave)
    local data = makeData(key, value, "addData: the key")
    native.addSavedData(self._world, self._operation, self._number, data)
end

--- Leaves out every entity that has the component.
---@param component tecs.ComponentType
function OnSnapshotSave:exclude(component)
    checkEvent(self, OnSnapshotSave)
    native.excludeFromSave(self._world, self._operation, self._number, component)
end

--- Calls `callback` in this load if the key was saved.
---@param key string
---@param callback fun(value: any, world: tecs.World)
function StartSnapshotLoad:onData(key, callback)
    checkEvent(self, StartSnapshotLoad)
    check.name(key, "onData: the key")
    check.callable(callback, "onData: the callback")
    native.onLoadedData(self._world, self._operation, self._number, key, {
        load = loadCallback(function(world, value)
            callback(value, world)
        end),
    })
end

return {
    OnSnapshotSave = OnSnapshotSave,
    StartSnapshotLoad = StartSnapshotLoad,
    FinishSnapshotLoad = FinishSnapshotLoad,
}
