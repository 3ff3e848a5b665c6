-- Soft lights that drift behind the interface.
local gfx, Transform2D = tecs.gfx, tecs.Transform2D

local LAYER, SIDE = 1, 64
local COLORS = {
    { 0.2, 0.3, 0.95 }, { 0.75, 0.2, 0.7 }, { 0.05, 0.65, 0.7 }, { 0.45, 0.2, 0.9 },
    { 0.95, 0.45, 0.25 },
}

local function uploadGlow()
    local pixels = {}
    for index = 0, SIDE * SIDE - 1 do
        local x = (index % SIDE + 0.5) / SIDE - 0.5
        local y = (math.floor(index / SIDE) + 0.5) / SIDE - 0.5
        local strength = math.max(1 - 4 * (x * x + y * y), 0) ^ 3
        pixels[index + 1] = string.char(255, 255, 255, math.floor(255 * strength + 0.5))
    end
    return gfx.images.upload({
        name = "glow", width = SIDE, height = SIDE, pixels = table.concat(pixels),
        filter = "linear",
    })
end

--- Returns its settings, which may be changed at any time.
return function(world)
    gfx.layers.setVirtualSize(1000, 1000)
    gfx.layers.configure(LAYER, { sort = "z", virtualCoords = true, unlit = true })
    local glow, lights = uploadGlow(), {}
    for index, color in ipairs(COLORS) do
        lights[index] = world:spawn(Transform2D({ layer = LAYER }), gfx.Sprite(glow),
            gfx.Size2D(1150, 1500), gfx.Tint(color[1], color[2], color[3], 0.62), gfx.Blend("add"))
    end

    local settings, time = { moving = true, speed = 1 }, 0
    world:addSystem({
        name = "showcase.Drift",
        phase = tecs.ecs.phases.Update,
        run = function(dt)
            time = time + (settings.moving and dt * settings.speed or 0)
            for index, light in ipairs(lights) do
                local at, angle = world:getMut(light, Transform2D), 2 * math.pi * index / #lights
                at.x = 500 + 480 * math.cos(angle + time * 0.21)
                at.y = 500 + 460 * math.sin(angle + time * (0.13 + 0.04 * index))
            end
        end,
    })
    return settings
end
