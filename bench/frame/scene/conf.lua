-- LÖVE's settings: the workload's window, no vsync, and none of the modules that it does not use.
-- luacheck: globals love
local workload = require("workload")

function love.conf(config)
    config.window.width, config.window.height = workload.WIDTH, workload.HEIGHT
    config.window.vsync = 0
    for _, module in ipairs({ "audio", "sound", "joystick", "physics", "video" }) do
        config.modules[module] = false
    end
end

-- The usual handler shows the error in the window, and waits.
function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    os.exit(1)
end
