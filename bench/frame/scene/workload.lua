-- What both engines do: sprites of 4 by 4 pixels bounce around a window. `arg` ends with the
-- number of sprites and the number of frames to time.
local workload = {
    WIDTH = 1280,
    HEIGHT = 720,
    SIDE = 4,
    SPRITES = tonumber(arg[#arg - 1]),
    FRAMES = tonumber(arg[#arg]),
}

local WARM_UP_FRAMES, STEP = 10, 1 / 60
local WIDTH, HEIGHT = workload.WIDTH, workload.HEIGHT

workload.PIXELS = ("\255\200\60\255\255\120\40\255"):rep(workload.SIDE ^ 2 / 2)

local seed = 1

local function random(low, high)
    seed = seed * 48271 % 2147483647
    return low + (high - low) * seed / 2147483647
end

--- The next sprite's position and velocity.
function workload.nextSprite()
    return random(0, WIDTH), random(0, HEIGHT), random(-100, 100), random(-100, 100)
end

--- Both arrays count from 1, and hold structs with the floats x and y.
function workload.move(positions, velocities, count)
    for index = 1, count do
        local at, velocity = positions[index], velocities[index]
        local x, y = at.x + velocity.x * STEP, at.y + velocity.y * STEP
        if x < 0 or x > WIDTH then
            velocity.x = -velocity.x
        end
        if y < 0 or y > HEIGHT then
            velocity.y = -velocity.y
        end
        at.x, at.y = x, y
    end
end

local function median(values)
    table.sort(values)
    return values[math.ceil(#values / 2)]
end

--- `frame()` returns when the GPU has finished, with the seconds that its CPU part took.
--- `result()` gives the last frame's RGBA bytes and the positions.
function workload.measure(clock, frame, result)
    local cpu, whole = {}, {}
    for index = 1 - WARM_UP_FRAMES, workload.FRAMES do
        local start = clock()
        cpu[index] = frame()
        whole[index] = clock() - start
    end

    local bytes, positions = result()
    assert(#bytes == 4 * WIDTH * HEIGHT, "the window has another size")
    local sum, lit = 0, 0
    for index = 1, workload.SPRITES do
        sum = sum + positions[index].x + 2 * positions[index].y
    end
    for red = 1, #bytes, 4 do
        lit = lit + (bytes:byte(red) == 255 and 1 or 0)
    end
    print(("%.9f %.9f %.17g %d"):format(median(cpu), median(whole), sum, lit))
end

return workload
