-- The application, its window and its renderer, from Lua.
local harness = require("app_harness")
local appTest, equal, raises = harness.appTest, harness.equal, harness.raises
local phases = tecs.ecs.phases
local events = tecs.platform.events

harness.test("the config is copied, and nothing runs until the start", function()
    local seen = {}
    local config = { headless = true, maxFrames = 3, timestep = 0.5, window = { title = "mine" } }
    function config.plugin(world, app)
        seen = { world, app, app:getState() }
    end
    local app = tecs.newApplication(config)
    config.maxFrames, config.window.title, config.plugin = 9, "changed", nil
    harness.collect()
    equal({ app:getState(), app.frame, app.suspended, #seen }, { "created", 0, false, 0 })

    assert(app:run())
    equal(seen, { app.world, app, "running" })
    equal({ app:getState(), app.frame, app.elapsed }, { "stopped", 3, 1.5 })
    equal({ app.window:getTitle(), app.renderer }, { "mine" })
end)

harness.test("a component whose plugin is not installed gets one warning", function()
    local function logOf(installs)
        local app = tecs.newApplication({ headless = true, plugin = function(world)
            world:spawn(tecs.physics.Body())
            world:spawn(tecs.physics.Body(), tecs.ui.Root())
            if installs then
                tecs.physics.install(world)
                tecs.ui.install(world)
            end
        end })
        return harness.logged(function() assert(app:run()) end)
    end
    local log = logOf(false)
    equal(select(2, log:gsub("Body does nothing until tecs.physics is installed", "")), 1)
    equal(select(2, log:gsub("ui.Root does nothing until tecs.ui is installed", "")), 1)
    equal(logOf(true), "")
end)

harness.test("bad options are refused by name", function()
    local cases = {
        ["unknown option 'voices'"] = { audio = { voices = 1 } },
        ["mcpPort"] = { mcpPort = 65536 },
        ["unknown option 'titel'"] = { window = { titel = "x" } },
        ["maxFrames"] = { maxFrames = 0 },
        ["maxEntities"] = { maxEntities = 2 ^ 22 },
        ["timestep"] = { timestep = 0 / 0 },
        ["presentMode"] = { presentMode = "fast" },
        ["fixedOverload"] = { fixedOverload = "skip" },
        ["logLevel"] = { logLevel = 8 },
        ["plugin"] = { plugin = 3 },
        ["resizable"] = { window = { resizable = 1 } },
        ["resolution"] = { resolution = { width = 100 } },
        ["must be a table"] = "game",
    }
    for message, config in pairs(cases) do
        raises(message, function() tecs.newApplication(config) end)
    end
end)

appTest("live fields are read-only, and methods need their object", {}, function(app)
    raises("application.frame is read-only", function() app.frame = 3 end)
    raises("input.mouseX is read-only", function() app.input.mouseX = 3 end)
    raises("application", function() app.requestQuit() end)
    raises("window", function() app.window.getSize(app.input) end)
    app.score = 7
    equal(app.score, 7)
end)

appTest("a request to quit ends the loop", {}, function(app)
    app.world:addSystem({ phase = phases.Update, run = function() app:requestQuit() end })
    equal(app:step(), false)
end)

appTest("suspension shows in a field", {}, function(app)
    events.push("appDidEnterBackground")
    app:step()
    equal(app.suspended, true)
end)

appTest("a crash keeps its traceback and is final", { logLevel = "critical" }, function(app)
    app.world:addSystem({ phase = phases.Update, run = function() app:step() end })
    equal(app:crashed(), nil)
    equal(app:step(), false)
    assert(app:crashed():find("app_test.lua:%d+: cannot step.*stack traceback"))
    local cleared, reason = app:clearCrash()
    assert(cleared == false and reason:find("debug"))
    equal({ app:stop() }, { false, app:crashed() })
end)

local logFile = os.tmpname()
appTest("with debug a crash can be cleared", { debug = true, logFile = logFile }, function(app)
    app.world:observe(0, events.on.user, function() error("boom") end)
    events.push("user")
    equal({ app:step(), app.elapsed }, { true, 0 })
    equal({ app:clearCrash(), app:crashed() }, { true })
    app:step()
    equal(app.elapsed, 1 / 60)
end)
os.remove(logFile)

appTest("the window has its options and setters", { window = { width = 300, x = 5 } }, function(app)
    local window = app.window
    equal({ window:getSize() }, { 300, 720 })
    equal({ window:position() }, { 5, 0 })
    assert(window:setSize(40, 30) and window:setPosition(-1, 2) and window:setTitle("ñ"))
    assert(window:setFullscreen(true) and window:show() and window:sync())
    equal({ window:getPixelSize() }, { 40, 30 })
    equal({ window:safeArea() }, { 0, 0, 40, 30 })
    equal({ window:position() }, { -1, 2 })
    equal({ window:id(), window:pixelDensity(), window:displayScale() }, { 0, 1, 1 })
    assert(window:center())
    raises("use sides from 1", function() window:setSize(0, 1) end)
    raises("setSize: height", function() window:setSize(1, 0 / 0) end)
    raises("center: display", function() window:center(0) end)
end)

appTest("the clipboard works with no display", {}, function()
    assert(tecs.platform.setClipboard("größe"))
    equal(tecs.platform.getClipboard(), "größe")
    local shown, reason = tecs.platform.messageBox("Notice", "Saved.")
    assert(shown == false and reason:find("no display"))
end)

local small = { offscreen = true, window = { width = 64, height = 48 }, resolution = { 32, 24 } }
appTest("the renderer lasts while the application runs", small, function(app)
    local renderer = app.renderer
    renderer:setBackground(1, 0, 0)
    app:step()
    equal({ renderer:getSize() }, { 32, 24 })
    equal({ app:targetSize() }, { 32, 24 })
    equal({ renderer:stats().frames, renderer:stats().sprites.uploadedBytes }, { 1, 0 })
    equal({ renderer:wait(), renderer:countDrawn() }, { true, 0, 0 })
    local written, reason = renderer:screenshot("absent/picture.png")
    assert(written == false and reason:find("absent/picture.png"))
    assert(app:stop())
    equal(app.renderer, nil)
    raises("has stopped", function() renderer:stats() end)
end)

harness.finish()
