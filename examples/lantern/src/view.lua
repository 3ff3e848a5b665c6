-- The layers, and a camera that follows the hero.
local Hero = require("components").Hero
local ecs, gfx = tecs.ecs, tecs.gfx

local view = { WIDTH = 1280, HEIGHT = 720, SKY = 1, LEVEL = 2, GLOW = 3 }

local ZOOM, LOOK_AHEAD, EAGERNESS = 3, 28, 4
local HALF_WIDTH, HALF_HEIGHT = view.WIDTH / ZOOM / 2, view.HEIGHT / ZOOM / 2

local function clamp(value, low, high)
    return math.min(math.max(value, low), high)
end

--- Moves the camera `share` of the way to the hero, within the map.
local function follow(world, share)
    local hero = world:requireKey("hero")
    local x, y = gfx.drawnPose(world, hero)
    local map = tecs.tiled.mapOf(world, world:requireKey("level"))
    local left, top, right, bottom = tecs.tiled.bounds(map)
    x = clamp(x + LOOK_AHEAD * world:get(hero, Hero).facing, left + HALF_WIDTH, right - HALF_WIDTH)
    y = clamp(y - 16, top + HALF_HEIGHT, bottom - HALF_HEIGHT)

    local entity = world:requireKey("camera")
    local camera, at = world:getMut(entity, gfx.Camera2D), world:getMut(entity, tecs.Transform2D)
    camera.x = camera.x + share * (x - camera.x)
    camera.y = camera.y + share * (y - camera.y)
    at.x, at.y = camera.x, camera.y
end

--- Gives the camera's entity, whose transform follows it.
function view.spawn(world)
    local camera = world:spawn(ecs.EntityKey("camera"), gfx.Camera2D(0, 0, ZOOM), gfx.ActiveCamera,
        tecs.Transform2D())
    follow(world, 1)
    return camera
end

function view.install(world)
    gfx.layers.configure(view.SKY, { sort = "z", unlit = true })
    gfx.layers.configure(view.GLOW, { sort = "z", unlit = true })
    world:addSystem({
        name = "view.Follow",
        phase = ecs.phases.Update,
        run = function(dt) follow(world, 1 - math.exp(-EAGERNESS * dt)) end,
    })
end

return view
