-- A character on slopes and moving platforms. Run with the arrows or A and D, jump with Space, and
-- drop through a plank with Down. Tab shows the colliders.
local ecs, gfx, physics, Transform2D = tecs.ecs, tecs.gfx, tecs.physics, tecs.Transform2D

local WIDTH, HEIGHT, TURF = 960, 540, 5
local RUN_SPEED, GROUND_GRIP, AIR_GRIP = 270, 2600, 1700
local JUMP_SPEED, RISING_GRAVITY, FALLING_GRAVITY, FASTEST_FALL = 600, 1600, 2700, 900
-- A jump still counts this many seconds after leaving a ledge, or before landing.
local LEDGE_GRACE, LANDING_GRACE = 0.09, 0.12
local FAR, NEAR, SOIL, GRASS, PROPS, HERO, FACE = 1, 2, 3, 4, 5, 6, 7 -- Layers.

local TERRAIN = { 0, 440, 130, 440, 250, 380, 330, 380, 400, 440, 450, 490, 640, 490, 720, 420,
    800, 420, 830, 300, 960, 300 }
local COINS = { { 290, 345 }, { 120, 285 }, { 215, 195 }, { 430, 150 }, { 520, 130 }, { 610, 150 },
    { 545, 455 }, { 900, 265 } }

local Coin = ecs.newTagComponent({ name = "Coin" })
local world

local function shape(x, y, layer, width, height, material, tint, rotation)
    return world:spawn(Transform2D(x, y, 0, layer, rotation or 0), gfx.Size2D(width, height),
        material, tint, gfx.Blend())
end

--- A thick line with round ends.
local function paintGrass(x1, y1, x2, y2)
    local green, length = gfx.Tint(0.42, 0.78, 0.38), math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
    shape((x1 + x2) / 2, (y1 + y2) / 2, GRASS, length, 2 * TURF, gfx.Material("rounded", 0), green,
        math.atan2(y2 - y1, x2 - x1))
    shape(x2, y2, GRASS, 2 * TURF, 2 * TURF, gfx.Material("circle"), green)
end

local function paintSky()
    local circle = gfx.Material("circle")
    shape(790, 110, FAR, 90, 90, circle, gfx.Tint(1, 0.93, 0.7))
    for index, x in ipairs({ 90, 420, 800 }) do
        shape(x, 600 + 20 * index, FAR, 700, 700, circle, gfx.Tint(0.55, 0.75, 0.84))
        shape(x + 170, 690 - 15 * index, NEAR, 560, 560, circle, gfx.Tint(0.45, 0.69, 0.72))
    end
end

local function buildTerrain()
    local outline = { 0, -HEIGHT, unpack(TERRAIN) }
    outline[#outline + 1], outline[#outline + 2] = WIDTH, -HEIGHT
    physics.attachChain(world, world:spawn(physics.Body(0)), outline, { radius = TURF })

    local soil = gfx.Tint(0.33, 0.25, 0.27)
    for index = 1, #TERRAIN - 2, 2 do
        local x1, y1, x2, y2 = unpack(TERRAIN, index, index + 3)
        paintGrass(x1, y1, x2, y2)
        for x = x1, x2 - 1 do
            local top = y1 + (y2 - y1) * (x + 0.5 - x1) / (x2 - x1)
            world:spawn(Transform2D(x, top, 0, SOIL), gfx.Size2D(1, HEIGHT), gfx.Pivot(0, 0), soil)
        end
    end
end

local function plank(x, y, kind, tint)
    local entity = shape(x, y, PROPS, 100, 12, gfx.Material("rounded", 0.03), tint)
    physics.attach(world, entity, { kind = kind, halfWidth = 50, halfHeight = 6, oneWay = true })
    return entity
end

--- Writing a kinematic body's transform moves it there, with whatever stands on it.
local function shuttle(x, y, reachX, reachY, period)
    local entity, time = plank(x, y, "kinematic", gfx.Tint(0.25, 0.36, 0.7)), 0
    world:addSystem({
        phase = ecs.phases.FixedPreUpdate,
        run = function(dt)
            time = time + dt
            local at = world:getMut(entity, Transform2D)
            local swing = math.sin(2 * math.pi * time / period)
            at.x, at.y = x + reachX * swing, y + reachY * swing
        end,
    })
end

local function scatterCoins()
    for _, at in ipairs(COINS) do
        local coin =
            shape(at[1], at[2], PROPS, 26, 26, gfx.Material("star", 0.5), gfx.Tint(1, 0.78, 0.1))
        world:set(coin, Coin)
        physics.attach(world, coin, { kind = "static", radius = 11, isSensor = true })
    end
    world:observe(0, physics.SensorBegin, function(event)
        if world:has(event.sensor, Coin) then
            world:despawn(event.sensor)
        end
    end)
end

local function spawnHero()
    local entity =
        shape(190, 360, HERO, 26, 38, gfx.Material("rounded", 0.4), gfx.Tint(0.95, 0.3, 0.3))
    physics.attach(world, entity, { kind = "kinematic", radius = 13, capsuleLength = 12 })
    local hero = { entity = entity, vx = 0, vy = 0, facing = 1, squash = 0, onFloor = 0, jump = 0,
        eyes = {} }
    for index = 1, 2 do
        hero.eyes[index] = shape(0, 0, FACE, 5, 9, gfx.Material("circle"), gfx.Tint(1, 1, 1))
    end
    return hero
end

local function approach(value, target, step)
    return value + math.max(-step, math.min(step, target - value))
end

local function steer(hero, input, dt)
    local function held(letter, arrow)
        return input:keyDown(letter) or input:keyDown(arrow)
    end
    local direction = (held("D", "Right") and 1 or 0) - (held("A", "Left") and 1 or 0)
    hero.facing = direction ~= 0 and direction or hero.facing
    local grip = hero.onFloor > 0 and GROUND_GRIP or AIR_GRIP
    hero.vx = approach(hero.vx, direction * RUN_SPEED, grip * dt)

    hero.jump = input:keyPressed("Space") and LANDING_GRACE or hero.jump - dt
    if hero.jump > 0 and hero.onFloor > 0 then
        hero.vy, hero.jump, hero.onFloor, hero.squash = -JUMP_SPEED, 0, 0, -0.25
    end
    -- Letting go early makes a shorter jump.
    local gravity = hero.vy < 0 and input:keyDown("Space") and RISING_GRAVITY or FALLING_GRAVITY
    local fall = math.min(hero.vy + gravity * dt, FASTEST_FALL)

    local slide = physics.moveAndSlide(world, hero.entity, hero.vx, fall,
        { dropThrough = held("S", "Down") })
    if slide.onFloor and fall > 200 then
        hero.squash = 0.3 * fall / FASTEST_FALL
    end
    hero.vx, hero.vy = slide.vx, slide.vy
    hero.onFloor = slide.onFloor and LEDGE_GRACE or hero.onFloor - dt
end

--- Scale is only for show: a collider ignores it.
local function animate(hero, dt)
    hero.squash = approach(hero.squash, 0, 1.6 * dt)
    local body = world:getMut(hero.entity, Transform2D)
    body.scaleX, body.scaleY = 1 + hero.squash, 1 - hero.squash
    local x, y = gfx.drawnPose(world, hero.entity)
    for index, eye in ipairs(hero.eyes) do
        local at = world:getMut(eye, Transform2D)
        at.x, at.y = x + 4 * hero.facing + 8 * (index - 1.5), y - 6 * body.scaleY
    end
end

local function plugin(gameWorld, app)
    world = gameWorld
    physics.install(world)
    if app.renderer then
        app.renderer:setBackground(0.66, 0.85, 0.95)
    end
    paintSky()
    buildTerrain()
    plank(120, 320, "static", gfx.Tint(0.72, 0.48, 0.28))
    plank(215, 230, "static", gfx.Tint(0.72, 0.48, 0.28))
    shuttle(480, 220, 140, 0, 5)
    shuttle(745, 300, 0, 85, 4)
    scatterCoins()

    local hero, outlined = spawnHero(), false
    world:addSystem({
        phase = ecs.phases.FixedPreUpdate,
        run = function(dt) steer(hero, app.input, dt) end,
    })
    world:addSystem({
        phase = ecs.phases.Update,
        run = function(dt)
            animate(hero, dt)
            if app.input:keyPressed("Tab") then
                outlined = not outlined
                physics.setDebugView(app, outlined)
            end
        end,
    })
end

return tecs.newApplication({
    plugin = plugin,
    window = { title = "Platformer", width = WIDTH, height = HEIGHT },
    resolution = { width = WIDTH, height = HEIGHT, fit = "letterbox", snap = false },
})
