--- Saving and loading: after a load, the same chest holds the same loot.
local ecs = tecs.ecs

local Bag = ecs.newComponent({ name = "Bag", fields = { "items" } })
local loot = { "a lantern", "a rope", "a map", "an apple", "a key" }

local world = ecs.newWorld()
local hero = world:spawn(ecs.EntityKey("hero"), Bag({}))

-- What lives outside entities is saved by a handler.
local chestsOpened = 0
world:addSnapshotHandler({
    name = "game.chestsOpened",
    save = function()
        return chestsOpened
    end,
    load = function(_, saved)
        chestsOpened = saved
    end,
})

local function openChest()
    local items = world:get(hero, Bag).items
    items[#items + 1] = loot[world:randomStream("game.loot"):integer(#loot)]
    chestsOpened = chestsOpened + 1
    print(("chest %d: the bag holds %s"):format(chestsOpened, table.concat(items, " and ")))
end

openChest()
local path = os.tmpname()
world:saveSnapshot({ path = path })
openChest()
local firstTry = world:hash()

local file = assert(io.open(path, "rb"))
world:loadSnapshot(file:read("*a"))
file:close()
os.remove(path)
openChest()
assert(world:hash() == firstTry)
