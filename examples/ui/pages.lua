-- The four pages. Each takes the world and the node to fill.
local gfx, ui, ChildOf = tecs.gfx, tecs.ui, tecs.ecs.ChildOf

local INSET, CARD = gfx.Tint(1, 1, 1, 0.05), gfx.Tint(1, 1, 1, 0.08)
local BLUE, TEAL = gfx.Tint(0.27, 0.42, 0.95), gfx.Tint(0.05, 0.58, 0.58)
local PINK, AMBER = gfx.Tint(0.82, 0.27, 0.55), gfx.Tint(0.85, 0.5, 0.15)

local function group(world, parent, style, ...)
    return world:spawn(ChildOf(parent), ui.Style(style), ...)
end

--- A rounded box with a label in its middle.
local function card(world, parent, tint, text, style)
    style.justifyContent, style.alignItems = "center", "center"
    local entity = group(world, parent, style, ui.Corners(9), tint)
    ui.label(world, { parent = entity, text = text })
    return entity
end

local function uploadPicture()
    local width, height, pixels = 48, 32, {}
    for y = 0, height - 1 do
        for x = 0, width - 1 do
            local color = { 70 + 7 * y, 50 + 3 * y, 150 - y }
            if y > 25 - 2 * math.sin(x / 5) then
                color = { 24, 22, 58 }
            elseif y > 14 + math.abs(x % 26 - 11) * 0.8 then
                color = { 68, 44, 104 }
            elseif (x - 30) ^ 2 + (y - 15) ^ 2 < 42 then
                color = { 255, 214, 130 }
            end
            pixels[#pixels + 1] = string.char(math.min(color[1], 255), color[2], color[3], 255)
        end
    end
    return gfx.images.upload({
        name = "dusk", width = width, height = height, pixels = table.concat(pixels),
    })
end

local function compose(world, page)
    local row = group(world, page, { gap = 14, flexGrow = 1 })
    local function exhibit(caption, style, ...)
        local cell = group(world, row, {
            flexDirection = "column", alignItems = "center", flexGrow = 1, flexBasis = 0,
            padding = 14,
        }, ui.Corners(10), INSET)
        style.margin = { top = "auto", bottom = "auto" }
        group(world, cell, style, ...)
        ui.label(world, { parent = cell, text = caption, muted = true })
    end
    exhibit("Image", { maxWidth = "100%" }, gfx.Sprite(uploadPicture()), ui.Paint(true),
        ui.Intrinsic({ source = "image", scale = 3 }))
    exhibit("Rectangle", { width = "80%", aspectRatio = 1.5 }, gfx.Renderable2D, TEAL,
        ui.Paint(true))
    exhibit("Circle", { width = "70%", aspectRatio = 1 }, gfx.Material("circle"), PINK,
        ui.Paint(true))
    exhibit("Text", {}, ui.Intrinsic({ source = "text", wrap = true }),
        gfx.Text({ text = "Text wraps to the box that it is given.", size = 18, align = "center" }))
end

local function flex(world, page)
    local row = group(world, page, { gap = 10, height = 64, flexShrink = 0 })
    card(world, row, AMBER, "88px", { width = 88 })
    card(world, row, TEAL, "grow 1", { flexGrow = 1, flexBasis = 0 })
    card(world, row, BLUE, "grow 2", { flexGrow = 2, flexBasis = 0 })
    local cards = group(world, page, { flexWrap = "wrap", gap = 10, flexGrow = 1 })
    for index = 1, 14 do
        card(world, cards, CARD, "Card " .. index, { width = 100 + index * 37 % 90, flexGrow = 1 })
    end
end

local function overlay(world, page)
    local stage = group(world, page, {
        flexGrow = 1, justifyContent = "center", alignItems = "center",
    }, ui.Corners(10), INSET)
    -- The circle is spawned first, and its z puts it over the cards.
    local circle = group(world, stage, {
        height = "66%", aspectRatio = 1, justifyContent = "center", alignItems = "center",
    }, gfx.Material("circle"), ui.Paint(true), gfx.Tint(0.07, 0.08, 0.14, 0.94),
        tecs.ecs.RelativeTransform2D({ z = 1 }))
    ui.label(world, { parent = circle, text = "Centred", size = 20 })
    local function corner(tint, text, inset)
        card(world, stage, tint, text,
            { position = "absolute", width = "46%", height = "41%", inset = inset })
    end
    corner(BLUE, "Top left", { left = 14, top = 14 })
    corner(TEAL, "Top right", { right = 14, top = 14 })
    corner(PINK, "Bottom left", { left = 14, bottom = 14 })
    corner(AMBER, "Bottom right", { right = 14, bottom = 14 })
end

local function list(world, parent, name, style)
    style.flexDirection, style.gap, style.padding = "column", 6, { 10, 18, 10, 10 }
    local viewport = group(world, parent, style, ui.Scroll(), ui.Corners(10), INSET,
        tecs.ecs.EntityKey(name))
    world:spawn(ChildOf(viewport), ui.Scrollbar({ inset = 5 }), ui.Corners(3),
        gfx.Tint(1, 1, 1, 0.4), tecs.ecs.EntityKey(name .. " thumb"))
    return viewport
end

local function scroll(world, page)
    local outer = list(world, page, "outer", { flexGrow = 1, flexBasis = 0 })
    for row = 1, 20 do
        ui.button(world, { parent = outer, label = "Row " .. row })
        if row == 2 then
            local inner = list(world, outer, "inner", { height = 124, flexShrink = 0 })
            for nested = 1, 6 do
                card(world, inner, TEAL, "Nested row " .. nested, { height = 34, flexShrink = 0 })
            end
        end
    end
end

return {
    { name = "Compose", fill = compose, about = "Any sprite, shape or text can be a leaf." },
    { name = "Flex", fill = flex, about = "Resize the window: items grow, shrink and wrap." },
    { name = "Overlay", fill = overlay, about = "Absolute nodes leave the flow; z stacks them." },
    { name = "Scroll", fill = scroll, about = "The wheel moves the inner list, then the outer." },
}
