--- The world in tests/fixtures/snapshot-v1-lua.bin. That file is never written again.
local ecs = tecs.ecs

local game = {}

local definitions = {
    { "newComponent", { name = "Bag", fields = { "items", "gold" }, defaults = { gold = 5 } } },
    { "newTagComponent", { name = "Boss" } },
    { "newScalarComponent", { name = "Title", kind = "string" } },
    { "newFFIComponent", { name = "Body", fields = { { "mass", "float" }, { "id", "int64_t" } } } },
    { "newRelationship", { name = "Owes", fields = { "amount" }, sparse = true } },
    { "newFFIRelationship", { name = "Fears", fields = { { "much", "double" } } } },
    { "newFFIComponent", {
        name = "Packed",
        fields = { { "level", "int32_t" } },
        serialize = function(packed)
            return { twice = 2 * packed.level }
        end,
        deserialize = function(_, data)
            return game.Packed(data.twice / 2)
        end,
    } },
}

function game.define(backwards, skipped)
    for index = 1, #definitions do
        local definition = definitions[backwards and #definitions + 1 - index or index]
        if not (skipped and skipped[definition[2].name]) then
            game[definition[2].name] = ecs[definition[1]](definition[2])
        end
    end
end

game.ITEMS = { "key", { uses = 3 }, [0.5] = "\0\255", [true] = -5LL, big = 2ULL ^ 63, lit = false }

function game.newWorld()
    local world = ecs.newWorld()
    world:createState("playing")
    world:addSnapshotHandler({
        name = "quest",
        save = function()
            return world.resources.quest
        end,
        load = function(_, quest)
            world.resources.quest = quest
        end,
    })
    return world
end

function game.play()
    local world = game.newWorld()
    world:pushState("playing")
    world:seedRandom(42)
    world:randomStream("game.loot"):next()
    world.resources.quest = { stage = 2 }
    local boss = world:spawn(game.Boss, game.Title("Warden"), game.Body(2.5, -2LL ^ 60 - 1))
    world:commit()
    world:spawn(game.Bag(game.ITEMS), game.Owes(boss, 7), game.Fears(boss, 0.25), game.Packed(4))
    world:commit()
    return world
end

return game
