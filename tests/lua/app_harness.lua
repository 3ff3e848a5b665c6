--- The harness, with tests that need an application.
local harness = require("harness")

--- Runs `body(app)` with a started application, which is headless unless `config` says otherwise.
function harness.appTest(name, config, body)
    harness.test(name, function()
        config.headless = not config.offscreen
        config.maxFrames = 1000
        local app = tecs.newApplication(config)
        assert(app:start())
        local passed, message = xpcall(body, debug.traceback, app)
        app:stop()
        assert(passed, message)
    end)
end

return harness
