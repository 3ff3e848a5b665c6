-- Gamepads, touches, text and actions, from pushed events alone.
local harness = require("app_harness")
local appTest, equal, near, raises = harness.appTest, harness.equal, harness.near, harness.raises
local events = tecs.platform.events
local push = events.push

appTest("a pad is made of its events", {}, function(app)
    local input = app.input
    equal(input:gamepad(), nil)
    local heard
    app.world:observe(0, events.on.gamepadAdded, function(event)
        heard = heard or input:gamepadById(event.which)
    end)
    push("gamepadAdded", { which = 7, text = "Pád", guid = ("ab"):rep(16), data1 = 2, data2 = 1 })
    push("gamepadAdded", { which = 3 })
    push("gamepadButtonDown", { which = 7, button = "dpadUp" })
    push("gamepadAxis", { which = 7, axis = "rightY", value = -0.575 })
    app:step()
    local pad = input:gamepad()
    equal({ pad.id, pad.name, pad.guid, pad.connected }, { 7, "Pád", ("ab"):rep(16), true })
    equal(input:gamepads(), { heard, input:gamepadById(3) })
    assert(pad:buttonDown("dpadUp") and pad:buttonPressed(11) and not pad:buttonReleased("dpadUp"))
    assert(pad:hasButton("south") and not pad:hasButton("east") and not pad:hasAxis("leftX"))
    near(pad:axis("rightY"), -0.5)
    near(pad:axis("rightY", 0), -0.575)
    equal(pad:power(), "unknown")
    equal(pad:rumble(1, 1, 1), false)
    raises("no gamepad button named 'a'", function() pad:buttonDown("a") end)
    raises("no gamepad axis named 'x'", function() pad:axis("x") end)
    raises("dead zone", function() pad:axis("leftX", 1) end)
    raises("strengths of 0 to 1", function() pad:rumble(2, 0, 1) end)
    raises("called with ':'", function() pad.axis("leftX") end)

    local menu = input:pushLayer("menu")
    assert(not pad:buttonDown("dpadUp") and pad:axis("rightY") == 0)
    assert(pad:buttonDown("dpadUp", menu) and pad:axis("rightY", nil, menu) < 0)
    input:popLayer()

    push("gamepadRemoved", { which = 7 })
    push("gamepadButtonDown", { which = 7, button = "south" })
    app:step()
    assert(not pad.connected and pad.name == "Pád" and #input:gamepads() == 1)
    push("gamepadAdded", { which = 7 })
    app:step()
    assert(input:gamepad(2) ~= pad and input:gamepad(2).id == 7 and not pad.connected)
end)

appTest("losing focus releases buttons, axes, fingers and actions", {}, function(app)
    local input = app.input
    input:bind("left", { "axis:leftX-" })
    push("gamepadButtonDown", { button = "south" })
    push("gamepadAxis", { axis = "leftX", value = -1 })
    push("fingerDown", { finger = "1" })
    app:step()
    local pad = input:gamepad()
    assert(pad:axis("leftX") == -1 and input:down("left"))
    push("windowFocusLost")
    app:step()
    assert(pad:buttonReleased("south") and pad:axis("leftX") == 0 and input:released("left"))
    equal(input:touches(), {})
end)

appTest("touches are listed oldest first", {}, function(app)
    local input, large = app.input, "18446744073709551615"
    push("fingerDown", { touchDevice = "1", finger = "5" })
    push("fingerDown", { touchDevice = "2", finger = large })
    push("fingerDown", { touchDevice = "2", finger = "5" })
    push("fingerMotion", { touchDevice = "2", finger = large, x = 4, normalY = 0.5, pressure = 1 })
    push("fingerMotion", { touchDevice = "9", finger = "9" })
    push("fingerCanceled", { touchDevice = "1", finger = "5" })
    app:step()
    equal(#input:touches(), 2)
    equal(input:touches()[1],
        { device = "2", finger = large, x = 4, y = 0, normalX = 0, normalY = 0.5, pressure = 1 })
    for finger = 100, 200 do
        push("fingerDown", { finger = tostring(finger) })
    end
    app:step()
    local menu = input:pushLayer("menu")
    equal({ #input:touches(), #input:touches(menu) }, { 0, 32 })
end)

appTest("text goes to the layer that asked for it", {}, function(app)
    local input = app.input
    local function typed(text)
        push("textInput", { text = text })
        app:step()
        return input.text
    end
    equal(typed("off"), "")
    local field = input:pushLayer("field")
    assert(input:startTextInput(field, { area = { x = 1, y = 2, width = 30, height = 9 } }))
    push("textInput", { text = "é" })
    equal(typed("x"), "éx")
    push("textEditing", { text = "にほ", data1 = 2, data2 = 1 })
    app:step()
    app:step()
    equal({ input.text, input.composition, input.compositionStart, input.compositionLength },
        { "", "にほ", 2, 1 })
    equal({ typed("日本"), input.composition, input.compositionStart }, { "日本", "", 0 })
    input:pushLayer("dialog")
    equal({ input.text, typed("blocked") }, { "", "" })
    input:popLayer()
    equal(typed("back"), "back")
    input:popLayer()
    equal(typed("popped"), "")
    raises("not popped", function() input:startTextInput(field) end)
    raises("0 or more", function() input:startTextInput(nil, { area = { width = -1 } }) end)
    input:startTextInput()
    equal(typed("base"), "base")
    input:stopTextInput()
    equal(typed("stopped"), "")
end)

appTest("an action is down while any binding is", {}, function(app)
    local input = app.input
    local function after(kind, fields)
        push(kind, fields)
        app:step()
        return (input:down("fire") and "d" or "-") .. (input:pressed("fire") and "p" or "-")
            .. (input:released("fire") and "r" or "-")
    end
    input:bind("fire", { "key:space", "mouse:left", "axis:rightTrigger" })
    equal(after("keyDown", { scancode = "Space" }), "dp-")
    equal(after("mouseDown", { button = "left" }), "d--")
    equal(after("keyUp", { scancode = "Space" }), "d--")
    equal(after("mouseUp", { button = "left" }), "--r")
    equal(after("gamepadAxis", { axis = "rightTrigger", value = 0.45 }), "---")
    equal(after("gamepadAxis", { axis = "rightTrigger", value = 0.575 }), "dp-")
    near(input:value("fire"), 0.5)
    equal(after("gamepadAxis", { axis = "rightTrigger", value = 0.45 }), "d--")
    local menu = input:pushLayer("menu")
    assert(not input:down("fire") and input:value("fire") == 0 and input:down("fire", menu))
    input:popLayer()
    equal(after("gamepadRemoved"), "--r")
    equal(after("keyDown", { scancode = "Space", repeated = true }), "d--")
    input:bind("fire", {})
    equal(after("user"), "---")
    raises("no action named 'fier'", function() input:down("fier") end)
end)

appTest("a vector is at most 1 long", {}, function(app)
    local input = app.input
    input:bind("left", { "key:A", "axis:leftX-" })
    input:bind("right", { "key:D", "axis:leftX+" })
    input:bind("up", { "key:W", "axis:leftY-" })
    input:bind("down", { "key:S", "axis:leftY+" })
    push("gamepadAxis", { axis = "leftX", value = 0.575 })
    app:step()
    near(input:vector("left", "right", "up", "down"), 0.5)
    push("keyDown", { scancode = "D" })
    push("keyDown", { scancode = "W" })
    app:step()
    local x, y = input:vector("left", "right", "up", "down")
    assert(x == -y and x > 0.707 and x * x + y * y <= 1)
end)

appTest("whatever is pressed can be bound, saved and bound again", {}, function(app)
    local input = app.input
    equal(input:lastPressed(), nil)
    for scancode = 1, 511 do
        push("keyDown", { scancode = scancode })
        app:step()
        input:bind("any", { input:lastPressed() })
        input:bind("any", input:bindings().any)
        assert(input:down("any"), scancode)
        push("keyUp", { scancode = scancode })
        push("gamepadAxis", { axis = "leftY", value = -1 })
    end
    input:pushLayer("rebind")
    equal(input:lastPressed(), nil)
    push("gamepadAxis", { axis = "rightX", value = -1 })
    app:step()
    app:step()
    equal(input:lastPressed(), "axis:rightX-")
    equal({ input:keyName("w"), input:keyName(44) }, { "W", "Space" })

    input:bind("any", { "mouse:back", "pad:start" })
    for binding, cause in pairs({
        ["Space"] = "a binding is like",
        ["key:Spcae"] = "no key named",
        ["key:#512"] = "no key named",
        ["axis:leftX"] = "needs a direction",
        ["axis:leftTrigger-"] = "never negative",
    }) do
        raises(cause, function() input:bind("any", { "key:A", binding }) end)
    end
    equal(input:bindings(), { any = { "mouse:x1", "pad:start" } })
end)

harness.finish()
