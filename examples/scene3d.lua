-- A ring of standing stones at sunset, from above and from within, under one 2D caption.
local gfx, Transform3D = tecs.gfx, tecs.Transform3D
local fromAngles = gfx.space.fromAngles

local HAZE = { r = 0.93, g = 0.7, b = 0.58, start = 14, finish = 60 }

local function plugin(world, app)
    local meshes = app.meshes
    local function place(shape, x, y, z, yaw, width, height, depth, ...)
        local mesh, bounds = meshes:shape(shape)
        local qx, qy, qz, qw = fromAngles(yaw)
        return world:spawn(mesh, bounds,
            Transform3D(x, y, z, qx, qy, qz, qw, width, height, depth), ...)
    end
    if app.renderer then
        app.renderer:setBackground(HAZE.r, HAZE.g, HAZE.b)
    end

    local matte = meshes:registerMaterial({ name = "matte", metallic = 0, roughness = 0.9 })
    local stone = gfx.Tint(0.62, 0.58, 0.56)
    place("plane", 0, 0, 0, 0, 300, 1, 300, matte, gfx.Tint(0.25, 0.36, 0.12))
    place("cylinder", 0, 0.1, 0, 0, 4, 0.2, 4, matte, stone)
    for index = 1, 14 do
        local angle = index * math.pi / 7
        place("cube", 5 * math.sin(angle), 1.3, 5 * math.cos(angle), angle, 0.9, 2.6, 0.6,
            matte, stone)
        if index % 2 == 0 then
            angle = angle + math.pi / 14
            place("cube", 4.9 * math.sin(angle), 2.85, 4.9 * math.cos(angle), angle, 3.4, 0.5, 0.8,
                matte, stone)
        end
    end
    for index = 1, 150 do
        local angle, distance, size = index * 2.4, 13 + index / 5, 1.6 + index % 5 * 0.3
        place("cone", distance * math.sin(angle), size, distance * math.cos(angle), 0,
            size, 2 * size, size, matte, gfx.Tint(0.06, 0.2 + index % 3 * 0.04, 0.12))
    end

    -- The sparks are children of the orb, so they circle as it turns.
    local glass = meshes:registerMaterial({ name = "glass", alphaMode = gfx.ALPHA_BLEND,
        baseR = 0.2, baseG = 0.7, baseA = 0.55, metallic = 0, roughness = 0.15 })
    local spark = meshes:registerMaterial({ name = "spark", emissiveG = 2, emissiveB = 4 })
    local orb = place("sphere", 0, 1.3, 0, 0, 1.4, 1.4, 1.4, glass)
    for index = 1, 3 do
        place("sphere", 0, 0, 0, 0, 1, 1, 1, spark, tecs.ecs.ChildOf(orb),
            gfx.PointLight3D(6, 0.2, 0.7, 1, 2), tecs.RelativeTransform3D({
                x = math.sin(index * 2.1), z = math.cos(index * 2.1), y = index * 0.2 - 0.4,
                scaleX = 0.12, scaleY = 0.12, scaleZ = 0.12,
            }))
    end

    world:spawn(gfx.View({ width = 0.5,
        camera3D = gfx.newCamera3D({ x = 4, y = 9, z = 12 }):lookAt(0, 0.5, 0) }))
    local walker = world:spawn(gfx.View({ x = 0.5, width = 0.5,
        camera3D = gfx.newCamera3D({ x = -1.5, y = 1.2, z = 4 }):lookAt(0, 1.6, 0) }))
    world:spawn(gfx.View({ camera2D = gfx.newCamera2D(), order = 1 }))
    gfx.layers.configure(16, { sort = "z", screenSpace = true, unlit = true, overlay = true })
    world:spawn(tecs.Transform2D(16, 12, 0, 16), gfx.Tint(0.2, 0.12, 0.15),
        gfx.Text({ text = "Click to look around; WASD flies", size = 18 }))

    local fly = gfx.FlyCamera3D.new(app.input, meshes.camera)
    world:addSystem({ name = "Move", phase = tecs.ecs.phases.Update, run = function(dt)
        local pose = world:getMut(orb, Transform3D)
        pose.rotationX, pose.rotationY, pose.rotationZ, pose.rotationW = fromAngles(app.elapsed)
        fly.camera = world:getMut(walker, gfx.View).camera3D
        fly:update(dt)
    end })
end

return tecs.newApplication({
    plugin = plugin,
    maxViews = 3,
    ambientLight = { 0.22, 0.22, 0.34 },
    meshes = {
        shadows = { directionX = 1, directionY = -0.45, directionZ = -0.3, g = 0.72, b = 0.45,
            intensity = 4.5, distance = 45 },
        transparency = true, lights = true, ssao = true, fog = HAZE,
    },
})
