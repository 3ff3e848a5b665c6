-- Times the workload in LÖVE: FFI arrays, and one streamed SpriteBatch drawn without blending.
-- Its CPU part is updating the arrays and filling the batch; uploading the batch is left out.
-- luacheck: globals love
local ffi = require("ffi")
local workload = require("workload")

local graphics, clock = love.graphics, love.timer.getTime
local COUNT, SIDE = workload.SPRITES, workload.SIDE

ffi.cdef("void *SDL_GL_GetProcAddress(const char *);")
local glFinish = ffi.cast("void (*)(void)", ffi.C.SDL_GL_GetProcAddress("glFinish"))

local image = graphics.newImage(love.image.newImageData(SIDE, SIDE, "rgba8", workload.PIXELS))
image:setFilter("nearest")
local batch = graphics.newSpriteBatch(image, COUNT, "stream")
graphics.setBlendMode("replace", "premultiplied")

local Vectors = ffi.typeof("struct { float x, y; }[?]")
local positions, velocities = Vectors(COUNT + 1), Vectors(COUNT + 1)
for index = 1, COUNT do
    local at, velocity = positions[index], velocities[index]
    at.x, at.y, velocity.x, velocity.y = workload.nextSprite()
    batch:add(at.x, at.y)
end

local function draw()
    graphics.clear(0, 0, 0)
    graphics.draw(batch, -SIDE / 2, -SIDE / 2)
    graphics.present()
    glFinish()
end

local function frame()
    love.event.pump()
    local start = clock()
    workload.move(positions, velocities, COUNT)
    local add = batch.add
    batch:clear()
    for index = 1, COUNT do
        add(batch, positions[index].x, positions[index].y)
    end
    local seconds = clock() - start
    draw()
    return seconds
end

local function result()
    local bytes
    graphics.captureScreenshot(function(data)
        bytes = data:getString()
    end)
    draw()
    return bytes, positions
end

function love.run()
    workload.measure(clock, frame, result)
    return function()
        return 0
    end
end
