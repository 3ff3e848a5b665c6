-- The match, which only the host plays.
local rules = { WIDTH = 800, HEIGHT = 500, INSET = 40, PADDLE = 90, BALL = 16, WINNING_SCORE = 7 }

--- What the guest needs to draw it.
rules.FIELDS = { "x", "y", "left", "right", "leftScore", "rightScore" }

local PADDLE_SPEED, SERVE_SPEED, TOP_SPEED, SPEED_UP, SPIN, PAUSE = 420, 320, 900, 1.06, 6, 1

local function clamp(value, margin)
    return math.max(margin, math.min(value, rules.HEIGHT - margin))
end

local function serve(match, direction)
    match.x, match.y, match.pause = rules.WIDTH / 2, rules.HEIGHT / 2, PAUSE
    match.vx, match.vy = direction * SERVE_SPEED, math.random(60, 180) * (math.random(2) * 2 - 3)
end

function rules.newMatch()
    local middle = rules.HEIGHT / 2
    local match = { left = middle, right = middle, leftScore = 0, rightScore = 0 }
    serve(match, 1)
    return match
end

--- Returns the ball if it crossed `line` this step within reach of the paddle.
local function meet(match, from, line, paddle)
    local offset, reach = match.y - paddle, (rules.PADDLE + rules.BALL) / 2
    if (from - line) * (match.x - line) <= 0 and math.abs(offset) < reach then
        match.x, match.vy = line, offset * SPIN
        match.vx = math.max(-TOP_SPEED, math.min(-match.vx * SPEED_UP, TOP_SPEED))
    end
end

local function award(match, score, direction)
    if math.max(match.leftScore, match.rightScore) == rules.WINNING_SCORE then
        match.leftScore, match.rightScore = 0, 0
    end
    match[score] = match[score] + 1
    serve(match, direction)
end

function rules.step(match, leftStick, rightStick, dt)
    match.left = clamp(match.left + leftStick * PADDLE_SPEED * dt, rules.PADDLE / 2)
    match.right = clamp(match.right + rightStick * PADDLE_SPEED * dt, rules.PADDLE / 2)
    match.pause = match.pause - dt
    if match.pause > 0 then
        return
    end

    local from, y = match.x, match.y + match.vy * dt
    match.x, match.y = match.x + match.vx * dt, clamp(y, rules.BALL / 2)
    match.vy = match.y == y and match.vy or -match.vy
    if match.vx < 0 then
        meet(match, from, rules.INSET + rules.BALL, match.left)
    else
        meet(match, from, rules.WIDTH - rules.INSET - rules.BALL, match.right)
    end
    if match.x < 0 then
        award(match, "rightScore", -1)
    elseif match.x > rules.WIDTH then
        award(match, "leftScore", 1)
    end
end

function rules.pack(match)
    local numbers = {}
    for index, field in ipairs(rules.FIELDS) do
        numbers[index] = math.floor(match[field] + 0.5)
    end
    return numbers
end

function rules.unpack(match, numbers)
    for index, field in ipairs(rules.FIELDS) do
        match[field] = numbers[index]
    end
end

return rules
