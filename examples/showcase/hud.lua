-- The text over the scene. Its layer is an overlay, so it takes no light and feeds no bloom.
local gfx, Transform2D = tecs.gfx, tecs.Transform2D

local hud = {}

local LAYER, MARGIN = 16, 32

local function label(world, y, size, alpha, text)
    return world:spawn(Transform2D(MARGIN, y, 0, LAYER), gfx.Tint(0.93, 0.95, 1, alpha),
        gfx.Text({ text = text, size = size }))
end

function hud.install(world, app)
    gfx.layers.configure(LAYER, { sort = "z", screenSpace = true, unlit = true, overlay = true })
    label(world, 14, 64, 1, "Tecs")
    label(world, 88, 18, 0.85, "Everything here is an entity")
    local help = "Move the pointer to lead a light. Click for sparks."
    local footer, frames, since = label(world, 0, 15, 0.7, help), 0, 0
    world:addSystem({
        name = "hud.Footer",
        phase = tecs.ecs.phases.PostUpdate,
        run = function(dt)
            world:getMut(footer, Transform2D).y = select(2, app:targetSize()) - MARGIN - 12
            frames, since = frames + 1, since + dt
            -- With no display, time is simulated and a rate would mean nothing.
            if since >= 0.5 and app.window:id() ~= 0 then
                local text = ("%s    %.0f frames a second"):format(help, frames / since)
                world:set(footer, gfx.Text({ text = text, size = 15 }))
                frames, since = 0, 0
            end
        end,
    })
end

return hud
