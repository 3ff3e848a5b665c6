--- Checks the shape of a table snapshot, and lays it out for src/lua/snapshot/load_table.c.
local check = require("tecs.internal.check")
local components = require("tecs.ecs.components")
local encoding = require("tecs.ecs.snapshot.encoding")
local kinds = require("tecs.ecs.kinds")
local native = require("tecs.internal.native")
local text = require("tecs.ecs.snapshot.text")

local PREFIX = "loadSnapshot: "
local STATE_WORDS = 4

--- Refuses a table with a key that is not among `names`.
---@param value any
---@param what string
---@param ... string names
local function checkRecord(value, what, ...)
    check.table(value, what)
    local known = {}
    for _, name in ipairs({ ... }) do
        known[name] = true
    end
    for key in pairs(value) do
        if not known[key] then
            check.fail("%s has the unknown key '%s'; its keys are %s",
                what, tostring(key), check.names(known))
        end
    end
end

--- Copies a list, with what `read` makes of each item.
---@param list any
---@param what string
---@param read fun(item: any, what: string): any Nil keeps the item.
---@return any[]
local function readList(list, what, read)
    check.list(list, what)
    local copy = {}
    for index = 1, #list do
        copy[index] = read(list[index], ("%s[%d]"):format(what, index)) or list[index]
    end
    for key in pairs(list) do
        if copy[key] == nil then
            check.fail("%s must be a list, such as {a, b}", what)
        end
    end
    return copy
end

---@param value any
---@param what string
local function checkWord(value, what)
    check.integer(value, what, -2 ^ 31, 2 ^ 32 - 1)
end

---@param place tecs.SavedInteger|table
---@return string
local function ownerOf(place)
    return place.key and "key " .. place.key
        or ("%.0f %.0f %s"):format(place.entity, place.target or 0, place.component)
end

---@param place any
---@param what string
local function checkIntegerPlace(place, what)
    checkRecord(place, what, "entity", "component", "target", "key", "path", "type")
    check.list(place.path, what .. ".path")
    if place.type ~= "int64_t" and place.type ~= "uint64_t" then
        check.refuse(place.type, what .. ".type", '"int64_t" or "uint64_t"')
    elseif place.key ~= nil then
        check.name(place.key, what .. ".key")
    else
        check.entity(place.entity, what .. ".entity")
        check.entity(place.target or 0, what .. ".target")
        check.name(place.component, what .. ".component")
    end
end

--- Each puts the engine's own data into the contents.
---@type table<string, fun(contents: table, value: any, what: string)>
local reserved = {
    ["tecs.random"] = function(contents, random, what)
        checkRecord(random, what, "seed", "streams")
        checkWord(random.seed, what .. ".seed")
        check.table(random.streams, what .. ".streams")
        contents.seed = random.seed
        for name, words in pairs(random.streams) do
            check.name(name, what .. ": the name of a stream")
            local label = ("%s.streams[%q]"):format(what, name)
            ---@type table
            local stream = readList(words, label, checkWord)
            if #stream ~= STATE_WORDS then
                check.fail("%s must be a list of four words", label)
            end
            stream.name = name
            table.insert(contents.streams, stream)
        end
    end,
    ["__tecs.states"] = function(contents, names, what)
        contents.states = readList(names, what, check.name)
    end,
    ["__tecs.disabledPhases"] = function(contents, names, what)
        contents.disabledPhases = readList(names, what, check.name)
    end,
    ["__tecs.accumulator"] = function(contents, seconds, what)
        check.number(seconds, what)
        contents.accumulator = seconds
    end,
    ["__tecs.steps"] = function(contents, steps, what)
        check.integer(steps, what, 0, check.LARGEST_EXACT)
        contents.steps = steps
    end,
    ["__tecs.generation"] = function(contents, generation, what)
        check.integer(generation, what, 0, 2 ^ 31 - 1)
        contents.generation = generation
    end,
    ["__tecs.spawnOrder"] = function(contents, entities, what)
        for order, entity in ipairs(readList(entities, what, check.entity)) do
            contents.orders[entity], contents.lastOrder = order, order
        end
    end,
    ["__tecs.rawKeys"] = function(contents, keys, what)
        for _, key in ipairs(readList(keys, what, check.name)) do
            contents.rawKeys[key] = true
        end
    end,
    ["__tecs.integers"] = function(contents, places, what)
        for _, place in ipairs(readList(places, what, checkIntegerPlace)) do
            local owner = ownerOf(place)
            contents.integers[owner] = contents.integers[owner] or {}
            table.insert(contents.integers[owner], place)
        end
    end,
}

---@param contents table
---@param value any
---@param owner table
---@param what string
---@return string
local function encode(contents, value, owner, what)
    local bytes = encoding.encode(value, what)
    local places = next(contents.integers) and contents.integers[ownerOf(owner)]
    if not places then
        return bytes
    end
    local copy = encoding.decode(bytes)
    for _, place in ipairs(places) do
        copy = text.restoreInteger(copy, place, what)
    end
    return (encoding.encode(copy, what))
end

---@param contents table
---@param list any
local function readData(contents, list)
    local seen, others = {}, {}
    readList(list, PREFIX .. "data", function(entry, what)
        checkRecord(entry, what, "key", "value")
        local key = entry.key
        check.name(key, what .. ".key")
        if seen[key] then
            check.fail("%s repeats the key '%s'", what, key)
        elseif reserved[key] then
            reserved[key](contents, entry.value, PREFIX .. key)
        elseif key:find("^__tecs%.") then
            check.fail("%s: the snapshot key '%s' is reserved", what, key)
        else
            others[#others + 1] = entry
        end
        seen[key] = true
    end)
    for index, entry in ipairs(others) do
        local key, what = entry.key, ("%sdata[%q]"):format(PREFIX, entry.key)
        local isRaw = contents.rawKeys[key]
        contents.data[index] = {
            key = key,
            bytes = isRaw and text.fromHex(entry.value, what)
                or encode(contents, entry.value, { key = key }, what),
            isLuaValue = not isRaw,
        }
    end
end

---@param entry any
---@param what string
---@return tecs.Kind
local function readComponent(entry, what)
    checkRecord(entry, what, "name")
    check.name(entry.name, what .. ".name")
    local component = components.findComponent(entry.name)
    if not component then
        check.fail("the snapshot has an unknown component, '%s'; define it before loading",
            entry.name)
    end
    return kinds.byType[component]
end

--- Adds one value, or one edge, to an entity.
---@param contents table
---@param entity table
---@param kind tecs.Kind
---@param value any
---@param seen table<integer, table<tecs.Entity, true>> The entity's targets so far, by component.
local function addPart(contents, entity, kind, value, seen)
    local what = ("%sentity %.0f: %s"):format(PREFIX, entity.id, kind.name)
    check.table(value, what)
    local target = kind.relationship and value.target or 0
    if kind.relationship then
        check.entity(value.target, what .. ".target", 1)
    end
    local targets = seen[kind.id] or {}
    if targets[target] or kind.exclusive and next(targets) then
        check.fail("%s is given twice", what)
    end
    seen[kind.id], targets[target] = targets, true

    if kind.saver then
        local owner = { entity = entity.id, component = kind.name, target = target }
        value = encode(contents, value, owner, what)
    elseif value.bytes ~= nil and native.hasSaveHooks(kind.id) then
        value = text.fromHex(value.bytes, what .. ".bytes")
    elseif rawget(value, 1) ~= nil then
        check.fail("%s must give its fields by name", what)
    end
    local count = #entity
    entity[count + 1], entity[count + 2], entity[count + 3] = kind.id, target, value
end

---@param contents table
---@param columns tecs.Kind[]
---@param row any
---@param what string
local function readEntity(contents, columns, row, what)
    check.list(row, what)
    if #row ~= #columns + 1 then
        check.fail("%s must be an id and %d values, but has %d items", what, #columns, #row)
    end
    check.entity(row[1], what .. ": the id", 1)
    local entity, seen = { id = row[1], order = contents.orders[row[1]] }, {}
    for position, kind in ipairs(columns) do
        local value = row[position + 1]
        if kind.relationship and type(value) == "table" and value.target == nil and value[1] then
            readList(value, ("%s[%d]"):format(what, position + 1), function(edge)
                addPart(contents, entity, kind, edge, seen)
            end)
        else
            addPart(contents, entity, kind, value, seen)
        end
    end
    table.insert(contents.entities, entity)
end

---@param contents table
---@param snapshot table
local function readArchetypes(contents, snapshot)
    local listed = readList(snapshot.componentTable, PREFIX .. "componentTable", readComponent)
    for index, kind in ipairs(listed) do
        contents.components[index] = kind.name
    end
    local function readIndex(index, what)
        check.integer(index, what, 1, #listed)
        return listed[index]
    end
    local archetypes = readList(snapshot.archetypes, PREFIX .. "archetypes", function(group, what)
        checkRecord(group, what, "columnIndices", "entities")
        local columns = readList(group.columnIndices, what .. ".columnIndices", readIndex)
        readList(group.entities, what .. ".entities", function(row, label)
            readEntity(contents, columns, row, label)
        end)
    end)
    contents.archetypeCount = #archetypes
end

---@param snapshot table
---@return table contents
return function(snapshot)
    local version, latest = snapshot.version, native.snapshotVersion()
    check.number(version, PREFIX .. "version")
    if version < 1 or version > latest or version % 1 ~= 0 then
        check.fail("the snapshot has version %s, and this release reads up to version %d",
            version, latest)
    end
    checkRecord(snapshot, PREFIX .. "the snapshot",
        "version", "nextEntityId", "componentTable", "archetypes", "data")
    local contents = {
        version = version,
        nextEntityId = snapshot.nextEntityId == nil and 1 or snapshot.nextEntityId,
        components = {},
        entities = {},
        data = {},
        states = {},
        disabledPhases = {},
        streams = {},
        orders = {},
        rawKeys = {},
        integers = {},
    }
    check.integer(contents.nextEntityId, PREFIX .. "nextEntityId", 1, native.MAX_ENTITIES + 1)
    readData(contents, snapshot.data == nil and {} or snapshot.data)
    readArchetypes(contents, snapshot)
    return contents
end
