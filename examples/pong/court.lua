-- What both players see.
local rules = require("rules")
local gfx, Transform2D = tecs.gfx, tecs.Transform2D

local LAYER, WIDTH, HEIGHT, BALL = 1, rules.WIDTH, rules.HEIGHT, rules.BALL
local INSET, PADDLE = rules.INSET, rules.PADDLE
local LEFT_COLOUR, RIGHT_COLOUR = { 0.3, 0.8, 1 }, { 1, 0.55, 0.3 }

local court = {}

--- Spawns the court, and returns the function that makes it show a match.
function court.build(world)
    gfx.layers.setVirtualSize(WIDTH, HEIGHT, "letterbox")
    gfx.layers.configure(LAYER, { sort = "z", virtualCoords = true })

    local function shape(name, x, y, width, height, colour)
        return world:spawn(Transform2D(x, y, 0, LAYER), gfx.Size2D(width, height),
            gfx.Material(name, 0.04), gfx.Tint(unpack(colour)), gfx.Blend())
    end

    shape("rounded", WIDTH / 2, HEIGHT / 2, WIDTH, HEIGHT, { 0.06, 0.08, 0.14 })
    for y = 25, HEIGHT, 50 do
        shape("rounded", WIDTH / 2, y, 4, 26, { 1, 1, 1, 0.15 })
    end
    local function score(x, colour)
        return world:spawn(Transform2D(x, 50, 0, LAYER), gfx.Text("0", nil, 56), gfx.Pivot(),
            gfx.Tint(unpack(colour)))
    end
    local leftScore = score(WIDTH / 2 - 60, LEFT_COLOUR)
    local rightScore = score(WIDTH / 2 + 60, RIGHT_COLOUR)
    local left = shape("rounded", INSET, HEIGHT / 2, BALL, PADDLE, LEFT_COLOUR)
    local right = shape("rounded", WIDTH - INSET, HEIGHT / 2, BALL, PADDLE, RIGHT_COLOUR)
    local ball = shape("circle", WIDTH / 2, HEIGHT / 2, BALL, BALL, { 1, 1, 1 })

    return function(match)
        world:getMut(left, Transform2D).y = match.left
        world:getMut(right, Transform2D).y = match.right
        local at = world:getMut(ball, Transform2D)
        at.x, at.y = match.x, match.y
        world:getMut(leftScore, gfx.Text).text = tostring(match.leftScore)
        world:getMut(rightScore, gfx.Text).text = tostring(match.rightScore)
    end
end

return court
