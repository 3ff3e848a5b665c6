local ffi = require("ffi")
local harness = require("gfx_harness")
local equal, near, raises = harness.equal, harness.near, harness.raises
local gfx, Transform3D = tecs.gfx, tecs.Transform3D

local OCTOPUS, CHESS = "../../examples/animated3d/octopus.glb", "../../examples/gltf3d/chess.glb"

local function lanes()
    return { meshes = { skinning = {}, morphing = {}, vertexColors = true } }
end

local function octopusOf(app)
    return app.meshes:registerModel(tecs.assets.loadGLTF(OCTOPUS))
end

harness.appTest("a model says what it holds and needs", lanes(), function(app)
    local data = tecs.assets.loadGLTF(OCTOPUS)
    equal(data.name, OCTOPUS)
    equal(data.primitiveCount, 3)
    equal(data.materials[2].name, "Eye")
    assert(data.needs.skinning and data.needs.morphing and not data.needs.transparency)

    local model = app.meshes:registerModel(data)
    equal(octopusOf(app), model)
    equal(model:animationIndex("Swim"), 2)
    equal(model:animationIndex("Fly"), nil)
    near(model.animations[3].duration, 2)
    assert(select(5, model:box()) > 1)

    local asset = assert(app.assets:request(tecs.assets.model, CHESS))
    local chess = asset:value()
    asset:release()
    equal(app.meshes:registerModel(chess).primitiveCount, chess.primitiveCount)
end)

harness.appTest("mistakes are named", { meshes = { vertexColors = true } }, function(app)
    raises("line 1", function() tecs.assets.loadGLTF("models_test.lua") end)
    raises("skinning = {}, morphing = {}", function() octopusOf(app) end)
    raises("loadGLTF", function() app.meshes:registerModel({}) end)
    local _, reason = tecs.assets.loadKTX2("models_test.lua")
    assert(reason:find("is not KTX2"))

    local data = tecs.assets.loadGLTF(CHESS)
    data.materials[1].roughness = 2
    raises("roughness", function() app.meshes:registerModel(data) end)
    data.materials[1].roughness = 1
    local chess = app.meshes:registerModel(data):newInstance()
    raises("no clip 'Run'", function() chess:play("Run") end)
    raises("dt is -1", function() chess:update(-1) end)
    raises("speed", function() chess:play(1, { speed = -1 }) end)
    raises("another world", function() chess:spawn(tecs.ecs.newWorld()) end)
    chess.transform = { x = 1 }
    raises("transform", function() chess:update(0) end)
    chess.transform = nil
    chess:destroy()
    assert(not pcall(chess.update, chess, 0))
end)

harness.appTest("an instance moves the entities that are bound", lanes(), function(app)
    local world, octopus = app.world, octopusOf(app):newInstance()
    local eyes = octopus.primitives[1]
    assert(eyes.morph and not eyes.skin and octopus.primitives[3].skin)
    local entity = world:spawn(eyes.transform, eyes.mesh, eyes.bounds, eyes.material, eyes.morph)
    octopus:bind(world, 1, entity)
    app:step()

    octopus.transform = Transform3D(5, 1, 0)
    octopus:sample("Swim", 0.8)
    near(world:get(entity, Transform3D).x, 5)
    near(world:get(entity, Transform3D).y, 1 + 0.3 + 1.5)
    near(octopus.primitives[1].transform.y, 2.8)
    near(octopus:nodeTransform("Body").y, 2.8)

    octopus:unbind(1)
    octopus:play("Swim", { speed = 2, loop = false })
    octopus:update(0.25)
    near(select(2, octopus:playback()), 0.5)
    near(world:get(entity, Transform3D).y, 2.8)
end)

harness.appTest("a load does not hand an instance the entities of others", lanes(), function(app)
    local world, octopus = app.world, octopusOf(app):newInstance()
    local before = world:saveSnapshot().buffer
    local eyes = octopus:spawn(world)[1]
    local after = world:saveSnapshot().buffer

    world:loadSnapshot(before)
    local crate = world:spawn(Transform3D(7), app.meshes:shape("cube"))
    equal(crate, eyes)
    local withCrate = world:saveSnapshot().buffer
    octopus:update(0)
    equal(world:get(crate, Transform3D).x, 7)

    world:loadSnapshot(after)
    octopus.transform = Transform3D(5)
    octopus:update(0)
    near(world:get(eyes, Transform3D).x, 5)

    world:loadSnapshot(withCrate)
    octopus:update(0)
    octopus:destroy()
    world:commit()
    equal(world:get(crate, Transform3D).x, 7)
end)

local function picture(app)
    assert(app:step(), app:crashed())
    return (app.renderer:readPixels())
end

harness.frameTest("a pose is drawn, and a snapshot keeps it by name", function(world, app)
    app.meshes.camera.y, app.meshes.camera.z = 1, 4
    local empty = picture(app)
    local octopus = octopusOf(app):newInstance()
    octopus:spawn(world)
    local resting = picture(app)
    octopus:sample("Swim", 0.8)
    local swimming = picture(app)
    assert(resting ~= empty and swimming ~= resting and swimming ~= empty)

    local saved = world:saveSnapshot().buffer
    assert(tostring(saved):find("octopus.glb#1.skin0", 1, true))
    world:clearEntities()
    assert(picture(app) == empty)
    world:loadSnapshot(saved)
    assert(picture(app) == swimming)
    octopus:destroy()
    assert(picture(app) == empty)
end, lanes())

harness.frameTest("an edited material is drawn, without its instance", function(world, app)
    local data = tecs.assets.loadGLTF(OCTOPUS)
    gfx.lighting.setAmbient(0, 0, 0)
    data.materials[1].model = gfx.MATERIAL_UNLIT
    app.meshes.camera.y, app.meshes.camera.z = 1, 4
    app.meshes:registerModel(data):newInstance():spawn(world)
    collectgarbage()
    local middle = 4 * (32 * harness.SIZE + 32) + 1
    local red = picture(app):byte(middle)
    gfx.lighting.setAmbient(1, 1, 1)
    assert(red > 150, red)
end, lanes())

--- A KTX2 file of one BC3 block, which is opaque red.
local function writeRedKTX2(path)
    local BC3_SRGB, START, SIZE = 138, 112, 16
    local header = ffi.new("uint32_t[25]",
        { BC3_SRGB, 1, 4, 4, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, START, 0, SIZE, 0, SIZE, 0 })
    local file = assert(io.open(path, "wb"))
    file:write("\171KTX 20\187\r\n\26\n", ffi.string(header, ffi.sizeof(header)))
    file:write("\255\255\0\0\0\0\0\0", "\0\248\0\248\0\0\0\0")
    file:close()
end

harness.frameTest("a KTX2 file is drawn", function(world, app)
    local meshes, path = app.meshes, os.tmpname()
    writeRedKTX2(path)
    local image, reason = tecs.assets.loadKTX2(path)
    os.remove(path)
    equal(assert(image, reason).format, gfx.TEXTURE_BC3)
    local material = meshes:registerMaterial({
        name = "red", model = gfx.MATERIAL_UNLIT, baseColorTexture = meshes:registerTexture(image),
    })
    world:spawn(Transform3D(0, 0, -3), material, meshes:shape("cube"))
    harness.frame(app)(32, 32, harness.RED)
end, { meshes = { textureFormat = gfx.TEXTURE_BC3 } })

harness.finish()
