local game = require("saved_game")
local harness = require("harness")
local saving = require("saving")

local ecs, equal = tecs.ecs, harness.equal

-- A later version of the game that wrote the file.
game.define(false, { Bag = true, Body = true, Fears = true })
local Bag = ecs.newComponent({ name = "Bag", fields = { "gold", "size" }, defaults = { 0, 8 } })
local Body = ecs.newFFIComponent({
    name = "Body",
    fields = { { "height", "double" }, { "mass", "int16_t" } },
    defaults = { height = 1.75 },
})
local Fears = ecs.newFFIRelationship({
    name = "Fears",
    fields = { { "since", "uint8_t" }, { "much", "float" } },
    defaults = { since = 3 },
})

harness.test("components whose fields changed load by name", function()
    local world = game.newWorld()
    world:loadSnapshot(saving.readFile("../fixtures/snapshot-v1-lua.bin"))
    equal({ world:get(1, Body).height, world:get(1, Body).mass }, { 1.75, 2 })
    equal({ world:get(2, Fears).since, world:get(2, Fears).much }, { 3, 0.25 })
    equal({ world:get(2, Bag).gold, world:get(2, Bag).size }, { 5, 8 })
end)

harness.finish()
