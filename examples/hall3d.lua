-- A pillared hall of 1.2 million triangles under 240 lamps. Click to look around; WASD flies.
-- The number of bays may follow `--` on the command line.
local gfx, Transform3D = tecs.gfx, tecs.Transform3D

local BAYS = tonumber(arg and arg[1]) or 40
local SPAN = 4
local LAMPS = { { 1, 0.5, 0.15 }, { 1, 0.25, 0.2 }, { 0.15, 0.55, 1 } }

local function newTiles(meshes)
    local pixels = {}
    for index = 0, 64 * 64 - 1 do
        local x, y = index % 64, math.floor(index / 64)
        local shade = (math.abs(x - 31.5) + math.abs(y - 31.5) < 32 and 215 or 70) + math.random(12)
        pixels[index + 1] = string.char(shade, shade, shade, 255)
    end
    return meshes:registerTexture({ width = 64, height = 64, pixels = table.concat(pixels) })
end

local function plugin(world, app)
    local meshes, lamps = app.meshes, {}
    local function place(shape, material, x, y, z, width, height, depth, ...)
        local mesh, bounds = meshes:shape(shape)
        return world:spawn(mesh, bounds, material,
            Transform3D(x, y, z, 0, 0, 0, 1, width, height, depth), ...)
    end
    local marble = meshes:registerMaterial({ name = "marble",
        baseR = 0.8, baseG = 0.76, baseB = 0.7,
        metallic = 0, roughness = 0.45 })
    local gold = meshes:registerMaterial({ name = "gold", baseG = 0.7, baseB = 0.3,
        roughness = 0.4 })
    local length = BAYS * SPAN + 8
    place("plane", meshes:registerMaterial({ name = "floor", metallic = 0, roughness = 0.25,
        baseColorTexture = newTiles(meshes), baseColorTransform = { scaleU = 12,
            scaleV = length / 2 },
    }), 0, 0, 8 - length / 2, 24, 1, length)

    for bay = 0, BAYS - 1 do
        local z = -bay * SPAN
        for _, x in ipairs({ -9, -3, 3, 9 }) do
            place("cube", marble, x, 0.2, z, 1.3, 0.4, 1.3)
            place("cylinder", marble, x, 3, z, 0.8, 6, 0.8)
            place("cube", marble, x, 6.1, z, 1.2, 0.4, SPAN)
            for _, y in ipairs({ 0.55, 0.8, 2, 5.3, 5.55, 5.8 }) do
                place("torus", gold, x, y, z, 1.1, 0.7, 1.1)
            end
        end
        place("cube", marble, 0, 6.6, z, 24, 0.6, 1)
        place("cube", marble, 0, 7, z, 24, 0.2, SPAN)
        for index = 1, 6 do
            local r, g, b = unpack(LAMPS[(bay + index) % #LAMPS + 1])
            local glow = meshes:registerMaterial({ name = ("glow %g"):format(g),
                emissiveR = 6 * r, emissiveG = 6 * g, emissiveB = 6 * b })
            lamps[#lamps + 1] = place("sphere", glow, (index - 3.5) * 3.4, 2, z - SPAN / 2,
                0.2, 0.2, 0.2, gfx.PointLight3D(5, r, g, b, 7))
        end
    end

    meshes.camera = gfx.newCamera3D({ x = 0.9, y = 1.9, z = 4, far = 200 }):lookAt(-2, 2.6, -20)
    local fly = gfx.FlyCamera3D.new(app.input, meshes.camera)
    world:addSystem({ name = "Drift", phase = tecs.ecs.phases.Update, run = function(dt)
        fly:update(dt)
        for index, lamp in ipairs(lamps) do
            world:getMut(lamp, Transform3D).y = 2.9 + 2 * math.sin(0.5 * app.elapsed + 2.4 * index)
        end
    end })
end

return tecs.newApplication({
    plugin = plugin,
    ambientLight = { 0.04, 0.04, 0.06 },
    bloom = { threshold = 1, intensity = 0.8, scale = 0.25 },
    meshes = {
        mipmaps = true, lights = true, ssao = true,
        fog = { start = 10, finish = 90, r = 0.025, g = 0.03, b = 0.04 },
    },
})
