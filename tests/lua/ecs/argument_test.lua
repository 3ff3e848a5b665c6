--- Wrong arguments raise at the caller's line.
local common = require("common")
local t = require("harness")

local ecs = tecs.ecs
local equal, raises, worldTest = t.equal, t.raises, t.worldTest
local Position, Health, publish = common.Position, common.Health, common.publish
local ffi = require("ffi")

worldTest("what is not an id is refused by every call that takes one", function(world)
    local Ping = ecs.newEvent({})
    local calls = {
        get = { Position }, getMut = { Position }, has = { Position }, remove = { Position },
        set = { Health() }, markComponentDirty = { Position }, isAlive = {}, isDespawning = {},
        despawn = {}, spawnAt = {}, getFirstRelationship = { ecs.ChildOf },
        forEachRelationship = { ecs.ChildOf, print }, targets = { ecs.ChildOf, print },
        traverse = { ecs.ChildOf }, walkUp = { ecs.ChildOf, print }, observe = { Ping, print },
        emit = { Ping }, hasObservers = { Ping }, stopObserving = { Ping, print },
        clearObservers = {},
    }
    local bad = { "1", 1.5, 0 / 0, -1, 2 ^ 53, 1 / 0, true, {}, 1LL }
    publish(world, Position)
    for name, arguments in pairs(calls) do
        for index = 1, #bad + 1 do
            raises("must be an entity id", function()
                world[name](world, bad[index], unpack(arguments))
            end)
        end
    end
end)

worldTest("what is not a component is refused", function(world)
    local entity = publish(world, Position)
    local archetype = common.archetypeOf(world, entity)
    local bad = { "Position", 1, {}, print, ffi.new("int[1]"), ecs.OnSpawn, false }
    for index = 1, #bad + 1 do
        local value = bad[index]
        raises("component", function() world:get(entity, value) end)
        raises("component", function() world:set(entity, value) end)
        raises("component", function() world:spawn(Position(), value) end)
        raises("component", function() archetype:getMut(value) end)
    end
    raises("instance of Position", function() world:has(entity, Position()) end)
    raises("constructor", function() world:spawn({ componentType = Position }) end)
    equal(world:spawn(), entity + 1)
end)

worldTest("a dot for a colon is explained, whatever the method", function(world)
    local query = world:newQuery()
    local objects = {
        world, query, query:newCursor(), world:newBundle("b"), world:randomStream("s"),
        ecs.newMessageBus(), require("tecs.ecs.archetypes").Archetype,
    }
    for _, object in ipairs(objects) do
        for name, method in pairs(getmetatable(object) or object) do
            if name:sub(1, 1) ~= "_" then
                raises("':'", function() method() end)
                raises("':'", function() method(1, Position) end)
                raises("':'", function() method(Position(), Position()) end)
            end
        end
    end
end)

worldTest("no pair of odd arguments gets past the checks into the binding", function(world)
    local entity = publish(world, Position, Health)
    local query, archetype = world:newQuery(), common.archetypeOf(world, entity)
    local odd = { 0, entity, -1, 0 / 0, 2 ^ 60, "", "x", false, {}, { 1 }, 1LL, function() end,
        Position, Position(), Health, ecs.ChildOf, ecs.ChildOf(entity), ecs.OnSpawn, query,
        ecs.phases.Update }
    local function try(object, method, first, second)
        local succeeded, message = pcall(method, object, first, second, second)
        assert(succeeded or message:find("^ecs/argument_test.lua"), message)
    end
    local classes = {
        [archetype] = require("tecs.ecs.archetypes").Archetype,
        [query] = getmetatable(query),
        [world] = getmetatable(world),
        [world:randomStream("s")] = getmetatable(ecs.random.new()),
    }
    for object, class in pairs(classes) do
        for name, method in pairs(class) do
            for index = 0, name:sub(1, 1) == "_" and -1 or (#odd + 1) ^ 2 do
                try(object, method, odd[index % (#odd + 1)], odd[math.floor(index / (#odd + 1))])
            end
        end
    end
end)

t.finish()
