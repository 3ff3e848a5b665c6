local game = require("saved_game")
local harness = require("harness")
local saving = require("saving")

-- In the game that wrote the file, it was a struct.
game.define(false, { Body = true })
tecs.ecs.newComponent({ name = "Body", fields = { "mass" } })

harness.test("a struct that became a table is refused, rather than loaded empty", function()
    local bytes = saving.readFile("../fixtures/snapshot-v1-lua.bin")
    saving.refused("cannot load 'Body': it was saved as a struct", bytes, game.newWorld())
end)

harness.finish()
