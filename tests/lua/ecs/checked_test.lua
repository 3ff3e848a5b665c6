--- What a checked world catches.
local common = require("common")
local t = require("harness")

local ecs = tecs.ecs
local equal, raises, worldTest = t.equal, t.raises, t.worldTest
local Position, Health, publish = common.Position, common.Health, common.publish
local fixtures = require("fixtures")

local function checkedWorld()
    local world = ecs.newWorld({ checked = true })
    local entity = publish(world, Position(1, 2), Health, fixtures.Banner)
    return world, entity, (common.archetypeOf(world, entity))
end

t.test("references, columns and entity arrays expire", function()
    for _, expire in ipairs({ "commit", "clearEntities", "compact" }) do
        local world, entity, archetype = checkedWorld()
        local reference, banner = world:getMut(entity, Position), world:get(entity, fixtures.Banner)
        local column, tables = archetype:get(Position), archetype:get(Health)
        local entities, row, colour, corners =
            archetype.entities, column[1], banner.colour, banner.corners
        world[expire](world)
        raises("reference to Position expired", function() reference.x = 1 end)
        raises("expired", function() local _ = row.x end)
        raises("expired", function() local _ = colour.r end)
        raises("expired", function() local _ = corners[0] end)
        raises("column of Position expired", function() local _ = column[1] end)
        raises("expired", function() local _ = tables[1] end)
        raises("entity array expired", function() local _ = entities[1] end)
        raises("expired", function() world:spawn(reference) end)
    end
end)

worldTest("the length of an entity array is its count", function(world)
    local entity = publish(world, Position)
    publish(world, Position)
    equal(#common.archetypeOf(world, entity).entities, 2)
end)

t.test("rows and array indices out of range raise", function()
    local world, entity, archetype = checkedWorld()
    local column = archetype:getMut(Position)
    for _, row in ipairs({ 0, 2, -1, 1.5, 0 / 0, "x" }) do
        raises("out of range", function() local _ = column[row] end)
        raises("out of range", function() column[row] = Position() end)
    end
    raises("out of range", function() local _ = archetype.entities[2] end)
    raises("out of range", function() world:getMut(entity, fixtures.Banner).corners[2] = 1 end)
    raises("cannot write 'x'", function() column[1].x = {} end)
    raises("no field 'z'", function() column[1].z = 1 end)
end)

t.test("a write that was not marked is logged with the system's name", function()
    local world, entity = checkedWorld()
    local getter = "getMut"
    world:addSystem({ name = "game.Sneak", phase = ecs.phases.Update, run = function()
        local position = world[getter](world, entity, Position)
        position.x = position.x + 1
    end })
    fixtures.takeLog()
    world:update(0)
    equal(fixtures.takeLog(), "")
    getter = "get"
    world:update(0)
    local line = fixtures.takeLog()
    assert(line:find("game.Sneak", 1, true) and line:find("Position"), line)
end)

worldTest("only a checked world wraps its columns", function(world)
    local archetype = common.archetypeOf(world, publish(world, Position))
    equal(type(archetype:get(Position)), world._checked and "table" or "cdata")
end)

t.finish()
