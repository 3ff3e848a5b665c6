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
    local pips = { leftScore = {}, rightScore = {} }
    for point = 1, rules.WINNING_SCORE do
        local offset = 10 + 24 * point
        pips.leftScore[point] = shape("circle", WIDTH / 2 - offset, 30, 14, 14, LEFT_COLOUR)
        pips.rightScore[point] = shape("circle", WIDTH / 2 + offset, 30, 14, 14, RIGHT_COLOUR)
    end
    local left = shape("rounded", INSET, HEIGHT / 2, BALL, PADDLE, LEFT_COLOUR)
    local right = shape("rounded", WIDTH - INSET, HEIGHT / 2, BALL, PADDLE, RIGHT_COLOUR)
    local ball = shape("circle", WIDTH / 2, HEIGHT / 2, BALL, BALL, { 1, 1, 1 })

    return function(match)
        world:getMut(left, Transform2D).y = match.left
        world:getMut(right, Transform2D).y = match.right
        local at = world:getMut(ball, Transform2D)
        at.x, at.y = match.x, match.y
        for score, row in pairs(pips) do
            for point, pip in ipairs(row) do
                world:getMut(pip, gfx.Tint).a = point <= match[score] and 1 or 0.15
            end
        end
    end
end

return court
