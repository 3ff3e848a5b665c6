-- A level from Tiled, with parallax, animated tiles and collision. The arrows walk and Space jumps;
-- a click builds a brick or digs a tile. Save meadow.tmx in Tiled and the running game follows.
local gfx, physics, tiled = tecs.gfx, tecs.physics, tecs.tiled
local phases = tecs.ecs.phases

local WIDTH, HEIGHT = 512, 288
local SPEED, JUMP, GRAVITY = 110, 330, 900
local BRICK = { tileset = 1, id = 4 }

tiled.registerObject("hero", function(world)
    local sprite = gfx.Sprite("tiles.png", 1 / 8, 2 / 3, 2 / 8, 1)
    local hero = world:spawn(tecs.ecs.EntityKey("hero"), sprite)
    physics.attach(world, hero, { kind = "kinematic", radius = 6.5, offsetY = 1.5 })
    return hero
end)

local function plugin(world, app)
    local input = app.input
    local map = tiled.load("meadow.tmx")
    tiled.spawn(world, map, { collision = true })
    local hero = world:requireKey("hero")
    local camera = world:spawn(gfx.Camera2D(WIDTH / 2, HEIGHT / 2), gfx.ActiveCamera)
    local fall, isOnFloor = 0, false

    local function walk(dt)
        local way = (input:keyDown("Right") and 1 or 0) - (input:keyDown("Left") and 1 or 0)
        fall = isOnFloor and input:keyPressed("Space") and -JUMP or fall + GRAVITY * dt
        local slide = physics.moveAndSlide(world, hero, way * SPEED, fall)
        fall, isOnFloor = slide.vy, slide.onFloor
        local at = world:getMut(hero, tecs.Transform2D)
        at.scaleX = way ~= 0 and way or at.scaleX

        local x, y = tiled.worldToTile(map, at.x, at.y)
        if tiled.getTile(map, "coins", x, y) then
            tiled.setTile(map, "coins", x, y, nil)
        end
    end

    local function build()
        local x, y = tiled.worldToTile(map, gfx.pointerWorld(app))
        local isInside = x > 0 and x < map.width - 1 and y >= 0 and y < map.height - 1
        if isInside and input:mousePressed("left") then
            local isEmpty = tiled.getTile(map, "ground", x, y) == nil
            tiled.setTile(map, "ground", x, y, isEmpty and BRICK or nil)
        end
    end

    local function follow()
        local furthest = map.width * map.tileWidth - WIDTH / 2
        local x = gfx.drawnPose(world, hero)
        world:getMut(camera, gfx.Camera2D).x = math.min(math.max(x, WIDTH / 2), furthest)
    end

    world:addSystem({ name = "game.Walk", phase = phases.FixedPreUpdate, run = walk })
    world:addSystem({ name = "game.Build", phase = phases.Update, run = build })
    world:addSystem({ name = "game.Follow", phase = phases.Update, run = follow })
end

return tecs.newApplication({
    plugin = plugin,
    watch = true,
    resolution = { width = WIDTH, height = HEIGHT },
    window = { title = "Tiled", width = 2 * WIDTH, height = 2 * HEIGHT },
})
