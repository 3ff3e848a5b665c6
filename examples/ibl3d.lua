-- Spheres from polished to rough, in metal and in paint, under a sky that is drawn here.
local gfx = tecs.gfx

local SIZE = 256
local SUN = { -0.62, 0.34, 0.707 }

-- For each face: where it looks, and which ways are right and up in it.
local FACES = {
    positiveX = { { 1, 0, 0 }, { 0, 0, 1 }, { 0, 1, 0 } },
    negativeX = { { -1, 0, 0 }, { 0, 0, -1 }, { 0, 1, 0 } },
    positiveY = { { 0, 1, 0 }, { 1, 0, 0 }, { 0, 0, 1 } },
    negativeY = { { 0, -1, 0 }, { 1, 0, 0 }, { 0, 0, -1 } },
    positiveZ = { { 0, 0, 1 }, { -1, 0, 0 }, { 0, 1, 0 } },
    negativeZ = { { 0, 0, -1 }, { 1, 0, 0 }, { 0, 1, 0 } },
}

local function sky(x, y, z)
    local length = math.sqrt(x * x + y * y + z * z)
    x, y, z = x / length, y / length, z / length
    local height = math.sqrt(math.max(y, 0))
    local glow = math.max(x * SUN[1] + y * SUN[2] + z * SUN[3], 0) ^ 24
    local r, g, b = 1 - 0.85 * height + glow, 0.8 - 0.42 * height + glow, 0.62 + 0.2 * height + glow
    for ridge = 1, 4 do
        local angle = math.atan2(x, z) + ridge
        local top = 0.16 - 0.09 * ridge + 0.04 * math.sin(7 * angle) + 0.02 * math.sin(17 * angle)
        local cover = 0.36 * math.min(math.max((top - y) * 120, 0), 1)
        r, g, b = r + (0.12 - r) * cover, g + (0.14 - g) * cover, b + (0.28 - b) * cover
    end
    return string.char(255 * math.min(r, 1), 255 * math.min(g, 1), 255 * math.min(b, 1), 255)
end

local function paint(ahead, right, up)
    local texels = {}
    for index = 0, SIZE * SIZE - 1 do
        local u = (index % SIZE + 0.5) / SIZE * 2 - 1
        local v = 1 - (math.floor(index / SIZE) + 0.5) / SIZE * 2
        texels[index + 1] = sky(ahead[1] + u * right[1] + v * up[1],
            ahead[2] + u * right[2] + v * up[2], ahead[3] + u * right[3] + v * up[3])
    end
    return { width = SIZE, height = SIZE, pixels = table.concat(texels) }
end

local function plugin(world, app)
    local meshes, images = app.meshes, {}
    for name, axes in pairs(FACES) do
        images[name] = paint(unpack(axes))
    end
    meshes:registerEnvironment(images)

    local sphere, bounds = meshes:shape("sphere")
    local rows = { { 1, 0.95, 0.95, 0.95 }, { 1, 1, 0.7, 0.28 }, { 0, 0.7, 0.04, 0.05 } }
    for row, look in ipairs(rows) do
        for column = 0, 5 do
            world:spawn(sphere, bounds, tecs.Transform3D(1.2 * column - 3, 2.4 - 1.2 * row, 0),
                gfx.Tint(unpack(look, 2)), meshes:registerMaterial({
                    name = row .. "." .. column, metallic = look[1], roughness = column / 6,
                }))
        end
    end

    meshes.camera = gfx.newCamera3D({ z = 6.5, verticalFov = 0.7 })
    local fly = gfx.FlyCamera3D.new(app.input, meshes.camera)
    world:addSystem({ name = "Fly", phase = tecs.ecs.phases.Update, run = function(dt)
        fly:update(dt)
    end })
end

local HORIZON = { 0.35, 0.3, 0.32 }

return tecs.newApplication({
    plugin = plugin,
    ambientLight = { 0, 0, 0 },
    meshes = {
        environment = { size = SIZE },
        probe = { positiveY = { 0.3, 0.4, 0.6 }, negativeY = { 0.08, 0.08, 0.12 },
            positiveX = HORIZON, negativeX = HORIZON, positiveZ = HORIZON, negativeZ = HORIZON },
        shadows = { directionX = -SUN[1], directionY = -SUN[2], directionZ = -SUN[3], b = 0.8,
            intensity = 1.5, strength = 0 },
    },
})
