-- The built-in font from 8 to 400 pixels, with outlines, wrapping and several scripts.
local gfx, Text, Transform2D = tecs.gfx, tecs.gfx.Text, tecs.Transform2D

local LAYER, LEFT = 1, 56
local INK, GOLD = gfx.Tint(0.9, 0.93, 1), gfx.Tint(1, 0.8, 0.35)
local DIM, SKY = gfx.Tint(0.5, 0.57, 0.72), gfx.Tint(0.45, 0.8, 1)
local STORY = "The keeper climbed the tower at dusk, trimmed the wick, and counted the ships "
    .. "as they came home."

local function plugin(world, app)
    gfx.layers.setVirtualSize(1280, 720, "letterbox")
    gfx.layers.configure(LAYER, { sort = "z", virtualCoords = true })
    if app.renderer then
        app.renderer:setBackground(0.05, 0.06, 0.11)
    end
    local function write(x, y, ...)
        return world:spawn(Transform2D(x, y, 0, LAYER), ...)
    end

    write(LEFT, 30, GOLD,
        Text({ text = "Every word", size = 96, outline = 5, outlineColor = { 0.6, 0.15, 0.25 } }))
    write(900, 0, SKY, Text("&", nil, 400))

    local y = 170
    for _, size in ipairs({ 8, 10, 12, 16, 22, 30 }) do
        local line = Text("Sphinx of black quartz, judge my vow", nil, size)
        write(LEFT, y, DIM, Text(tostring(size), nil, size))
        write(LEFT + 56, y, INK, line)
        y = y + select(2, gfx.text.measureText(line)) + 8
    end
    write(LEFT, 356, INK, Text("Déjà vu à Łódź · Tiếng Việt · x̂ + q̃ · AVATAR\n"
        .. "Привет, ми́р! · Καλημέρα · שלום · مرحبا", nil, 30))

    for column, align in ipairs({ "left", "center", "right" }) do
        local x = LEFT + 400 * (column - 1)
        world:spawn(Transform2D(x + 184, 565, 0, LAYER), gfx.Size2D(368, 170),
            gfx.Tint(0.1, 0.12, 0.21))
        write(x + 24, 496, GOLD, Text(align, nil, 16))
        write(x + 184, 530, INK, Text(STORY, nil, 21, align, 320), gfx.Pivot(0.5, 0))
    end

    local clock, seconds = write(1224, 670, DIM, Text(), gfx.Pivot(1, 0)), 0
    world:addSystem({
        name = "text.Clock",
        phase = tecs.ecs.phases.Update,
        run = function(dt)
            seconds = seconds + dt
            world:getMut(clock, Text).text = ("Running for %d s"):format(seconds)
        end,
    })
end

return tecs.newApplication({ plugin = plugin, window = { title = "Text" } })
