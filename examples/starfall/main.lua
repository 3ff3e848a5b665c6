-- Starfall: steer with the arrows or WASD, and shoot the rocks. The ship fires by itself.
-- Each hit is a gold dot and every tenth a star; a crash loses them. main.c is the same game.
local ecs, gfx, Transform2D = tecs.ecs, tecs.gfx, tecs.Transform2D

local WIDTH, HEIGHT, MARGIN, COLUMNS = 960, 720, 32, 29
local SHIP_SPEED, SHIP_RADIUS, BOLT_SPEED, SPARKS = 480, 16, 800, 28
local SKY, FIELD, SCORE = 1, 2, 3 -- Layers.

local Velocity = ecs.newFFIComponent({
    name = "Velocity",
    fields = { { "x", "float" }, { "y", "float" }, { "spin", "float" } },
})
local Rock = ecs.newTagComponent({ name = "Rock" })
local Bolt = ecs.newTagComponent({ name = "Bolt" })
local Mark = ecs.newTagComponent({ name = "Mark" })

local ROCKS = {
    { gfx.Material("ring", 0.78), gfx.Tint(1, 0.35, 0.55) },
    { gfx.Material("frame", 0.22), gfx.Tint(0.7, 0.45, 1) },
    { gfx.Material("triangle"), gfx.Tint(1, 0.55, 0.25) },
}

local world, random, ship, rocks, bolts, marks, moving
local score, best = 0, 0

--- What moves in fixed steps has `PreviousTransform2D`, and so is drawn smoothly between them.
local function spawnMover(x, y, layer, size, velocity, seconds, ...)
    return world:spawn(Transform2D(x, y, 0, layer, 0, size, size), velocity, ecs.TTL(seconds),
        gfx.PreviousTransform2D, gfx.Blend("add"), ...)
end

local function spawnStar(y)
    local x, nearness = random:range(0, WIDTH), random:range(0.2, 1)
    spawnMover(x, y, SKY, 3.5 * nearness, Velocity(0, 200 * nearness), (HEIGHT / 160) / nearness,
        gfx.Material("circle"), gfx.Tint(0.6, 0.7, 1, nearness))
end

local function spawnRock()
    local kind, x, size = random:integer(#ROCKS), random:range(0, WIDTH), random:range(36, 84)
    local velocity = Velocity((WIDTH / 2 - x) / 8, random:range(110, 200), random:range(-2, 2))
    spawnMover(x, -size, FIELD, size, velocity, 9, Rock, unpack(ROCKS[kind]))
end

local function fire()
    local at = world:get(ship, Transform2D)
    spawnMover(at.x, at.y - 30, FIELD, 1, Velocity(0, -BOLT_SPEED), at.y / BOLT_SPEED, Bolt,
        gfx.Size2D(5, 26), gfx.Material("rounded", 0.5), gfx.Tint(0.5, 1, 0.9))
end

local function explode(rock, at)
    for _ = 1, SPARKS do
        local angle, speed = random:range(0, 2 * math.pi), random:range(40, 320)
        local velocity = Velocity(speed * math.cos(angle), speed * math.sin(angle), 9)
        spawnMover(at.x, at.y, FIELD, 18 - speed / 25, velocity, random:range(0.4, 1),
            gfx.Material("triangle"), world:get(rock, gfx.Tint))
    end
    world:despawn(rock)
end

local function setScore(points)
    score, best = points, math.max(best, points)
    world:batchDespawn(marks)
    local stars = math.floor(score / 10)
    for index = 0, stars + score % 10 - 1 do
        local x, y = MARGIN * (1 + index % COLUMNS), MARGIN * (1 + math.floor(index / COLUMNS))
        local size = index < stars and 30 or 12
        world:spawn(Transform2D(x, y, 0, SCORE, 0, size, size), gfx.Tint(1, 0.85, 0.3), Mark,
            gfx.Material(index < stars and "star" or "circle", 0.45), gfx.Blend())
    end
end

local function steer(input, dt)
    local function held(letter, arrow)
        return (input:keyDown(letter) or input:keyDown(arrow)) and 1 or 0
    end
    local at = world:getMut(ship, Transform2D)
    local dx, dy = held("D", "Right") - held("A", "Left"), held("S", "Down") - held("W", "Up")
    at.x = math.min(math.max(at.x + dx * SHIP_SPEED * dt, MARGIN), WIDTH - MARGIN)
    at.y = math.min(math.max(at.y + dy * SHIP_SPEED * dt, MARGIN), HEIGHT - MARGIN)
    at.rotation = 0.25 * dx
end

local function touches(rock, at, radius)
    return (rock.x - at.x) ^ 2 + (rock.y - at.y) ^ 2 < (rock.scaleX / 2 + radius) ^ 2
end

local function boltThatHits(rock)
    for archetype, count, entities in bolts:iter() do
        local at = archetype:get(Transform2D)
        for row = 1, count do
            if touches(rock, at[row], 0) then
                return entities[row]
            end
        end
    end
end

local function collide()
    for archetype, count, entities in rocks:iter() do
        local at = archetype:get(Transform2D)
        for row = 1, count do
            local bolt = boltThatHits(at[row])
            if bolt or touches(at[row], world:get(ship, Transform2D), SHIP_RADIUS) then
                explode(entities[row], at[row])
                setScore(bolt and score + 1 or 0)
                if bolt then
                    world:despawn(bolt)
                end
                -- One a step, since what was despawned stays in its query until the phase ends.
                return
            end
        end
    end
end

local function drift(dt)
    for archetype, count in moving:iter() do
        local at, velocity = archetype:getMut(Transform2D), archetype:get(Velocity)
        for row = 1, count do
            at[row].x = at[row].x + velocity[row].x * dt
            at[row].y = at[row].y + velocity[row].y * dt
            at[row].rotation = at[row].rotation + velocity[row].spin * dt
        end
    end
end

local function plugin(gameWorld, app)
    world, random = gameWorld, gameWorld:randomStream("starfall")
    rocks, bolts = world:newQuery({ include = { Rock } }), world:newQuery({ include = { Bolt } })
    marks = world:newQuery({ include = { Mark } })
    ship = world:spawn(Transform2D(WIDTH / 2, HEIGHT - 80, 0, FIELD, 0, 40, 48),
        gfx.PreviousTransform2D, gfx.Material("triangle"), gfx.Tint(0.5, 1, 0.9), gfx.Blend())
    if app.renderer then
        app.renderer:setBackground(0.04, 0.035, 0.11)
    end
    for y = 0, HEIGHT - 1, 4 do
        spawnStar(y)
    end

    moving = world:newQuery({ include = { Transform2D, Velocity } })
    local step, every = ecs.phases.FixedUpdate, ecs.runif.every
    world:addSystem({ name = "Steer", phase = step, run = function(dt) steer(app.input, dt) end })
    world:addSystem({ name = "Drift", phase = step, run = drift })
    world:addSystem({ name = "Collide", phase = step, run = collide })
    world:addSystem({ name = "Fire", phase = step, run = fire, runIf = every(0.16) })
    world:addSystem({ name = "Rocks", phase = step, run = spawnRock, runIf = every(0.22) })
    world:addSystem({ name = "Stars", phase = step, runIf = every(0.04), run = function()
        spawnStar(-4)
    end })
    world:addSystem({
        name = "Report",
        phase = ecs.phases.Shutdown,
        run = function() print(("best score: %d"):format(best)) end,
    })
end

return tecs.newApplication({
    plugin = plugin,
    window = { title = "Starfall", width = WIDTH, height = HEIGHT },
    resolution = { width = WIDTH, height = HEIGHT, fit = "letterbox", snap = false },
})
