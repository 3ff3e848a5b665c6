local game = require("saved_game")
local harness = require("harness")
local saving = require("saving")

local equal = harness.equal

-- The process that wrote the file defined them forwards.
game.define(true)

local function loadFixture()
    local world = game.newWorld()
    return world, world:loadSnapshot(saving.readFile("../fixtures/snapshot-v1-lua.bin"))
end

harness.test("a version 1 snapshot that Lua wrote loads", function()
    local world, prelude = loadFixture()
    equal({ prelude.version, prelude.entityCount }, { 1, 2 })
    equal({ world:has(1, game.Boss), world:get(1, game.Title) }, { true, "Warden" })
    equal({ world:get(1, game.Body).mass, world:get(1, game.Body).id }, { 2.5, -2LL ^ 60 - 1 })
    equal(world:get(2, game.Bag), { items = game.ITEMS, gold = 5 })
    equal({ world:get(2, game.Owes(1)).amount, world:get(2, game.Fears(1)).much }, { 7, 0.25 })
    equal(world:get(2, game.Packed).level, 4)
    equal({ world:peekState(), world.resources.quest }, { "playing", { stage = 2 } })
    equal(world:randomStream("game.loot"):next() * 2 ^ 32, 185205124)
end)

harness.test("the same calls in another process give the same hash", function()
    equal(game.play():hash(), loadFixture():hash())
end)

harness.finish()
