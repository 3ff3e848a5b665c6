-- Materials, from Lua.
local t = require("gfx_harness")
local equal, raises = t.equal, t.raises
local gfx, materials = tecs.gfx, tecs.gpu.materials

t.test("ids follow the order of names, after textured", function()
    local names = materials.names()
    equal(table.concat(names, " "), "textured capsule circle ellipse emissive frame glyph "
        .. "glyphalpha line pie ring rounded star triangle")
    equal(materials.count(), #names)
    for position, name in ipairs(names) do
        local id = position - 1
        equal({ materials.id(name), materials.find(name), gfx.Material(name).id }, { id, id, id })
        equal(materials.name(id), name)
    end
    equal({ materials.find("square"), materials.name(#names) }, {})
end)

t.test("an unknown material is an error that lists the known ones", function()
    raises("'square'; the materials are textured, capsule", function() materials.id("square") end)
    raises("unknown material 'square'", function() gfx.Material("square") end)
    raises("the ids run from 0", function() gfx.Material(materials.count()) end)
    raises("param", function() gfx.Material("ring", 1.5) end)
    raises("the name", function() materials.find(2) end)
    raises("the id", function() materials.name(-1) end)
end)

-- With a parameter of 0.4: a point that is covered and one that is not, on the unit square.
local probes = {
    capsule = { 0.45, 0, 0.45, 0.18 },
    circle = { 0.33, 0.33, 0.38, 0.38 },
    ellipse = { 0, 0.17, 0.35, 0.17 },
    frame = { 0.47, 0.47, 0.27, 0.27 },
    line = { 0.35, 0.35, 0.2, -0.2 },
    pie = { 0.3, -0.15, 0.3, -0.05 },
    ring = { 0.23, 0, 0.17, 0 },
    rounded = { 0.36, 0.36, 0.41, 0.41 },
    star = { 0, -0.4, 0, 0.24 },
    triangle = { 0.44, 0.47, 0.2, -0.2 },
}

t.frameTest("each shape covers its own area", function(world, app)
    local entity = world:spawn(tecs.Transform2D(32, 32), gfx.Size2D(64, 64))
    local function pixel(fraction)
        return math.floor(t.SIZE * (fraction + 0.5))
    end
    for name, probe in pairs(probes) do
        world:set(entity, gfx.Material(name, 0.4))
        local expect = t.frame(app)
        expect(pixel(probe[1]), pixel(probe[2]), t.WHITE)
        expect(pixel(probe[3]), pixel(probe[4]), t.BLACK)
    end
    world:set(entity, gfx.Tint(0.4, 0.2, 0))
    world:getMut(entity, gfx.Material).id = "emissive"
    t.frame(app)(0, 0, { 143, 71, 0 })
end)

t.finish()
