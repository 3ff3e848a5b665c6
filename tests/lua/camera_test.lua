-- Cameras, the fixed resolution and interpolated poses, from Lua.
local t = require("gfx_harness")
local allNear, raises, frame, frameTest = t.allNear, t.raises, t.frame, t.frameTest
local gfx, Transform2D = tecs.gfx, tecs.Transform2D

t.test("a camera converts between the world and the screen", function()
    local camera = gfx.Camera2D(100, 50, 2, math.pi / 2)
    allNear({ camera:toScreen(110, 50, 80, 60) }, { 40, 10 })
    allNear({ camera:toWorld(40, 10, 80, 60) }, { 110, 50 })
    allNear({ camera:viewBounds(80, 60) }, { 85, 30, 115, 70 })
    allNear(gfx.Camera2D(10, 5, 2):matrix(80, 40),
        { 0.05, 0, 0, 0, 0, -0.1, 0, 0, 0, 0, 1, 0, -0.5, 0.5, 0, 1 })
end)

t.worldTest("a stored camera has the same methods", function(world)
    local entity = world:spawn(gfx.Camera2D(10, 20, 4))
    world:commit()
    allNear({ world:get(entity, gfx.Camera2D):toScreen(11, 20, 8, 8) }, { 8, 4 })
    allNear({ world:getMut(entity, gfx.Camera2D):toWorld(0, 0, 8, 8) }, { 9, 19 })
    for archetype in world:newQuery({ include = { gfx.Camera2D } }):iter() do
        allNear({ archetype:get(gfx.Camera2D)[1]:viewBounds(8, 8) }, { 9, 19, 11, 21 })
    end
end)

t.test("a camera refuses bad arguments", function()
    local camera = gfx.Camera2D()
    raises("zoom", function() gfx.Camera2D(0, 0, 0) end)
    raises("zoom", function() gfx.Camera2D({ zoom = -1 }) end)
    raises("toScreen: x must be a finite number", function() camera:toScreen(0 / 0, 0, 8, 8) end)
    raises("toWorld: y must be a finite number", function() camera:toWorld(0, 1e39, 8, 8) end)
    raises("width must be a finite number, got nil", function() camera:toWorld(0, 0) end)
    raises("matrix: height must be above 0", function() camera:matrix(8, 0) end)
    raises("with ':'", function() camera.viewBounds(8, 8) end)
    raises("a Camera2D", function() gfx.Camera2D:viewBounds(8, 8) end)
    camera.zoom = 0
    raises("zoom must be above 0", function() camera:viewBounds(8, 8) end)
end)

frameTest("the active camera with the lowest id is used", function(world, app)
    world:spawn(Transform2D(10, 10), gfx.Size2D(2, 2))
    world:spawn(gfx.Camera2D(500, 500))
    frame(app)(10, 10, t.WHITE)
    local first = world:spawn(gfx.Camera2D(10, 10, 8), gfx.ActiveCamera)
    world:spawn(gfx.Camera2D(30, 10), gfx.ActiveCamera)
    frame(app)(39, 39, t.WHITE)
    world:despawn(first)
    local expect = frame(app)
    expect(12, 32, t.WHITE)
    expect(32, 32, t.BLACK)
end)

local function pointAt(app, x, y)
    tecs.platform.events.push("mouseMotion", { x = x, y = y })
    app:step()
    return { gfx.pointerWorld(app) }
end

t.appTest("the pointer has a place in the world", { window = { width = 80, height = 60 } },
    function(app)
        allNear(pointAt(app, 50, 10), { 50, 10 })
        app.world:spawn(gfx.Camera2D(100, 200, 2), gfx.ActiveCamera)
        allNear(pointAt(app, 50, 10), { 105, 190 })
        raises("application", function() gfx.pointerWorld(app.world) end)
    end)

for _, offscreen in ipairs({ false, true }) do
    local config = { window = { width = 80, height = 60 }, maxViews = 3, offscreen = offscreen }
    t.appTest("the pointer looks through the view under it", config, function(app)
        local function spawnView(x, zoom, view)
            view.camera2D = gfx.newCamera2D({ x = x, zoom = zoom })
            return app.world:spawn(gfx.View(view))
        end
        allNear(pointAt(app, 50, 10), { 50, 10 })
        local inset = spawnView(3000, 1, { x = 0.75, width = 0.25, height = 0.5, order = 1 })
        spawnView(1000, 1, { width = 0.5 })
        spawnView(2000, 2, { x = 0.5, width = 0.5 })
        allNear(pointAt(app, 39, 10), { 1019, -20 })
        allNear(pointAt(app, 40, 10), { 1990, -10 })
        allNear(pointAt(app, 70, 10), { 3000, -5 })
        allNear(pointAt(app, -5, 10), { 975, -20 })
        app.world:set(inset, tecs.ecs.Disabled)
        allNear(pointAt(app, 70, 10), { 2005, -10 })
    end)
end

local wide = { width = 72, height = 40 }

frameTest("a fixed resolution is scaled by a whole factor, and snaps", function(world, app)
    world:spawn(Transform2D(0.9, 0.9), gfx.Size2D(1, 1))
    local expect = frame(app)
    t.equal({ app:targetSize() }, { 16, 16 })
    expect(20, 4, t.WHITE)
    expect(21, 5, t.WHITE)
    expect(22, 5, t.BLACK)
    expect(19, 4, t.BLACK)
    world:spawn(gfx.Camera2D(100, 100), gfx.ActiveCamera)
    allNear(pointAt(app, 5, 3), { 97, 95 })
end, { window = wide, resolution = { width = 16, height = 16 } })

for fit, right in pairs({ letterbox = 56, stretch = 72 }) do
    frameTest("a fixed resolution can " .. fit, function(world, app)
        world:spawn(Transform2D(8, 8), gfx.Size2D(16, 16))
        world:spawn(Transform2D(15.5, 15.5), gfx.Size2D(1, 1), gfx.Tint(1, 0, 0))
        local expect = frame(app)
        expect(right - 1, 39, t.RED)
        expect(wide.width - right, 0, t.WHITE)
    end, { window = wide, resolution = { 16, 16, fit = fit } })
end

t.test("a bad resolution is refused", function()
    local function with(resolution)
        return { resolution = resolution }
    end
    raises("a width and a height", function() tecs.newApplication(with({ width = 8 })) end)
    raises("width", function() tecs.newApplication(with({ width = -8, height = 8 })) end)
    raises("letterbox", function() tecs.newApplication(with({ 8, 8, fit = "zoom" })) end)
end)

local function moveEachStep(world, move)
    world:addSystem({ phase = tecs.ecs.phases.FixedUpdate, run = move })
end

t.test("a pose is blended between fixed steps, the short way round", function()
    local world = tecs.ecs.newWorld({ timestep = 1 })
    gfx.install(world)
    local ship = world:spawn(Transform2D(10, 20, 0, 1, 3), gfx.PreviousTransform2D)
    local camera = world:spawn(gfx.Camera2D(4, 0), gfx.PreviousTransform2D)
    local plain = world:spawn(Transform2D(7, 8))
    world:commit()
    allNear({ gfx.drawnPose(world, ship) }, { 10, 20, 3 })
    moveEachStep(world, function()
        local at = world:getMut(ship, Transform2D)
        at.x, at.rotation = 50, -3
        world:getMut(camera, gfx.Camera2D).x = 8
    end)
    world:update(1.25)
    local x, y, rotation = gfx.drawnPose(world, ship)
    allNear({ x, y, rotation % (2 * math.pi) }, { 20, 20, 3 + (2 * math.pi - 6) / 4 })
    allNear({ gfx.drawnPose(world, camera) }, { 5, 0, 0 })
    allNear({ gfx.drawnPose(world, plain) }, { 7, 8, 0 })
    t.equal({ world:get(ship, Transform2D).x, world:get(ship, gfx.PreviousTransform2D).x },
        { 50, 10 })

    world:despawn(plain)
    world:commit()
    raises("has no pose", function() gfx.drawnPose(world, plain) end)
    raises("the entity", function() gfx.drawnPose(world, "ship") end)
    raises("world", function() gfx.install() end)
end)

frameTest("a quad is drawn at its blended pose", function(world, app)
    local ship = world:spawn(Transform2D(10, 10), gfx.Size2D(2, 2), gfx.PreviousTransform2D)
    moveEachStep(world, function()
        world:getMut(ship, Transform2D).x = 50
    end)
    world:setTimeScale(1.5)
    local expect = frame(app)
    expect(30, 10, t.WHITE)
    expect(50, 10, t.BLACK)
end)

t.worldTest("a child is blended with its parent, from its spawn and at any rate", function(world)
    local ecs = tecs.ecs
    gfx.install(world)
    local ship = world:spawn(Transform2D(100, 0), gfx.PreviousTransform2D)
    local arm = world:spawn(ecs.ChildOf(ship), ecs.RelativeTransform2D(5, 0, 0, math.pi / 2, 2, 2))
    local hand = world:spawn(ecs.ChildOf(arm), ecs.RelativeTransform2D(3, 0),
        gfx.PreviousTransform2D)
    moveEachStep(world, function()
        local at = world:getMut(ship, Transform2D)
        at.x = at.x + 10
    end)
    for _, steps in ipairs({ 0.25, 1, 3 }) do
        world:update(steps / 60)
        allNear({ gfx.drawnPose(world, hand) }, { gfx.drawnPose(world, ship) + 5, 6, math.pi / 2 })
    end
end)

t.finish()
