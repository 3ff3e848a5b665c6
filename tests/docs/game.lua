--- The components that the manual uses without defining them.
local ecs = tecs.ecs
local game = {}

local DEFINITIONS = {
    Enemy = function() return ecs.newTagComponent({ name = "Enemy" }) end,
    Health = function()
        return ecs.newFFIComponent({ name = "Health", fields = { { "points", "int32_t" } } })
    end,
    Velocity = function()
        local fields = { { "x", "float" }, { "y", "float" } }
        return ecs.newFFIComponent({ name = "Velocity", fields = fields })
    end,
}

function game.declare(page)
    for name, define in pairs(DEFINITIONS) do
        page[name] = define()
    end
end

return game
