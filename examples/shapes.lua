-- Every builtin shape, a column each. The parameter grows downwards; in the last row it swings.
local gfx, Transform2D = tecs.gfx, tecs.Transform2D
local Swinging = tecs.ecs.newTagComponent({ name = "Swinging" })

local SHAPES = {
    "circle", "ellipse", "capsule", "rounded", "ring", "frame", "line", "pie", "star", "triangle",
}
local PARAMS = { 0.1, 0.25, 0.45, 0.7, 0.5 }
local CELL, SIZE, LAYER = 120, 88, 1

local function rainbow(turn, lightness)
    local function channel(offset)
        return lightness + (1 - lightness) * math.cos(2 * math.pi * (turn - offset))
    end
    return gfx.Tint(channel(0), channel(1 / 3), channel(2 / 3))
end

local function plugin(world)
    -- Whatever the window's size, the whole gallery shows.
    gfx.layers.setVirtualSize((#SHAPES + 1) * CELL, (#PARAMS + 1) * CELL, "letterbox")
    gfx.layers.configure(LAYER, { sort = "z", virtualCoords = true })

    for column, shape in ipairs(SHAPES) do
        for row, param in ipairs(PARAMS) do
            local at = Transform2D(column * CELL, row * CELL, 0, LAYER)
            world:spawn(at, gfx.Size2D(CELL - 8, CELL - 8), gfx.Material("rounded", 0.12),
                gfx.Tint(1, 1, 1, 0.05))
            -- `Blend` smooths the edges.
            local entity = world:spawn(at, gfx.Size2D(SIZE, SIZE), gfx.Material(shape, param),
                rainbow(column / #SHAPES, 0.8 - 0.04 * row), gfx.Blend())
            if row == #PARAMS then
                world:set(entity, Swinging)
            end
        end
    end

    local swinging, time = world:newQuery({ include = { Swinging, gfx.Material } }), 0
    world:addSystem({
        name = "gallery.Swing",
        phase = tecs.ecs.phases.Update,
        run = function(dt)
            time = time + dt
            for archetype, count in swinging:iter() do
                local materials = archetype:getMut(gfx.Material)
                for row = 1, count do
                    materials[row].param = 0.5 + 0.4 * math.cos(time)
                end
            end
        end,
    })
end

return tecs.newApplication({ plugin = plugin, window = { title = "Shapes" } })
