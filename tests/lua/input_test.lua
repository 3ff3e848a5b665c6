-- Input state and platform events, from Lua.
local harness = require("app_harness")
local appTest, equal, raises = harness.appTest, harness.equal, harness.raises
local events = tecs.platform.events

appTest("keys go by name in any case, or by scancode", {}, function(app)
    local input = app.input
    events.push("keyDown", { scancode = "Left Shift", modifiers = 1 })
    app:step()
    assert(input:keyDown("left shift") and input:keyPressed(225) and input:modifierDown("shift"))
    assert(not input:keyReleased("LEFT SHIFT") and not input:modifierDown("capsLock"))
    equal(tecs.platform.scancode("Left Shift"), 225)
    raises("no key named 'Shift'", function() input:keyDown("Shift") end)
    raises("the key", function() input:keyDown(512) end)
    raises("the key", function() input:keyDown() end)
    raises("the key", function() input:keyDown(0 / 0) end)
    raises("the modifier", function() input:modifierDown("meta") end)
end)

appTest("a pushed modifier key is a modifier until it is released", {}, function(app)
    local input = app.input
    events.push("keyDown", { scancode = "Right Ctrl" })
    events.push("keyDown", { scancode = "S" })
    app:step()
    assert(input:modifierDown("ctrl") and not input:modifierDown("shift"))
    events.push("keyUp", { scancode = "Right Ctrl" })
    events.push("keyDown", { scancode = "Left Alt" })
    app:step()
    assert(input:modifierDown("alt") and not input:modifierDown("ctrl"))
    events.push("windowFocusLost")
    events.push("keyDown", { scancode = "A" })
    app:step()
    assert(not input:modifierDown("alt"))
end)

appTest("the mouse has named buttons and fields", {}, function(app)
    local input = app.input
    events.push("mouseMotion", { x = 10, y = 20, dx = 1, dy = 2 })
    events.push("mouseDown", { button = "back" })
    events.push("mouseWheel", { wheelX = 0.5, wheelY = -3, wheelTicksY = -3 })
    app:step()
    assert(input:mouseDown("x1") and input:mousePressed(4) and not input:mouseReleased("back"))
    equal({ input.mouseX, input.mouseY, input.mouseDeltaX, input.mouseDeltaY }, { 10, 20, 1, 2 })
    equal({ input.wheelX, input.wheelY, input.wheelTicksX, input.wheelTicksY }, { 0.5, -3, 0, -3 })
    raises("no mouse button named 'top'", function() input:mouseDown("top") end)
    raises("the button", function() input:mouseDown(6) end)

    assert(input:setRelativeMouseMode(true) and input:captureMouse(true))
    assert(input:showCursor(false) and input:setCursor("text") and input:setCursor())
    raises("setCursor", function() input:setCursor("hand") end)
    assert(input:warpMouse(3, 4))
    app:step()
    equal({ input.mouseX, input.mouseY, input.wheelY }, { 3, 4, 0 })
end)

appTest("layers stack and block", {}, function(app)
    local input = app.input
    equal({ input:topLayer().name, input:popLayer() }, { "base" })
    local menu = input:pushLayer("menu")
    local tip = input:pushLayer("tip", false)
    events.push("keyDown", { scancode = "A" })
    app:step()
    assert(not input:canRead() and not input:keyDown("A"))
    assert(input:canRead(menu) and input:keyPressed("A", menu) and input:keyDown("A", tip))
    assert(input:topLayer() == tip and input:popLayer() == tip and input:popLayer() == menu)
    assert(input:keyDown("A") and not input:keyPressed("A") and not input:keyDown("A", menu))
    raises("the layer", function() input:keyDown("A", "menu") end)
    raises("name", function() input:pushLayer("") end)
end)

appTest("observers get the fields that apply, and may copy them", {}, function(app)
    local kept = {}
    for _, kind in ipairs({ "keyUp", "dropFile", "fingerDown" }) do
        app.world:observe(0, events.on[kind], function(event)
            kept[event.kind] = events.copy(event)
        end)
    end
    events.push("keyUp", { scancode = 4, keycode = 97, timestamp = 2 })
    events.push("dropFile", { text = "a b.png", x = 1, timestamp = 3 })
    local touch = { finger = "18446744073709551615", touchDevice = 7 }
    events.push("fingerDown", touch)
    app:step()
    equal(kept.keyUp, { kind = "keyUp", timestamp = 2, which = 0, scancode = 4, keycode = 97,
        modifiers = 0, repeated = false })
    equal(kept.dropFile, { kind = "dropFile", timestamp = 3, text = "a b.png", x = 1, y = 0 })
    equal({ kept.fingerDown.finger, kept.fingerDown.touchDevice }, { touch.finger, "7" })
    assert(events.push("fingerUp", kept.fingerDown))
end)

appTest("every kind can be pushed and observed", {}, function(app)
    local needed = { keyDown = "scancode", keyUp = "scancode", mouseDown = "button",
        mouseUp = "button" }
    local missed, count = {}, 0
    for kind, type in pairs(events.on) do
        missed[kind], count = true, count + 1
        app.world:observe(0, type, function(event) missed[event.kind] = nil end)
        assert(events.push(kind, needed[kind] and { [needed[kind]] = 1 }))
    end
    app:step()
    equal({ count, missed }, { 51, {} })
end)

appTest("bad events are refused", {}, function()
    raises("no platform event 'keydown'", function() print(events.on.keydown) end)
    raises("the kind", function() events.push("keydown") end)
    raises("unknown option 'key'", function() events.push("keyDown", { key = "A" }) end)
    raises("scancode is 0", function() events.push("keyDown") end)
    raises("dx", function() events.push("mouseMotion", { dx = math.huge }) end)
    raises("finger", function() events.push("fingerUp", { finger = "thumb" }) end)
    raises("must be a table", function() events.push("user", 3) end)
    for _ = 1, 4096 do
        assert(events.push("user"))
    end
    local queued, reason = events.push("user")
    assert(queued == false and reason:find("full"))
end)

harness.finish()
