--- Sharing components, events, worlds and options with C.
local common = require("common")
local t = require("harness")

local ecs = tecs.ecs
local equal, raises, worldTest = t.equal, t.raises, t.worldTest
local fixtures = require("fixtures")
local Banner, Counter, Note = fixtures.Banner, fixtures.Counter, fixtures.Note
local publish = common.publish

worldTest("a C component has a constructor and columns in Lua", function(world)
    assert(ecs.findComponent("Banner") == Banner)
    local banner = Banner("sale", 3, "right", "rock", { 0.5, 0, 0 }, { 1, 2 }, 77, true)
    local entity = publish(world, banner, Counter(5))
    local archetype = common.archetypeOf(world, entity)
    local stored = archetype:getMut(Banner)[1]
    equal({ stored.text, stored.level, stored.align, stored.picture }, { "sale", 3, "right", 2 })
    equal({ stored.colour.r, stored.corners[1], stored.owner }, { 0.5, 2, 77 })
    stored.picture, stored.text, stored.colour.g = "ship", "sold", 4
    equal({ stored.picture, stored.text, stored.colour.g, banner.text }, { 1, "sold", 4, "sale" })
    archetype:getMut(Banner)[1] = Banner({ colour = stored.colour })
    t.collect()
    equal({ stored.text, stored.colour.g }, { "hello", 4 })
    equal({ fixtures.secrets(world, entity) }, { 42, 42 })
    raises("level", function() Banner({ level = 10 }) end)
    raises("r is 2", function() Banner({ colour = { r = 2 } }) end)
    raises("no picture", function() stored.picture = "moon" end)
end)

worldTest("text that hooks own changes only through set", function(world)
    local note = Note("one")
    note.text = "two"
    local entity = publish(world, note)
    raises("world:set", function() world:getMut(entity, Note).text = "three" end)
    world:set(entity, Note("three"))
    equal(world:get(entity, Note).text, "three")
end)

worldTest("C reads a Lua component, whose fields may be named resources", function(world)
    local Decal = ecs.newFFIComponent(t.named({
        fields = { { "size", "float" }, { "image", "picture" }, { "file", "loaded" } },
    }))
    local entity = publish(world, Decal(2.5, "rock", "a/b.png"))
    equal(fixtures.firstFloat(world, entity, Decal), 2.5)
    equal({ world:get(entity, Decal).image, world:get(entity, Decal).file }, { 2, 7 })
end)

worldTest("events cross in both directions", function(world)
    local seen = {}
    local Tinted = ecs.findEvent("Tinted")
        or ecs.newFFIEvent({}, { { "r", "float" }, { "g", "float" }, { "b", "float" } }, "Tinted")
    for name, event in pairs({ Painted = fixtures.Painted, Tinted = Tinted }) do
        world:observe(0, event, function(colour) seen[name] = colour.b end)
        fixtures.paint(world, name)
    end
    equal(seen, { Painted = 3, Tinted = 3 })
    fixtures.observePaint(world)
    world:emit(0, fixtures.Painted, 0, 8, 9)
    equal({ seen.Painted, world:get(1, Counter).count }, { 9, 8 })
    raises("g must be a number", function() world:emit(0, fixtures.Painted, 0, "8") end)
end)

t.test("a world that C owns is one object, which raises once it is destroyed", function()
    local world = fixtures.newWorld()
    local entity = publish(world, Counter, common.Health)
    world:update(0)
    assert(world:get(entity, Counter).count == 1 and fixtures.sameWorld(world) == world)
    local query, archetype = world:newQuery(), common.archetypeOf(world, entity)
    local stream, column = world:randomStream("s"), archetype:get(common.Health)
    fixtures.destroyWorld(world)
    local uses = {
        function() world:spawn(Counter, common.Health) end,
        function() world:spawn() end,
        function() world:get(entity, Counter) end,
        function() world:set(entity, common.Health) end,
        function() world:emit(0, fixtures.Painted) end,
        function() world:update(0) end,
        function() world:forEachArchetype(print) end,
        function() query:count() end,
        function() for _ in query:iter() do print("visited") end end,
        function() archetype:get(Counter) end,
        function() archetype:anyComponentDirty() end,
        function() stream:next() end,
    }
    for _, use in ipairs(uses) do
        raises("the world has been destroyed", use)
    end
    equal({ archetype.entities[0], column[1] }, { 0 })
end)

worldTest("an archetype that C compacts away raises", function(world)
    local Likes, target = ecs.newRelationship(t.named({})), publish(world)
    local archetype = common.archetypeOf(world, publish(world, Likes(target)))
    world:batchDespawn(world:newQuery())
    world:commit()
    fixtures.compactWorld(world)
    raises("compaction", function() archetype:getMut(Likes) end)
    equal(archetype.entities[0], 0)
end)

t.test("option tables decode over the defaults, and encode back", function()
    local decoded = fixtures.decode({
        align = "centre", picture = "ship", colour = { 0, b = 3 }, corners = { 4 }, onDone = print,
    })
    equal(decoded, { text = "hello", level = 1, align = "centre", picture = 1, owner = 0,
        colour = { r = 0, g = 1, b = 3 }, corners = { 4, 0 }, visible = false })
    equal(fixtures.decode(decoded), decoded)
    equal(fixtures.decode().text, "hello")
    local bad = {
        ["unknown option 'txet'"] = { txet = "" },
        ["text must be a string, got 5"] = { text = 5 },
        ["level must be a whole number from 1 to 9, got 1.5"] = { level = 1.5 },
        ['"left", "centre", "right"'] = { align = 1 },
        ["colour: g must be a number, got nan"] = { colour = { g = 0 / 0 } },
        ["colour: unknown option 'a'"] = { colour = { a = 1 } },
        ["corners must be a list"] = { corners = 1 },
        ["visible must be true or false"] = { visible = "yes" },
        ["by name"] = { "hello" },
    }
    for text, options in pairs(bad) do
        raises(text, function() fixtures.decode(options) end)
    end
end)

t.finish()
