-- A settings panel, centred in a window of any size. It works by pointer, keyboard and pad.
local gfx, ui, ChildOf = tecs.gfx, tecs.ui, tecs.ecs.ChildOf

local function plugin(world, app)
    ui.install(world)
    local root = world:spawn(ui.Root(),
        ui.Style({ justifyContent = "center", alignItems = "center", padding = 16 }))
    local panel = world:spawn(ChildOf(root), ui.Corners(14), gfx.Tint(0.11, 0.12, 0.18),
        ui.Style({ width = 380, flexDirection = "column", gap = 12, padding = 26 }))

    ui.label(world, { parent = panel, text = "Settings", size = 26 })
    ui.label(world, { parent = panel, muted = true, wrap = true,
        text = "Use the pointer, Tab and the arrow keys, or a gamepad." })
    local name = ui.textField(world, { parent = panel, placeholder = "Your name", maxLength = 24 })

    local volume = ui.label(world, { parent = panel, text = "Volume: 70", style = {
        margin = { top = 6, bottom = -10 },
    } })
    ui.slider(world, { parent = panel, value = 70, max = 100, step = 5, onChange = function(value)
        world:getMut(volume, gfx.Text).text = "Volume: " .. value
    end })
    ui.checkbox(world, { parent = panel, label = "Subtitles", checked = true })
    ui.checkbox(world, { parent = panel, label = "Full screen", onChange = function(checked)
        app.window:setFullscreen(checked)
    end })

    local buttons = world:spawn(ChildOf(panel),
        ui.Style({ justifyContent = "end", gap = 10, margin = { top = 8 } }))
    ui.button(world, { parent = buttons, label = "Quit", onActivate = function()
        app:requestQuit()
    end })
    local save = ui.button(world, { parent = buttons, label = "Save", primary = true,
        onActivate = function()
            print("saved for " .. world:get(name, ui.TextField).text)
        end })
    ui.focus(world, save)
end

return tecs.newApplication({ plugin = plugin, window = { title = "Panel" } })
