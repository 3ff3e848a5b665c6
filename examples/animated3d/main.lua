-- One skinned model, many instances. Each plays its own clip, and cross-fades to another now and
-- then. The keys 1, 2 and 3 choose the clip of the one in front.
local gfx, Transform3D = tecs.gfx, tecs.Transform3D
local HUD, WATER = 16, { 0.05, 0.33, 0.48 }
local COLORS = { { 1, 0.42, 0.3 }, { 0.72, 0.45, 1 }, { 1, 0.78, 0.25 }, { 1, 0.45, 0.7 },
    { 0.3, 0.85, 0.7 } }
local PLACES = { { 0, 1.5 }, { -3.4, -0.6 }, { 3.4, -0.8 }, { -1.7, -4 }, { 2, -4.6 }, { -6.6, -5 },
    { 6.8, -5.5 }, { -4.6, -9.5 }, { 5, -10.5 }, { 0, -10 } }

local function spawnSeabed(world, meshes)
    local matte = meshes:registerMaterial({ name = "matte", model = gfx.MATERIAL_LAMBERT })
    world:spawn(Transform3D({ scaleX = 200, scaleZ = 200 }), matte, gfx.Tint(0.78, 0.72, 0.55),
        meshes:shape("plane"))
    for index = 1, 40 do
        local size, turn = 0.2 + (index * 0.37) % 1 * index / 30, index * 2.4
        local x, z = (3 + index / 3.5) * math.sin(turn), (3 + index / 3.5) * math.cos(turn) - 4
        local at = Transform3D({ x = x, z = z, scaleX = 1.4 * size, scaleY = size, scaleZ = size })
        world:spawn(at, matte, gfx.Tint(0.4, 0.45, 0.5), meshes:shape("sphere"))
    end
end

local function spawnOctopus(world, model, index)
    local octopus, x, z = model:newInstance(), unpack(PLACES[index])
    local turn = -x / 30
    octopus.transform = Transform3D(x, 0, z, 0, math.sin(turn), 0, math.cos(turn))
    octopus:spawn(world)
    for _, primitive in ipairs(octopus.primitives) do
        if primitive.node == "Octopus" then
            world:set(primitive.entity, gfx.Tint(unpack(COLORS[(index - 1) % #COLORS + 1])))
        end
    end
    octopus:play(({ "Wave", "Swim", "Idle" })[(index - 1) % 3 + 1], { speed = 0.8 + index / 25 })
    octopus:update(0.37 * index)
    return octopus
end

local function plugin(world, app)
    local meshes = app.meshes
    if app.renderer then
        app.renderer:setBackground(unpack(WATER))
    end
    meshes.camera.y, meshes.camera.z, meshes.camera.verticalFov = 3, 8, 0.7
    meshes.camera:lookAt(0, 0.9, 0)
    spawnSeabed(world, meshes)

    local model, octopuses = meshes:registerModel(tecs.assets.loadGLTF("octopus.glb")), {}
    for index = 1, #PLACES do
        octopuses[index] = spawnOctopus(world, model, index)
    end

    gfx.layers.configure(HUD, { sort = "z", screenSpace = true, unlit = true, overlay = true })
    world:spawn(tecs.Transform2D(24, 18, 0, HUD), gfx.Text("1 Idle     2 Swim     3 Wave", nil, 22))

    world:addSystem({
        name = "reef.Animate",
        phase = tecs.ecs.phases.Update,
        run = function(dt)
            for clip = 1, #model.animations do
                if app.input:keyPressed(tostring(clip)) then
                    octopuses[1]:play(clip, { fade = 0.5 })
                end
            end
            for index, octopus in ipairs(octopuses) do
                if index > 1 and math.random() < dt / 6 then
                    octopus:play(math.random(#model.animations), { fade = 1 })
                end
                octopus:update(dt)
            end
        end,
    })
end

return tecs.newApplication({
    window = { title = "Animated models" },
    ambientLight = { 0.34, 0.4, 0.48 },
    meshes = {
        skinning = {},
        morphing = {},
        vertexColors = true,
        shadows = { distance = 25, intensity = 1.9, directionX = -0.4, directionZ = -0.85 },
        fog = { start = 7, finish = 26, r = WATER[1], g = WATER[2], b = WATER[3] },
    },
    plugin = plugin,
})
