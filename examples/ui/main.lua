-- The UI showcase: four tabs over a moving background. `-- Flex` starts on that tab.
local gfx, ui = tecs.gfx, tecs.ui
local ChildOf, Key = tecs.ecs.ChildOf, tecs.ecs.EntityKey
local addBackground, pages = require("background"), require("pages")

local function addTabs(world, header, body, first)
    local tabs = {}
    local function show(name)
        for _, tab in ipairs(tabs) do
            world:getMut(tab.page, ui.Style).style.display = tab.name == name and "flex" or "none"
            world:getMut(tab.button, ui.Button).primary = tab.name == name
        end
    end
    -- All the buttons come first, since Tab goes by the order of spawning.
    for index, source in ipairs(pages) do
        local button = ui.button(world, { parent = header, label = source.name,
            onActivate = function() show(source.name) end })
        world:set(button, Key(source.name))
        tabs[index] = { name = source.name, button = button }
    end
    for index, source in ipairs(pages) do
        local page = world:spawn(ChildOf(body), Key(source.name .. " page"),
            ui.Style({ flexDirection = "column", flexGrow = 1, minHeight = 0, gap = 12 }))
        ui.label(world, { parent = page, text = source.about, muted = true, wrap = true })
        source.fill(world, page)
        tabs[index].page = page
    end
    show(first or pages[1].name)
end

local function addControls(world, footer, title, background)
    world:set(ui.textField(world, { parent = footer, placeholder = "Type a title", maxLength = 16,
        onChange = function(text)
            world:getMut(title, gfx.Text).text = text ~= "" and text or "Tecs UI"
        end }), Key("title"))
    world:set(ui.checkbox(world, { parent = footer, label = "Moving", checked = true,
        onChange = function(checked) background.moving = checked end }), Key("moving"))
    ui.label(world, { parent = footer, text = "Speed", style = { margin = { left = 8 } } })
    world:set(ui.slider(world, { parent = footer, value = 1, max = 4, style = { flexGrow = 1 },
        onChange = function(value) background.speed = value end }), Key("speed"))
end

local function plugin(world)
    local background = addBackground(world)
    ui.install(world)
    local root = world:spawn(ui.Root(),
        ui.Style({ justifyContent = "center", alignItems = "center", padding = 24 }))
    local panel = world:spawn(ChildOf(root), ui.Corners(18), gfx.Tint(0.08, 0.09, 0.14, 0.9),
        ui.Style({
            width = 820, height = 500, maxHeight = "100%", flexDirection = "column", gap = 16,
            padding = 24,
        }))
    local header = world:spawn(ChildOf(panel), ui.Style({ alignItems = "center", gap = 8 }))
    local title = ui.label(world, { parent = header, text = "Tecs UI", size = 26,
        style = { flexGrow = 1 } })
    local body = world:spawn(ChildOf(panel),
        ui.Style({ flexDirection = "column", flexGrow = 1, minHeight = 0 }))
    addTabs(world, header, body, arg[1])
    local footer = world:spawn(ChildOf(panel), ui.Style({ alignItems = "center", gap = 16 }))
    addControls(world, footer, title, background)
end

return tecs.newApplication({
    plugin = plugin,
    window = { title = "Tecs UI", width = 960, height = 600 },
})
