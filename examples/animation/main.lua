-- Foxes from an Aseprite export, and coins from a grid. With --watch, fox.json reloads.
local gfx, Transform2D = tecs.gfx, tecs.Transform2D
local animation = gfx.animation
local Runner = tecs.ecs.newScalarComponent({ name = "Runner", kind = "number" })

local WIDTH, HEIGHT, GROUND, LAYER = 320, 180, 148, 2

local function plugin(world)
    require("scenery")(world, WIDTH, GROUND)
    local fox = gfx.sheet.load("fox.json")
    local coin = gfx.sheet.grid({
        name = "coin", imageWidth = 72, imageHeight = 12, frameWidth = 12, frameHeight = 12,
        duration = 90,
    }):bind("coin.png")

    -- Each coin starts a little later in the cycle, which makes a wave.
    for index = 0, 8 do
        local y = GROUND - 40 - 22 * math.sin(math.pi * index / 8)
        world:spawn(Transform2D(96 + 16 * index, y, 0, LAYER),
            animation.of(coin, nil, { time = 0.06 * index }))
    end

    local function spawnFox(x, y, facing, ...)
        return world:spawn(Transform2D(x, y, 0, LAYER, 0, facing), fox:pivot("feet"), ...)
    end
    for index = 1, 3 do
        local pace = 0.7 + 0.2 * index
        spawnFox(50 * index - 40, GROUND + 8 * index, 1, Runner(60 * pace),
            animation.of(fox, "run", { speed = pace }))
    end
    spawnFox(34, GROUND, 1, animation.of(fox, "idle"))
    spawnFox(262, GROUND, -1, animation.of(fox, "idle"), gfx.AnimationEvents)

    -- The last fox pounces after each wag of its tail, and then waits again.
    world:observe(0, animation.Looped, function(event)
        animation.play(world, event.entity, fox, "pounce", { loop = false })
    end)
    world:observe(0, animation.Completed, function(event)
        animation.play(world, event.entity, fox, "idle")
    end)

    local runners = world:newQuery({ include = { Runner, Transform2D } })
    world:addSystem({
        name = "meadow.Run",
        phase = tecs.ecs.phases.Update,
        run = function(dt)
            for archetype, count in runners:iter() do
                local at, speeds = archetype:getMut(Transform2D), archetype:get(Runner)
                for row = 1, count do
                    at[row].x = (at[row].x + speeds[row] * dt + 20) % (WIDTH + 40) - 20
                end
            end
        end,
    })
end

return tecs.newApplication({
    plugin = plugin,
    window = { title = "Animation" },
    resolution = { width = WIDTH, height = HEIGHT },
})
