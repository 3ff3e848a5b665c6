-- A sunset of 320 by 180 pixels, shown through a shader for an old television. Edit tube.glsl while
-- this runs.
local gfx, passes, Transform2D = tecs.gfx, tecs.gpu.passes, tecs.Transform2D

local WIDTH, HEIGHT, HORIZON = 320, 180, 116

local function spawnScene(world)
    local function shape(name, x, y, z, width, height, r, g, b)
        world:spawn(Transform2D(x, y, z), gfx.Material(name), gfx.Size2D(width, height),
            gfx.Tint(r, g, b))
    end
    gfx.layers.configure(1, { sort = "z" })
    shape("circle", WIDTH / 2, 82, 1, 92, 92, 1, 0.8, 0.3)
    for index = 0, 9 do
        local x, height = 12 + 33 * index, 14 + 9 * math.abs(index - 4.5) + 11 * (index % 2)
        local red = 0.2 - 0.06 * (index % 2)
        shape("triangle", x, HORIZON - height / 2, 2, 84, height, red, 0.06, 0.32)
    end
    local sea = HEIGHT - HORIZON
    shape("textured", WIDTH / 2, HORIZON + sea / 2, 3, WIDTH, sea, 0.06, 0.08, 0.28)
    for index = 0, 9 do
        local y, width = HORIZON + 3 + 6 * index, 84 - 7 * index + 14 * (index % 2)
        shape("textured", WIDTH / 2, y, 4, width, 2, 1, 0.7 - 0.05 * index, 0.35)
    end
end

local function plugin(world)
    spawnScene(world)

    -- A pass lies at the far plane, so with a depth test it fills only what is still empty.
    passes.insertPassBefore("forward", {
        name = "sky",
        outputs = { "scene" },
        depth = "test",
        shader = [[
            vec4 postprocess(vec2 uv)
            {
                return vec4(mix(vec3(0.1, 0.05, 0.35), vec3(1.0, 0.35, 0.45), uv.y * 1.5), 1.0);
            }
        ]],
    })
    passes.declarePass({ name = "tube", inputs = { "scene" }, shader = "tube.glsl" })

    local time = 0
    world:addSystem({
        name = "tube.Hum",
        phase = tecs.ecs.phases.Update,
        run = function(dt)
            time = time + dt
            passes.setParameters("tube", { time, 0.07 })
        end,
    })
end

return tecs.newApplication({
    plugin = plugin,
    resolution = { width = WIDTH, height = HEIGHT, fit = "letterbox" },
    watch = true,
    window = { title = "Post effect" },
})
