--- A system waits for three things at once, while the loop that drives its world carries on.
local ecs = tecs.ecs

local function slowly(value, seconds)
    return function()
        tecs.io.sleep(seconds)
        return value
    end
end

local world = ecs.newWorld()
world:addSystem({
    name = "game.Load",
    phase = ecs.phases.Update,
    run = function()
        local parts = tecs.batch({
            slowly("map", 0.03),
            slowly("music", 0.02),
            slowly("hero", 0.01),
        })
        print("loaded " .. table.concat(parts, ", "))
    end,
})

-- An application runs this loop for you, and keeps its window alive meanwhile.
while not world:update(1 / 60) do
    print("still loading")
    tecs.io.poll(1 / 60)
end
