-- An anemone: one tapered mesh, bent by a different palette of joints for each of its arms.
local gfx = tecs.gfx

local JOINTS, RINGS, SIDES, LENGTH, ARMS = 10, 36, 12, 3, 60

local function append(list, ...)
    for _, value in ipairs({ ... }) do
        list[#list + 1] = value
    end
end

local function newArm()
    local arm = { name = "arm", vertices = {}, indices = {}, colors = {}, joints = {},
        weights = {} }
    for ring = 0, RINGS do
        local share = ring / RINGS
        local radius = 0.13 * math.sqrt(1 - share ^ 2)
        local joint, blend = math.modf(share * (JOINTS - 1.001))
        for side = 0, SIDES - 1 do
            local x, z = math.sin(side / SIDES * 2 * math.pi), math.cos(side / SIDES * 2 * math.pi)
            append(arm.vertices, radius * x, share * LENGTH, radius * z, x, 0, z, z, 0, -x, 1, 0, 0)
            append(arm.colors, 0.25 + 0.75 * share, 0.03 + 0.6 * share ^ 3, 0.4 - 0.25 * share, 1)
            append(arm.joints, joint, joint + 1, 0, 0)
            append(arm.weights, 1 - blend, blend, 0, 0)
            local here, beside = ring * SIDES + side, ring * SIDES + (side + 1) % SIDES
            if ring < RINGS then
                append(arm.indices, here, beside, beside + SIDES, here, beside +
                    SIDES, here + SIDES)
            end
        end
    end
    return tecs.assets.newMesh(arm)
end

--- Each joint turns about Z, and starts where the one before it ends.
local function pose(matrices, time, lean)
    local x, y, angle, step = 0, 0, 0, LENGTH / (JOINTS - 1)
    for joint = 0, JOINTS - 1 do
        angle = angle + lean + 0.22 * math.sin(time - joint * 0.6)
        local sine, cosine, rest, at = math.sin(angle), math.cos(angle), joint * step, joint * 16
        matrices[at + 1], matrices[at + 2] = cosine, sine
        matrices[at + 5], matrices[at + 6] = -sine, cosine
        matrices[at + 13], matrices[at + 14] = x + sine * rest, y - cosine * rest
        x, y = x - sine * step, y + cosine * step
    end
    return matrices
end

local function plugin(world, app)
    local meshes, matrices, skins = app.meshes, {}, {}
    for _ = 1, JOINTS do
        append(matrices, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
    end
    local arm = meshes:registerMesh(newArm())
    for index = 1, ARMS do
        local angle, distance = index * 2.4, 0.14 * math.sqrt(index)
        skins[index] = meshes:registerSkin("arm " .. index, matrices)
        world:spawn(arm, skins[index], gfx.Bounds3D(0, 0, 0, LENGTH + 0.2),
            tecs.Transform3D(-distance * math.cos(angle), 0, distance * math.sin(angle),
                gfx.space.fromAngles(angle)))
    end
    local plane, bounds = meshes:shape("plane")
    world:spawn(plane, bounds, gfx.Tint(0.2, 0.45, 0.5),
        tecs.Transform3D({ scaleX = 99, scaleZ = 99 }))

    if app.renderer then
        app.renderer:setBackground(0.02, 0.2, 0.3)
    end
    meshes.camera = gfx.newCamera3D({ y = 3.2, z = 6.5, verticalFov = 0.75 }):lookAt(0, 1.1, 0)
    world:addSystem({ name = "Sway", phase = tecs.ecs.phases.Update, run = function()
        for index, skin in ipairs(skins) do
            meshes:updateSkin(skin, pose(matrices, 1.5 * app.elapsed + index, 0.16 * index / ARMS))
        end
    end })
end

return tecs.newApplication({
    plugin = plugin,
    ambientLight = { 0.2, 0.28, 0.36 },
    meshes = {
        skinning = true, vertexColors = true, ssao = true,
        shadows = { intensity = 3, distance = 18 },
        fog = { start = 6, finish = 15, r = 0.02, g = 0.2, b = 0.3 },
    },
})
