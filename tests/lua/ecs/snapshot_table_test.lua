local common = require("common")
local fixtures = require("fixtures")
local harness = require("harness")
local saving = require("saving")

local ecs = tecs.ecs
local equal, test, worldTest = harness.equal, harness.test, harness.worldTest
local loaded, refused, toTable = saving.loaded, saving.refused, saving.toTable
local Position, Health, Enemy, Score = common.Position, common.Health, common.Enemy, common.Score

local Stats = ecs.newFFIComponent({
    name = "Stats",
    fields = { { "level", "int32_t" }, { "gold", "int64_t" }, { "dice", "uint8_t[2]" } },
    defaults = { 1, 50, { 6, 6 } },
})
require("snapshot_fixtures")

--- A snapshot, written by hand, of entities that each have one component.
local function written(name, ...)
    return {
        version = 1,
        componentTable = { { name = name } },
        archetypes = { { columnIndices = { 1 }, entities = { ... } } },
    }
end

worldTest("the table form has its documented shape", function(world)
    world:spawn(Score(2), Position(3, 4), Health(5), Enemy, Stats(1, -2LL ^ 62))
    world:seedRandom(42)
    world:randomStream("loot"):setState({ 1, 2, 3, -4 })
    local result = world:saveSnapshot({ format = "table", customData = { seen = { 7ULL } } })
    local snapshot = result.snapshot
    equal({ result.format, snapshot.version, snapshot.nextEntityId }, { "table", 1, 2 })
    equal(snapshot.componentTable, { { name = "Enemy" }, { name = "Health" }, { name = "Position" },
        { name = "Score" }, { name = "Stats" } })
    equal(snapshot.archetypes, { {
        columnIndices = { 1, 2, 3, 4, 5 },
        entities = { { 1, {}, { hp = 5 }, { x = 3, y = 4 }, { value = 2 },
            { level = 1, gold = "-4611686018427387904", dice = { 6, 6 } } } },
    } })
    equal(saving.dataOf(snapshot), {
        seen = { "7" },
        ["tecs.random"] = { seed = 42, streams = { loot = { 1, 2, 3, -4 } } },
        ["__tecs.states"] = {},
        ["__tecs.accumulator"] = 0,
        ["__tecs.steps"] = 0,
        ["__tecs.disabledPhases"] = {},
        ["__tecs.spawnOrder"] = { 1 },
        ["__tecs.generation"] = 1,
        ["__tecs.integers"] = { { key = "seen", path = { 1 }, type = "uint64_t" } },
    })
end)

worldTest("it shares nothing with the world that saved or loaded it", function(world)
    local entity = world:spawn(Health({ 1, 2LL }))
    local snapshot = toTable(world)
    local original, copy = saving.throughJson(snapshot), loaded(snapshot)
    world:get(entity, Health).hp[1] = "saver"
    copy:get(entity, Health).hp[1] = "loader"
    equal(snapshot, original)
end)

worldTest("spawn order survives, and an added entity comes last", function(world)
    local gone, first = world:spawn(Score), world:spawn(Score)
    world:despawn(gone)
    world:commit()
    local second, third = world:spawn(Enemy), world:spawn(Score)
    local snapshot = toTable(world)
    table.insert(snapshot.archetypes[1].entities, 1, { 9, {} })
    local data = saving.dataOf(toTable(loaded(snapshot)))
    equal(data["__tecs.spawnOrder"], { first, second, third, 9 })
end)

test("fields match by name, and numbers convert", function()
    local world = loaded(written("Stats",
        { 3, { level = -2.9, old = "dropped" } },
        { 7, { level = "12", gold = 2.5, dice = { 1, 300 } } }))
    local first, second = world:get(3, Stats), world:get(7, Stats)
    equal({ first.level, first.gold, first.dice[1] }, { -2, 50LL, 6 })
    equal({ second.level, second.gold, second.dice[1] }, { 12, 2LL, 255 })
    equal(loaded(written("Health", { 1, {} })):get(1, Health), { hp = 10 })
    assert(loaded(written("RelativeTransform2D", { 1, {} })):has(1, tecs.Transform2D))
    world:batchSpawn(10, { Enemy })
    equal({ #toTable(world).archetypes, world:getStats().entities }, { 2, 12 })
end)

worldTest("resources and choices go by name", function(world)
    world:spawn(fixtures.Banner({ picture = "ship", align = "centre" }))
    local banner = toTable(world).archetypes[1].entities[1][2]
    equal({ banner.picture, banner.align, banner.colour.r }, { "ship", "centre", 1 })
end)

test("a malformed value is refused", function()
    for text, snapshot in pairs({
        ["unknown component, 'Missing'"] = written("Missing"),
        ["componentTable[1].name must be a string"] = written(5),
        ["entities[1] must be an id and 1 values, but has 1"] = written("Score", { 1 }),
        ["entities[1] must be a list"] = written("Score", 1),
        ["the id must be an entity id"] = written("Score", { 0.5, {} }),
        ["impossible entity id"] = written("Score", { 2 ^ 22, {} }),
        ["duplicate entity id"] = written("Health", { 1, {} }, { 2 ^ 22 + 1, {} }),
        ["'twin'"] = written("Key", { 1, { value = "twin" } }, { 2, { value = "twin" } }),
        ["entity 1: Score must be a table"] = written("Score", { 1, 5 }),
        ["entity 1: Position must give its fields by name"] = written("Position", { 1, { 3, 4 } }),
        ["Stats.level must be a number"] = written("Stats", { 1, { level = "high" } }),
        ["Stats.gold must be a number"] = written("Stats", { 1, { gold = ("9"):rep(20) } }),
        ["array shape changed from 3 to 2"] = written("Stats", { 1, { dice = { 1, 2, 3 } } }),
        ["array shape changed from 1 to 2"] = written("Stats", { 1, { dice = 1 } }),
        ["array shape changed from 2 to 1"] = written("Stats", { 1, { level = { 1, 2 } } }),
        ["Name.value must be a string"] = written("Name", { 1, { value = 1 } }),
        ["no picture is named 'moon'"] = written("Banner", { 1, { picture = "moon" } }),
        ["Banner.align must be"] = written("Banner", { 1, { align = "up" } }),
        ["Banner.colour must be a table"] = written("Banner", { 1, { colour = 1 } }),
        ["entity 1: Health.hp is a function"] = written("Health", { 1, { hp = print } }),
        ["ChildOf.target must be an entity id"] = written("ChildOf", { 1, {} }),
        ["ChildOf is given twice"] = written("ChildOf", { 1, { { target = 2 }, { target = 3 } } }),
        ["must be bytes in hexadecimal"] = written("Seal", { 1, { bytes = "xy" } }),
        ["a seal has four bytes"] = written("Seal", { 1, { bytes = "00" } }),
    }) do
        refused(text, snapshot)
    end
end)

worldTest("values that were written past their bounds in place load", function(world)
    local spark = world:spawn(ecs.TTL(1), tecs.Transform2D())
    world:getMut(spark, ecs.TTL).remaining = 5
    world:getMut(spark, tecs.Transform2D).layer = 0
    local other = loaded(toTable(world))
    local ttl = other:get(spark, ecs.TTL)
    equal({ ttl.remaining, ttl.startingTime }, { 5, 1 })
    equal(other:get(spark, tecs.Transform2D).layer, 0)
end)

test("a malformed frame is refused", function()
    local function data(key, value)
        return { data = { { key = key, value = value } } }
    end
    for text, change in pairs({
        ["has version 2"] = { version = 2 },
        ["version must be a finite number"] = { version = "1" },
        ["unknown key 'entities'"] = { entities = {} },
        ["nextEntityId must be a whole number"] = { nextEntityId = 0 },
        ["archetypes must be a list"] = { archetypes = { first = {} } },
        ["columnIndices[1] must be a whole"] = { archetypes = { { columnIndices = { 2 } } } },
        ["repeats the key 'a'"] = { data = { { key = "a", value = 1 }, { key = "a", value = 2 } } },
        ["'__tecs.other' is reserved"] = data("__tecs.other", 1),
        ['data["a"] is a nil'] = data("a"),
        ["lost"] = data("__tecs.states", { "lost" }),
        ["fixed clock holds -1"] = data("__tecs.accumulator", -1),
        ["seed must be a whole number"] = data("tecs.random", { streams = {} }),
        ["four words"] = data("tecs.random", { seed = 1, streams = { a = { 1 } } }),
        ["zero"] = data("tecs.random", { seed = 1, streams = { a = { 0, 0, 0, 0 } } }),
    }) do
        local snapshot = written("Health", { 1, {} })
        for key, value in pairs(change) do
            snapshot[key] = value
        end
        refused(text, snapshot)
    end
end)

worldTest("any one wrong item either loads or is refused at the game's line", function(world)
    local Likes = ecs.newRelationship(harness.named({ fields = { "much" }, sparse = true }))
    local parent = world:spawn(fixtures.Banner, fixtures.Note("a"), ecs.EntityKey("k"), Stats)
    world:spawn(ecs.ChildOf(parent), Likes(parent, 1LL), Health, ecs.findComponent("Seal"))
    world:randomStream("loot"):next()
    local snapshot = world:saveSnapshot({ format = "table", customData = { n = 1LL } }).snapshot
    local wrongs, refusals = { false, -1, 0.5, 2 ^ 60, 0 / 0, "", "x", {}, { {} }, print, 1LL }, 0
    local function spoil(holder)
        for key in pairs(saving.throughJson(holder)) do
            local right = holder[key]
            for index = 1, #wrongs + 1 do
                holder[key] = wrongs[index]
                local before = world:hash()
                local done, message = pcall(world.loadSnapshot, world, snapshot)
                assert(done or message:match("^[^\n]*snapshot_table_test"), message)
                assert(done or world:hash() == before and not message:find("attempt to"), message)
                refusals = refusals + (done and 0 or 1)
            end
            holder[key] = right
            if type(right) == "table" then
                spoil(right)
            end
        end
    end
    spoil(snapshot)
    assert(refusals > 500)
end)

harness.finish()
