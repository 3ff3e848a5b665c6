--- Helpers of the snapshot tests.
local harness = require("harness")

local saving = {}

--- Copies what JSON could carry: booleans, numbers, strings, lists, and maps with string keys.
function saving.throughJson(value)
    if type(value) ~= "table" then
        assert(type(value) == "number" or type(value) == "string" or type(value) == "boolean")
        return value
    end
    assert(getmetatable(value) == nil)
    local copy = {}
    for key, item in pairs(value) do
        assert(type(key) == (#value > 0 and "number" or "string"), "JSON has no such key")
        copy[key] = saving.throughJson(item)
    end
    return copy
end

function saving.toTable(world)
    return world:saveSnapshot({ format = "table" }).snapshot
end

function saving.dataOf(snapshot)
    local data = {}
    for _, entry in ipairs(snapshot.data) do
        data[entry.key] = entry.value
    end
    return data
end

--- Runs `body(world, save, format)` for each format. `save(options)` returns something to load.
function saving.formatTest(name, body)
    for _, format in ipairs({ "binary", "table" }) do
        harness.worldTest(("%s (%s)"):format(name, format), function(world)
            body(world, function(options)
                options = options or {}
                options.format = format
                local result = world:saveSnapshot(options)
                return result.snapshot and saving.throughJson(result.snapshot) or result
            end, format)
        end)
    end
end

--- A new world with the snapshot in it.
function saving.loaded(source)
    local world = tecs.ecs.newWorld()
    world:loadSnapshot(source)
    harness.collect()
    return world
end

--- The load must raise, and leave the world as it was.
function saving.refused(text, source, world)
    world = world or tecs.ecs.newWorld()
    local entity = world:spawn(tecs.ecs.Name("bystander"))
    local before = world:hash()
    harness.fails(text, function()
        world:loadSnapshot(source)
    end)
    harness.equal({ world:hash(), world:get(entity, tecs.ecs.Name) }, { before, "bystander" })
end

function saving.readFile(path)
    local file = assert(io.open(path, "rb"))
    local bytes = file:read("*a")
    file:close()
    return bytes
end

return saving
