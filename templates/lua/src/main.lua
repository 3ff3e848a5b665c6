-- Steer with the arrows, WASD or a gamepad, and collect the stars.
local gfx, Transform2D = tecs.gfx, tecs.Transform2D

local WIDTH, HEIGHT, SPEED, REACH, HUD_LAYER = 1280, 720, 420, 44, 16

local Star = tecs.ecs.newTagComponent({ name = "Star" })

local function spawnStar(world)
    local random = world:randomStream("stars")
    local x, y = random:range(60, WIDTH - 60), random:range(110, HEIGHT - 60)
    local star = world:spawn(Star, Transform2D({ x = x, y = y, scaleX = 0.5, scaleY = 0.5 }),
        gfx.Size2D(44, 44), gfx.Material("star", 0.45), gfx.Tint(1, 0.8, 0.2), gfx.Blend())
    tecs.sequence.tween(world, star, 0.4, { scaleX = 1, scaleY = 1 }, "backOut")
end

local function addPlayer(world, input)
    input:bind("left", { "key:Left", "key:A", "axis:leftX-" })
    input:bind("right", { "key:Right", "key:D", "axis:leftX+" })
    input:bind("up", { "key:Up", "key:W", "axis:leftY-" })
    input:bind("down", { "key:Down", "key:S", "axis:leftY+" })

    local player = world:spawn(Transform2D(WIDTH / 2, HEIGHT / 2), gfx.Size2D(56, 56),
        gfx.Material("rounded", 0.3), gfx.Tint(0.3, 0.8, 1), gfx.Blend())
    world:addSystem({
        name = "Steer",
        phase = tecs.ecs.phases.Update,
        run = function(dt)
            local x, y = input:vector("left", "right", "up", "down")
            local at = world:getMut(player, Transform2D)
            at.x = math.min(math.max(at.x + x * SPEED * dt, 0), WIDTH)
            at.y = math.min(math.max(at.y + y * SPEED * dt, 0), HEIGHT)
        end,
    })
    return player
end

local function addCollecting(world, player)
    local stars = world:newQuery({ include = { Star, Transform2D } })
    gfx.layers.configure(HUD_LAYER, { sort = "z", screenSpace = true, unlit = true })
    local label = world:spawn(Transform2D(24, 16, 0, HUD_LAYER),
        gfx.Text({ text = "Stars: 0", size = 40 }))
    local score = 0
    world:addSystem({
        name = "Collect",
        phase = tecs.ecs.phases.Update,
        run = function()
            local hero = world:get(player, Transform2D)
            for archetype, count, entities in stars:iter() do
                local at = archetype:get(Transform2D)
                for row = 1, count do
                    if (at[row].x - hero.x) ^ 2 + (at[row].y - hero.y) ^ 2 < REACH ^ 2 then
                        score = score + 1
                        world:set(label, gfx.Text({ text = "Stars: " .. score, size = 40 }))
                        world:despawn(entities[row])
                        spawnStar(world)
                    end
                end
            end
        end,
    })
end

return tecs.newApplication({
    window = { title = "@NAME@" },
    resolution = { width = WIDTH, height = HEIGHT, fit = "letterbox", snap = false },
    plugin = function(world, app)
        addCollecting(world, addPlayer(world, app.input))
        for _ = 1, 8 do
            spawnStar(world)
        end
    end,
})
