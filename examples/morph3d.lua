-- One pot on five wheels. Its morph targets add a belly, a neck and twisted flutes.
local gfx = tecs.gfx

local RINGS, SIDES = 48, 96

-- Each gives the radius at a height from 0 to 1, and an angle.
local SHAPES = {
    function(height, _) return 0.4 + 0.36 * math.sin(math.pi * height ^ 0.8) ^ 2 end,
    function(height, _) return 0.4 - 0.26 * math.exp(-((height - 0.8) * 6) ^ 2) end,
    function(height, angle) return 0.4 + 0.04 * math.sin(12 * angle + 14 * height) end,
}

local function append(list, ...)
    for _, value in ipairs({ ... }) do
        list[#list + 1] = value
    end
end

local function newPot()
    local pot = { name = "pot", vertices = {}, indices = {}, morphTargets = {} }
    for index = 1, #SHAPES do
        pot.morphTargets[index] = { positions = {}, normals = {} }
    end
    for here = 0, (RINGS + 1) * SIDES - 1 do
        local height, angle = math.floor(here / SIDES) / RINGS, here % SIDES / SIDES * 2 * math.pi
        local x, z = math.sin(angle), math.cos(angle)
        append(pot.vertices, 0.4 * x, 2 * height, 0.4 * z, x, 0, z, z, 0, -x, 1, 0, 0)
        for index, shape in ipairs(SHAPES) do
            local radius, target = shape(height, angle), pot.morphTargets[index]
            local rise = (shape(height + 0.001, angle) - radius) / 0.002
            local turn = (shape(height, angle + 0.001) - radius) / 0.001 / radius
            append(target.positions, (radius - 0.4) * x, 0, (radius - 0.4) * z)
            append(target.normals, -turn * z, -rise, turn * x)
        end
        local beside = here - here % SIDES + (here + 1) % SIDES
        if height < 1 then
            append(pot.indices, here, beside, beside + SIDES, here, beside + SIDES, here + SIDES)
        end
    end
    return tecs.assets.newMesh(pot)
end

local function plugin(world, app)
    local meshes, morphs = app.meshes, {}
    local pot, bounds = meshes:registerMesh(newPot())
    local glaze = meshes:registerMaterial({
        name = "glaze", metallic = 0, roughness = 0.25, doubleSided = true,
    })
    local colors = { { 0.7, 0.16, 0.06 }, { 0.85, 0.55, 0.1 }, { 0.05, 0.4, 0.35 },
        { 0.05, 0.14, 0.5 }, { 0.8, 0.75, 0.65 } }
    for index, color in ipairs(colors) do
        morphs[index] = meshes:registerMorph("pot " .. index, { 0, 0, 0 })
        world:spawn(pot, bounds, glaze, morphs[index], gfx.Tint(unpack(color)),
            tecs.Transform3D(1.6 * (index - 3), 0, 0))
    end
    local plane, planeBounds = meshes:shape("plane")
    world:spawn(plane, planeBounds, gfx.Tint(0.6, 0.5, 0.42),
        tecs.Transform3D({ scaleX = 99, scaleZ = 99 }))

    meshes.camera = gfx.newCamera3D({ y = 4.5, z = 9, verticalFov = 0.52 }):lookAt(0, 0.9, 0)
    world:addSystem({ name = "Throw", phase = tecs.ecs.phases.Update, run = function()
        for index, morph in ipairs(morphs) do
            local time = app.elapsed + index * 1.3
            meshes:updateMorph(morph, { 0.5 + 0.5 * math.sin(time),
                0.5 + 0.5 * math.sin(1.7 * time), 0.5 - 0.5 * math.sin(2.3 * time) })
        end
    end })
end

return tecs.newApplication({
    plugin = plugin,
    ambientLight = { 0.3, 0.32, 0.38 },
    meshes = {
        morphing = true, doubleSided = true, ssao = true,
        shadows = { directionX = 0.8, directionZ = -0.7, intensity = 3, distance = 20 },
    },
})
