-- A game's own materials and material maps, from Lua.
require("files_harness")
local t = require("gfx_harness")
local equal, raises = t.equal, t.raises
local gfx, materials = tecs.gfx, tecs.gpu.materials

local function material(body)
    return "MaterialOutput material(MaterialInput frag) {\n"
        .. "MaterialOutput result = materialDefaults();\n" .. body .. "\nreturn result; }\n"
end

t.folderTest("a material follows its file", function(folder, app)
    local world, file = app.world, folder .. "mirror.glsl"
    local ring = world:spawn(gfx.Material("ring"))
    t.write(file, material("result.albedo = spriteAt(vec2(1.0) - frag.uv);"))
    materials.addRoot(folder)
    equal(materials.name(materials.id("pie") - 1), "mirror")
    equal(materials.name(world:get(ring, gfx.Material).id), "ring")

    world:spawn(tecs.Transform2D(32, 32), gfx.Size2D(32, 32), gfx.Material("mirror"),
        gfx.Sprite(t.uploadQuarters("quarters")))
    t.frame(app)(40, 40, t.RED)

    t.write(file, material("result.albedo = vec4(0, step(0.001, frag.time), 0, 1); // Later."))
    tecs.io.watcher.scan()
    t.finishFrame(app)
    world:update(0.1)
    t.frame(app)(40, 40, t.GREEN)

    t.write(folder .. "broken.glsl", material("oops"))
    raises("broken.glsl:4: error", function() materials.addRoot(folder) end)
    raises("the folder", function() materials.addRoot() end)
    equal({ materials.find("broken") }, {})
    materials.reset()
    equal(materials.count(), 14)
end, function(folder)
    return {
        offscreen = true,
        window = { width = t.SIZE, height = t.SIZE },
        watch = { root = folder, interval = 0, settle = 0 },
    }
end)

t.frameTest("maps attach and detach", function(world, app)
    local images = gfx.images
    local function upload(name, pixels)
        return images.upload({ name = name, width = #pixels / 4, height = 1, pixels = pixels })
    end
    local lamp, glow = upload("lamp", "\255\0\0\255"), upload("glow", "\0\255\0\255")
    world:spawn(tecs.Transform2D(32, 32), gfx.Size2D(32, 32), gfx.Sprite(lamp))
    images.setMaterialMaps(lamp, { emissionMap = "glow" })
    equal({ images.materialMaps(lamp) }, { 0, glow, 0 })
    t.frame(app)(32, 32, { 255, 255, 0 })

    local wide = upload("wide", ("\0"):rep(8))
    raises("'wide' is 2 by 1", function() images.setMaterialMaps(lamp, { ormMap = wide }) end)
    raises("bumpMap", function() images.setMaterialMaps(lamp, { bumpMap = glow }) end)
    raises("the maps", function() images.setMaterialMaps(lamp) end)
    images.setMaterialMaps(lamp, {})
    t.frame(app)(32, 32, t.RED)
end)

t.finish()
