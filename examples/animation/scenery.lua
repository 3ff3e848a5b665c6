-- A meadow at dusk, from plain shapes.
local gfx = tecs.gfx

return function(world, width, ground)
    gfx.layers.configure(1, { sort = "z" })
    local function shape(material, x, y, w, h, r, g, b)
        world:spawn(tecs.Transform2D(x, y), gfx.Size2D(w, h), gfx.Material(material),
            gfx.Tint(r, g, b))
    end
    for y = 0, ground, 8 do
        local low = y / ground
        shape("textured", width / 2, y + 4, width, 8,
            0.16 + 0.84 * low, 0.14 + 0.6 * low ^ 2, 0.36 + 0.12 * low)
    end
    for star = 1, 40 do
        shape("textured", star * 97 % width + 0.5, star * star * 13 % 56 + 0.5, 1, 1, 1, 0.9, 0.85)
    end
    shape("circle", 226, 112, 52, 52, 1, 0.93, 0.7)
    for peak = 0, 5 do
        local height = 34 + peak * 37 % 30
        shape("triangle", peak * 66, ground - height / 2, 130, height, 0.55, 0.33, 0.5)
    end
    for pine = 0, 26 do
        local x, height = pine * 12 + pine * pine % 7, 14 + pine * 29 % 15
        shape("triangle", x, ground - height / 2, 13, height, 0.27, 0.22, 0.38)
    end
    shape("textured", width / 2, ground + 19, width, 42, 0.2, 0.36, 0.33)
    shape("textured", width / 2, ground - 1, width, 2, 0.42, 0.58, 0.36)
    for tuft = 1, 60 do
        local y = ground + 5 + tuft * tuft * 7 % 27
        shape("triangle", tuft * 53 % width, y, 4, 3, 0.29, 0.47, 0.35)
    end
end
