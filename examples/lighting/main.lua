-- A courtyard at night: braziers and drifting wisps light the cobbles, pillars block the light, and
-- trees lay their shadows on the ground.
local gfx, Transform2D = tecs.gfx, tecs.Transform2D
local cobbles = require("cobbles")
local Wisp = tecs.ecs.newTagComponent({ name = "Wisp" })

local GROUND, THINGS, FLAMES = 1, 2, 3
local WISP_COLORS = { { 0.2, 0.7, 1 }, { 0.9, 0.3, 1 }, { 0.3, 1, 0.6 } }

local function shape(world, x, y, layer, name, param, width, height, tint, ...)
    return world:spawn(Transform2D(x, y, 0, layer), gfx.Material(name, param),
        gfx.Size2D(width, height), tint, ...)
end

local function spawnFlame(world, x, y, size, color, light, ...)
    light.r, light.g, light.b = unpack(color)
    local pale = gfx.Tint(0.5 + light.r / 2, 0.5 + light.g / 2, 0.5 + light.b / 2)
    -- The layer is unlit, so a flame keeps its colour and is bright enough to bloom.
    return shape(world, x, y, FLAMES, "circle", 0, size, size, pale, gfx.PointLight2D(light), ...)
end

local function spawnCourtyard(world)
    world:spawn(Transform2D(0, 0, 0, GROUND), gfx.Sprite(cobbles(), 0, 0, 8, 8))
    for index = 1, 8 do
        local angle = (index + 0.5) * math.pi / 4
        local x, y = 170 * math.cos(angle), 170 * math.sin(angle)
        shape(world, x, y, THINGS, "circle", 0, 44, 44, gfx.Tint(0.8, 0.76, 0.7), gfx.Occluder2D())
    end
    shape(world, 0, 0, THINGS, "ring", 0.6, 64, 64, gfx.Tint(0.3, 0.24, 0.2))
    spawnFlame(world, 0, 0, 30, { 1, 0.55, 0.2 }, { height = 76, radius = 1100, intensity = 2.3 })

    local trees = { { -540, -190 }, { -400, -260 }, { -560, 170 }, { -380, 250 }, { 400, -250 },
        { 560, -140 }, { 390, 230 }, { 550, 250 } }
    for index, at in ipairs(trees) do
        local height = 76 + 9 * (index % 3)
        shape(world, at[1], at[2], THINGS, "triangle", 0, 58, height, gfx.Tint(0.4, 0.9, 0.5),
            gfx.DropShadow2D(0.6))
    end
    for _, color in ipairs(WISP_COLORS) do
        spawnFlame(world, 0, 0, 14, color, { height = 90, radius = 560, intensity = 1.6 }, Wisp)
    end
end

local function plugin(world, app)
    gfx.layers.configure(FLAMES, { sort = "z", unlit = true })
    gfx.lighting.setShadows({ height = 80, margin = 60, dropOpacity = 0.6, dropLength = 170 })
    spawnCourtyard(world)

    local camera = world:spawn(gfx.Camera2D(), gfx.ActiveCamera)
    local wisps, time = world:newQuery({ include = { Wisp, Transform2D } }), 0
    world:addSystem({
        name = "courtyard.Drift",
        phase = tecs.ecs.phases.Update,
        run = function(dt)
            time = time + dt
            local width, height = app:targetSize()
            world:getMut(camera, gfx.Camera2D).zoom = math.max(width / 1280, height / 720)
            for archetype, count in wisps:iter() do
                local at = archetype:getMut(Transform2D)
                for row = 1, count do
                    local angle = 0.3 * time + 2.25 * row + 0.95
                    at[row].x, at[row].y = 470 * math.cos(angle), 250 * math.sin(angle)
                end
            end
        end,
    })
end

return tecs.newApplication({
    plugin = plugin,
    ambientLight = { 0.14, 0.16, 0.26 },
    bloom = { scale = 0.25, threshold = 0.9, knee = 0.4, intensity = 0.6 },
    window = { title = "Lighting" },
})
