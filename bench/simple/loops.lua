--- Fifty loops over 100,000 entities with two components. Each side calls the same function.
local side = ...
local ecs = require("tuaecs")

local COUNT, RARE, LOOPS = 100000, 10, 50

local function move(_, position, velocity)
    position.x = position.x + velocity.x
    position.y = position.y + velocity.y
end

local Position, Velocity = ecs.component("Position"), ecs.component("Velocity")
local world, positions, velocities = ecs.world(), {}, {}
local matches = side == "simple_rare" and RARE or COUNT
for index = 1, COUNT do
    positions[index], velocities[index] = { x = 0, y = 0 }, { x = 1, y = 2 }
end
for index = 1, side == "plain" and 0 or COUNT do
    local entity = world:create()
    world:add(entity, Position, positions[index])
    if index % (COUNT / matches) == 0 then
        world:add(entity, Velocity, velocities[index])
    end
end
local query, loops = world:query({ Position, Velocity }), 0

local function plainLoop()
    for index = 1, COUNT do
        move(index, positions[index], velocities[index])
    end
end

local function queryLoop()
    query:each(move)
end

return {
    run = function()
        for _ = 1, LOOPS do
            (side == "plain" and plainLoop or queryLoop)()
        end
        loops = loops + LOOPS
    end,
    check = function()
        local moved = 0
        for _, position in ipairs(positions) do
            moved = moved + position.x
        end
        assert(moved == matches * loops, "each match moves once a loop")
    end,
    finish = function()
        world:clear()
    end,
}
