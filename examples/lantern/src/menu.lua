-- A heading over a column of buttons, for the pointer, the keyboard and gamepads.
local sounds = require("sounds")
local ecs, gfx, ui = tecs.ecs, tecs.gfx, tecs.ui

local menu = {}

local function addText(world, root, text, size, ...)
    world:spawn(ecs.ChildOf(root), ui.Style({ margin = { bottom = 8 } }),
        gfx.Text({ text = text, size = size, outline = 2, outlineColor = { 0.05, 0.04, 0.14, 1 } }),
        ui.Intrinsic({ source = "text" }), ...)
end

--- Takes `heading`, `size`, `caption`, `shade` (how much to darken the game) and `items`, each a
--- label and a function of the world. An item with `isEnabled = false` is greyed out.
function menu.spawn(world, options)
    local root = world:spawn(ui.Root(), ui.Corners(0), gfx.Tint(0.02, 0.02, 0.08, options.shade),
        ui.Style({ flexDirection = "column", justifyContent = "center", alignItems = "center",
            gap = 12, padding = { bottom = 220 } }))
    addText(world, root, options.heading, options.size, gfx.Tint(1, 0.82, 0.45))
    addText(world, root, options.caption, 22, ecs.EntityKey("caption"))

    for index, item in ipairs(options.items) do
        local label, choose = unpack(item)
        local button = ui.button(world, { parent = root, label = label, style = { width = 260 },
            onActivate = function() choose(world) end })
        world:set(button, ecs.EntityKey(label))
        world:getMut(button, ui.Interaction).enabled = item.isEnabled ~= false
        if index == 1 then
            ui.focus(world, button)
        end
    end
end

function menu.setCaption(world, text)
    world:getMut(world:requireKey("caption"), gfx.Text).text = text
end

function menu.install(world, app)
    ui.setTheme(world, { fontSize = 22, radius = 12, control = { 0.1, 0.11, 0.24, 0.9 },
        focus = { 1, 0.78, 0.36 } })
    world:observe(0, ui.Event, function(event)
        if event.kind == "focus" then
            sounds.play("select")
        elseif event.kind == "activate" then
            -- The button that chooses is also the one that jumps.
            app.input:clearEdges()
        end
    end)
end

return menu
