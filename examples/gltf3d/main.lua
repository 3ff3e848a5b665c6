-- A glTF file, lit and shadowed, under a 2D HUD. The camera circles it.
local gfx = tecs.gfx
local HUD, SKY_SIZE = 16, 32

--- One face of a room that brightens upwards, for the gold to reflect.
local function wall(heightAt)
    local pixels = {}
    for row = 1, SKY_SIZE do
        local light = 0.62 + 0.38 * heightAt(1 - (2 * row - 1) / SKY_SIZE)
        pixels[row] = string.char(255 * light, 245 * light, 235 * light, 255):rep(SKY_SIZE)
    end
    return { width = SKY_SIZE, height = SKY_SIZE, pixels = table.concat(pixels) }
end

local function furnish(world, meshes)
    local side = wall(function(up) return math.tanh(3 * up) end)
    local ceiling, floor = wall(function() return 1 end), wall(function() return -1 end)
    meshes:registerEnvironment({ side, side, ceiling, floor, side, side })

    local felt = meshes:registerMaterial({
        name = "felt", model = gfx.MATERIAL_LAMBERT, baseR = 0.06, baseG = 0.085, baseB = 0.12,
    })
    local cloth = tecs.Transform3D({ y = -0.4, scaleX = 200, scaleZ = 200 })
    world:spawn(cloth, felt, meshes:shape("plane"))
end

local function plugin(world, app)
    local meshes = app.meshes
    furnish(world, meshes)

    local data = tecs.assets.loadGLTF("chess.glb")
    meshes:registerModel(data):newInstance():spawn(world)

    gfx.layers.configure(HUD, { sort = "z", screenSpace = true, unlit = true, overlay = true })
    local facts = ("%d entities share %d triangles"):format(data.primitiveCount, data.triangleCount)
    world:spawn(tecs.Transform2D(24, 18, 0, HUD), gfx.Text(data.name, nil, 30),
        gfx.Tint(1, 0.82, 0.45))
    world:spawn(tecs.Transform2D(24, 56, 0, HUD), gfx.Text(facts, nil, 16), gfx.Tint(0.8, 0.85, 1))

    local angle, camera = 0.9, meshes.camera
    camera.verticalFov = 0.6
    world:addSystem({
        name = "chess.Circle",
        phase = tecs.ecs.phases.Update,
        run = function(dt)
            angle = angle + 0.15 * dt
            camera.x, camera.y, camera.z = 14 * math.sin(angle), 7.6, 14 * math.cos(angle)
            camera:lookAt(0, -0.9, 0)
        end,
    })
end

return tecs.newApplication({
    window = { title = "A glTF model" },
    ambientLight = { 0.22, 0.23, 0.28 },
    meshes = {
        mipmaps = true,
        shadows = { distance = 30, splitLambda = 0.2, intensity = 2.2, directionX = 0.4,
            directionY = -0.75, directionZ = -0.7 },
        environment = { size = SKY_SIZE, skyboxIntensity = 0 },
    },
    plugin = plugin,
})
