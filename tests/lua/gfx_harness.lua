--- The harness, with tests that look at rendered frames.
local harness = require("app_harness")

harness.SIZE = 64
harness.BLACK, harness.WHITE = { 0, 0, 0 }, { 255, 255, 255 }
harness.RED, harness.GREEN, harness.BLUE = { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 255 }

--- Draws a frame. Returns a function that checks the colour of one of its pixels.
function harness.frame(app)
    assert(app:step(), app:crashed())
    local bytes, width = app.renderer:readPixels()
    return function(x, y, expected)
        local first = 4 * (y * width + x) + 1
        local actual = { bytes:byte(first, first + 2) }
        for channel = 1, 3 do
            if math.abs(actual[channel] - expected[channel]) > 1 then
                error(("pixel %d, %d is %s, not %s"):format(
                    x, y, table.concat(actual, " "), table.concat(expected, " ")), 2)
            end
        end
    end
end

--- Runs `body(world, app)` offscreen, over black and with the layers as they were at first.
function harness.frameTest(name, body, config)
    config = config or {}
    config.offscreen = true
    config.window = config.window or { width = harness.SIZE, height = harness.SIZE }
    harness.appTest(name, config, function(app)
        tecs.gfx.layers.reset()
        app.renderer:setBackground(0, 0, 0)
        body(app.world, app)
    end)
end

--- Red and green over blue and white.
function harness.uploadQuarters(name)
    local pixels = "\255\0\0\255" .. "\0\255\0\255" .. "\0\0\255\255" .. "\255\255\255\255"
    return tecs.gfx.images.upload({ name = name, width = 2, height = 2, pixels = pixels })
end

function harness.allNear(actual, expected)
    harness.equal(#actual, #expected)
    for index, value in ipairs(expected) do
        harness.near(actual[index], value)
    end
end

return harness
