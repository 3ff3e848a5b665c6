local ffi = require("ffi")
local harness = require("gfx_harness")
local files = require("files_harness")
local gfx, Transform3D = tecs.gfx, tecs.Transform3D

local VERTICES = {
    -1, -1, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1,
    1, -1, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1,
    0, 1, 0, 0, 0, 1, 1, 0, 0, 1, 0.5, 0,
}

local function newTriangle(options)
    options.name = options.name or "triangle"
    options.vertices, options.indices = options.vertices or VERTICES, options.indices or { 0, 1, 2 }
    return tecs.assets.newMesh(options)
end

local function refuses(text, call, ...)
    local passed, message = pcall(call, ...)
    assert(not passed and tostring(message):find(text, 1, true), tostring(message))
end

harness.test("bad meshes, cameras and options are refused", function()
    refuses("not a multiple of 12", newTriangle, { vertices = { 1, 2, 3 } })
    refuses("indices is 3", newTriangle, { indices = { 0, 1, 3 } })
    refuses("colors has 4 numbers; it needs 12", newTriangle, { colors = { 1, 1, 1, 1 } })
    refuses("unknown option 'colours'", newTriangle, { colours = {} })
    refuses("0 < near < far", gfx.newCamera3D, { near = 2, far = 1 })
    refuses("splitBlend", tecs.newApplication, { meshes = { shadows = { splitBlend = 1 } } })
    refuses("beyond start", tecs.newApplication, { meshes = { fog = { finish = 1 } } })
end)

harness.appTest("content is registered and saved by name with no GPU", {
    meshes = { skinning = true, probe = true, ssao = true },
}, function(app)
    local meshes, world = app.meshes, app.world
    local data = newTriangle({ vertices = ffi.new("float[36]", VERTICES) })
    local mesh, bounds = meshes:registerMesh(data)
    refuses("consumed", meshes.registerMesh, meshes, data)
    refuses("no mesh 'other'", meshes.mesh, meshes, "other")
    harness.equal(meshes:mesh("triangle").id, mesh.id)
    harness.near(bounds.radius, math.sqrt(2))
    harness.equal(meshes.vertexCount, 3)
    local skin = meshes:registerSkin("skin", ffi.new("float[32]"))
    refuses("keep that count", meshes.updateSkin, meshes, skin, ffi.new("float[16]"))
    refuses("array of float", meshes.updateSkin, meshes, skin, ffi.new("double[16]"))
    refuses("array of float", newTriangle, { vertices = ffi.new("double[36]", VERTICES) })
    refuses("array of unsigned int", newTriangle, { indices = ffi.new("uint16_t[6]") })
    newTriangle({ indices = ffi.new("uint32_t[?]", 3), vertices = ffi.new("float[3][12]") })
    newTriangle({ vertices = ffi.new("struct { float numbers[12]; }[3]") })
    harness.equal(meshes.jointCount, 2)

    local entity = world:spawn(mesh, skin, meshes:registerMaterial({ name = "paint" }))
    world:commit()
    world:loadSnapshot(world:saveSnapshot())
    harness.equal(world:get(entity, gfx.MeshMaterial).id, meshes:material("paint").id)

    meshes.probe.positiveY.g = 0.5
    harness.equal(meshes.probe.positiveY.g, 0.5)
    meshes.probe.positiveY[3] = 0.25
    meshes.probe.negativeX = meshes.probe.positiveY
    harness.equal(meshes.probe.negativeX[2], 0.5)
    harness.equal(meshes.probe.negativeX.b, 0.25)
    harness.equal(meshes.fog, nil)
    refuses("radius", function() meshes.ssao.radius = -1 end)
    refuses("fixed", function() meshes.ssao.scale = 1 end)
    meshes.camera = gfx.newCamera3D({ z = 4, verticalFov = math.pi / 2 })
    harness.near(meshes.camera:matrix(2, 1)[1], 0.5)
    harness.near(meshes.camera:inverseMatrix(2, 1)[1], 2)
    gfx.FlyCamera3D.new(app.input, meshes.camera):update(1)
    harness.equal(meshes.camera.z, 4)
end)

harness.appTest("a load registers the shapes that it names", { meshes = {} }, function(app)
    app.world:spawn(gfx.Mesh("tecs.torus"))
    local saved = app.world:saveSnapshot()
    refuses("no mesh 'tecs.torus'", app.meshes.mesh, app.meshes, "tecs.torus")
    app.world:loadSnapshot(saved)
    harness.equal(app.meshes:mesh("tecs.torus").id, gfx.Mesh("tecs.torus").id)
end)

--- Pushes an event, and flies for half a second.
local function flyAfter(app, fly, kind, event)
    tecs.platform.events.push(kind, event)
    app:step()
    fly:update(0.5)
end

--- Checks how far half a second of a key moves the camera.
local function checkStep(app, fly, key, x, y, z)
    local camera = fly.camera
    camera.x, camera.y, camera.z = 0, 0, 0
    flyAfter(app, fly, "keyDown", { scancode = key })
    flyAfter(app, fly, "keyUp", { scancode = key })
    local miss = math.abs(camera.x - x) + math.abs(camera.y - y) + math.abs(camera.z - z)
    assert(miss < 1e-4, ("%s went to %g, %g, %g"):format(key, camera.x, camera.y, camera.z))
end

harness.appTest("keys fly the camera, and Shift sprints", {}, function(app)
    local fly = gfx.FlyCamera3D.new(app.input, gfx.newCamera3D())
    checkStep(app, fly, "W", 0, 0, -2.5)
    checkStep(app, fly, "S", 0, 0, 2.5)
    checkStep(app, fly, "A", -2.5, 0, 0)
    checkStep(app, fly, "D", 2.5, 0, 0)
    checkStep(app, fly, "Q", 0, -2.5, 0)
    checkStep(app, fly, "E", 0, 2.5, 0)
    flyAfter(app, fly, "keyDown", { scancode = "Left Shift" })
    checkStep(app, fly, "W", 0, 0, -10)
end)

harness.appTest("the mouse turns a fly camera from a click until Tab", {}, function(app)
    local fly = gfx.FlyCamera3D.new(app.input, gfx.newCamera3D())
    local quarterTurn = math.pi / 2 / 0.0025
    flyAfter(app, fly, "mouseMotion", { dx = quarterTurn })
    checkStep(app, fly, "W", 0, 0, -2.5)
    assert(not fly.hasMouse)

    flyAfter(app, fly, "mouseDown", { button = "left" })
    assert(fly.hasMouse)
    flyAfter(app, fly, "mouseMotion", { dx = quarterTurn })
    checkStep(app, fly, "W", 2.5, 0, 0)
    local ahead, up = 2.5 * math.cos(math.rad(89)), 2.5 * math.sin(math.rad(89))
    flyAfter(app, fly, "mouseMotion", { dy = -3 * quarterTurn })
    checkStep(app, fly, "W", ahead, up, 0)
    flyAfter(app, fly, "mouseMotion", { dy = 3 * quarterTurn })
    checkStep(app, fly, "W", ahead, -up, 0)
    checkStep(app, fly, "E", 0, 2.5, 0)

    flyAfter(app, fly, "keyDown", { scancode = "Tab" })
    assert(not fly.hasMouse)
    flyAfter(app, fly, "mouseMotion", { dy = -quarterTurn })
    checkStep(app, fly, "W", ahead, -up, 0)
end)

harness.appTest("a view's camera works in a checked world, until it expires", {
    meshes = true, maxViews = 1, debug = true,
}, function(app)
    local world = app.world
    local view = world:spawn(gfx.View({ camera3D = gfx.newCamera3D({ z = 4 }) }))
    world:commit()
    local camera = world:getMut(view, gfx.View).camera3D
    harness.near(camera:lookAt(0, 0, 9):matrix(1, 1)[1], -math.sqrt(3))
    gfx.FlyCamera3D.new(app.input, camera):update(1)
    app.meshes.camera = camera
    harness.equal(app.meshes.camera.z, 4)
    world:spawn(Transform3D())
    world:commit()
    refuses("expired", function() camera:lookAt(0, 0, 0) end)
end)

harness.frameTest("a textured and morphed mesh is drawn without 2D", function(world, app)
    local meshes = app.renderer.meshes
    meshes.camera.z = 4
    local mesh, bounds = meshes:registerMesh(newTriangle({
        morphTargets = { { positions = { 9, 0, 0, 9, 0, 0, 9, 0, 0 } } },
    }))
    local morph = meshes:registerMorph("away", { 0 })
    local texture = meshes:registerTexture({ width = 1, height = 1, pixels = "\0\255\0\255" })
    world:spawn(mesh, bounds, morph, Transform3D(), meshes:registerMaterial({
        name = "green", model = gfx.MATERIAL_UNLIT, baseColorTexture = texture,
    }))
    world:spawn(gfx.Size2D(200, 200))
    harness.frame(app)(32, 32, harness.GREEN)
    harness.equal(app.renderer:stats().meshes.count, 1)
    meshes:updateMorph(morph, { 1 })
    harness.frame(app)(32, 32, harness.BLACK)
end, { meshes = { morphing = true }, sprites = false })

harness.frameTest("a texture follows the file that it is named after", function(world, app)
    local meshes, path = app.meshes, files.write(os.tmpname(), files.RED_PNG)
    refuses("absent.png", meshes.registerTexture, meshes, tecs.assets.loadImage("absent.png"))
    local function hang(x, options)
        world:spawn(Transform3D(x, 0, -2), meshes:registerMaterial({
            name = "at " .. x,
            model = gfx.MATERIAL_UNLIT,
            baseColorTexture = meshes:registerTexture(tecs.assets.loadImage(path), options),
        }), (meshes:shape("cube")))
    end
    hang(-0.5, { filter = "nearest" })
    hang(0.5, { name = "a copy" })
    harness.frame(app)(18, 32, harness.RED)

    local change = { path = path, file = path, kind = "image" }
    files.write(path, files.WIDE_PNG)
    assert(tecs.io.watcher.reload(change))
    files.write(path, "no picture")
    assert(not tecs.io.watcher.reload(change))
    os.remove(path)
    local pixel = harness.frame(app)
    pixel(6, 32, harness.GREEN)
    pixel(28, 32, harness.BLUE)
    pixel(40, 32, harness.RED)
end, { meshes = { mipmaps = true } })

harness.finish()
