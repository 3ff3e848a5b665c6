-- Hits, events, capture, focus and scopes.
local harness = require("ui_harness")
local uiTest, equal = harness.uiTest, harness.equal
local ui, ecs = tecs.ui, tecs.ecs

local function target(t, x, y, interaction, parent, ...)
    return t.node(parent or t.root, { position = "absolute", inset = { left = x, top = y },
        width = 40, height = 40 }, ui.Interaction(interaction or {}), ...)
end

uiTest("order, then z, then the later node is hit, within its clip", function(t, world)
    local first, second = target(t, 0, 0), target(t, 0, 0)
    local viewport = t.node(t.root, { width = 120, height = 20 }, ui.Scroll())
    local clipped = target(t, 100, 0, nil, viewport)
    t.step()
    equal(ui.hit(world, 5, 5), second)
    assert(ui.hit(world, 110, 10) == clipped and ui.hit(world, 110, 30) == 0)
    world:set(first, ecs.RelativeTransform2D({ z = 2 }))
    t.step()
    equal(ui.hit(world, 5, 5), first)
    world:getMut(second, ui.Interaction).order = 1
    equal(ui.hit(world, 5, 5), second)
    world:getMut(second, ui.Interaction).enabled = false
    equal(ui.hit(world, 5, 5), first)
end)

uiTest("a press in the first frame after a load finds its target", function(t, world)
    local button = target(t, 0, 0)
    t.step()
    world:loadSnapshot(world:saveSnapshot())
    t.mouse("Down", 5, 6)
    equal(ui.focused(world), button)
end)

uiTest("a click focuses, bubbles and can be consumed", function(t, world)
    local button, visits = target(t, 0, 0), {}
    for _, address in ipairs({ 0, t.root, button }) do
        world:observe(address, ui.Event, function(event)
            visits[#visits + 1] = event.kind == "click" and event.currentTarget or nil
            event.consumed = event.kind == "activate" and address == t.root
        end)
    end
    t.step()
    t.mouse("Down", 5, 6)
    local state, last = world:get(button, ui.InteractionState), t.last
    assert(state.hovered and state.pressed and state.focused and not state.dragging)
    assert(last.target == button and last.x == 5 and last.y == 6 and last.button == 1)
    assert(last.pointerType == "mouse" and last.source == "pointer")
    t.mouse("Up", 5, 6)
    t.heard("focus pointerDown pointerUp click")
    equal(table.concat(visits, " "), ("%d %d 0"):format(button, t.root))
    last.consumed = true
    t.mouse("Down", 5, 6)
    t.mouse("Up", 90, 6)
    t.mouse("Down", 5, 6, 3)
    t.mouse("Up", 5, 6, 3)
    t.click(90, 6)
    t.heard("pointerDown pointerUp pointerDown pointerUp blur")
end)

uiTest("hovering follows the pointer and the layout", function(t, world)
    local node, kinds = target(t, 0, 0), {}
    world:observe(node, ui.Event, function(event) kinds[#kinds + 1] = event.kind end)
    t.step()
    t.mouse("Motion", 5, 5)
    t.style(node).inset.left = 100
    t.step()
    t.step()
    equal(table.concat(kinds, " "), "pointerEnter pointerMove pointerLeave")
end)

uiTest("a drag starts at the threshold and takes the place of the click", function(t, world)
    local node = target(t, 0, 0, { draggable = true, focusable = false })
    t.step()
    t.mouse("Down", 5, 5)
    t.mouse("Motion", 8, 5)
    t.heard("pointerDown")
    t.mouse("Motion", 9, 5)
    assert(t.last.deltaX == 4 and world:get(node, ui.InteractionState).dragging)
    t.mouse("Motion", 10, 7)
    assert(t.last.deltaX == 1 and t.last.deltaY == 2)
    t.mouse("Up", 10, 7)
    t.heard("dragStart dragMove pointerUp dragEnd")
end)

for name, interrupt in pairs({
    ["the window's focus"] = function(t) t.push("windowFocusLost") end,
    ["the input layer"] = function(t) t.app.input:pushLayer("menu") end,
    ["its display"] = function(t, node) t.style(node).display = "none" end,
    ["being enabled"] = function(t, node) t.world:getMut(node, ui.Interaction).enabled = false end,
    ["its life"] = function(t, node) t.world:despawn(node) end,
}) do
    uiTest("losing " .. name .. " cancels a capture", function(t)
        local node = target(t, 0, 0, { draggable = true, focusable = false })
        t.step()
        t.mouse("Down", 5, 5)
        t.mouse("Motion", 20, 5)
        interrupt(t, node)
        t.step()
        t.mouse("Up", 20, 5)
        t.heard("pointerDown dragStart dragCancel")
    end)
end

uiTest("a UI on a layer of its own hears what the base does not", function(t)
    target(t, 0, 0, { focusable = false })
    t.step()
    t.click(5, 5)
    t.heard("pointerDown pointerUp click activate")
end, function(app) return { inputLayer = app.input:pushLayer("menu") } end)

uiTest("another world can borrow the application's input", function(t)
    local function borrow()
        local other = ecs.newWorld()
        ui.install(other, { input = t.app.input })
        local root = other:spawn(ui.Root(), ui.Interaction())
        other:update(0)
        t.click(5, 5)
        equal(ui.focused(other), root)
    end
    borrow()
    harness.collect()
    t.click(5, 5)
end)

uiTest("each finger captures for itself, and one that slides scrolls", function(t, world)
    local left = target(t, 0, 0, { focusable = false })
    local right = target(t, 50, 0, { focusable = false })
    local list = t.node(t.root, { margin = { left = 200 }, width = 40, height = 100 }, ui.Scroll())
    target(t, 0, 70, { focusable = false }, list)
    t.step()
    t.push("fingerDown", { finger = 7, x = 5, y = 5 })
    t.push("fingerDown", { finger = 8, x = 55, y = 5 })
    t.push("fingerUp", { finger = 7, x = 5, y = 5 })
    assert(t.last.target == left and t.last.pointerType == "touch" and t.last.pointerId == 1)
    assert(world:get(right, ui.InteractionState).pressed)
    t.push("fingerCanceled", { finger = 8 })
    t.heard("pointerDown pointerDown pointerUp click activate")
    t.push("fingerDown", { finger = 9, x = 210, y = 90 })
    t.push("fingerMotion", { finger = 9, x = 210, y = 82 })
    t.push("fingerUp", { finger = 9, x = 210, y = 82 })
    t.heard("pointerDown")
    equal(world:get(list, ui.Scroll).y, 8)
end)

uiTest("Tab goes by index and then age, and wraps", function(t, world)
    local late, first = target(t, 0, 0, { tabIndex = 1 }), target(t, 0, 0)
    target(t, 0, 0, { tabIndex = -1 })
    target(t, 0, 0, { focusable = false })
    local second = target(t, 0, 0)
    t.step()
    for _, expected in ipairs({ first, second, late, first }) do
        t.keys("Tab")
        equal(ui.focused(world), expected)
    end
    t.keys("Left Shift", "Tab")
    equal(ui.focused(world), late)
end)

uiTest("arrows and the D-pad go to the nearest node, and three buttons activate", function(t, world)
    local corner, right, below = target(t, 0, 0), target(t, 200, 0), target(t, 30, 60)
    t.step()
    t.pad("dpadDown")
    equal(ui.focused(world), corner)
    t.keys("Down")
    equal(ui.focused(world), below)
    t.pad("dpadRight")
    equal(ui.focused(world), right)
    t.keys("Right")
    equal(ui.focused(world), right)
    t.keys("Left")
    equal(ui.focused(world), corner)
    t.log = {}
    t.keys("Return")
    t.keys("Space")
    equal(t.last.source, "keyboard")
    t.push("keyDown", { scancode = "Space", repeated = true })
    t.pad("south")
    t.heard("activate activate activate")
    assert(t.last.source == "controller" and t.last.pointerType == "none")
end)

uiTest("each push of a left stick moves the focus once", function(t, world)
    local first, second, third = target(t, 0, 0), target(t, 0, 60), target(t, 0, 120)
    local aside = target(t, 200, 60)
    ui.focus(world, first)
    local function lean(axis, value, expected, pad)
        t.push("gamepadAxis", { axis = axis, value = value, which = pad })
        equal(ui.focused(world), expected)
    end
    lean("leftY", 0.5, first)
    lean("rightY", 1, first)
    lean("leftY", 0.7, second)
    lean("leftX", 0.7, second)
    lean("leftY", 0.5, second)
    lean("leftY", 0, second, 2)
    lean("leftY", 1, second)
    lean("leftY", 0.1, second)
    lean("leftY", 1, third)
    lean("leftY", -1, second)
    t.push("gamepadRemoved", { which = 0 })
    lean("leftX", 1, aside, 2)
end)

uiTest("a menu can keep the press that closes it from the game", function(t, world)
    local jumps, clears = 0, false
    t.app.input:bind("jump", { "pad:south" })
    world:addSystem({ phase = tecs.ecs.phases.FixedUpdate, run = function()
        jumps = jumps + (t.app.input:pressed("jump") and 1 or 0)
    end })
    ui.focus(world, ui.button(world, { parent = t.root, label = "Resume", onActivate = function()
        if clears then
            t.app.input:clearEdges()
        end
    end }))
    t.step()
    t.pad("south")
    equal(jumps, 1)
    clears = true
    t.push("gamepadButtonDown", { button = "south" })
    equal({ jumps, t.app.input:down("jump") }, { 1, true })
end)

uiTest("focus reveals, reports change, and leaves what is hidden or disabled", function(t, world)
    local list = t.node(t.root, { width = 40, height = 100 }, ui.Scroll())
    local node = target(t, 0, 200, nil, list)
    assert(ui.focus(world, node) and not ui.focus(world, node) and not ui.focus(world, list))
    equal(t.last.source, "programmatic")
    t.step()
    equal(world:get(list, ui.Scroll).y, 140)
    assert(ui.blur(world) and not ui.blur(world) and ui.focus(world, node))
    t.style(list).display = "none"
    t.step()
    t.heard("focus blur focus blur")
    assert(ui.focused(world) == 0 and not ui.focus(world, node))
    t.style(list).display = "flex"
    assert(ui.focus(world, node))
    world:set(node, ecs.Disabled)
    t.step()
    assert(not world:get(node, ui.InteractionState).focused)
end)

uiTest("a scope confines focus and hits until it is popped or despawned", function(t, world)
    local outside = target(t, 0, 0)
    local dialog, second = t.node(t.root, {}, ui.FocusScope), t.node(t.root, {}, ui.FocusScope)
    local inside = target(t, 100, 0, nil, dialog)
    t.step()
    ui.focus(world, outside)
    assert(not ui.pushFocusScope(world, outside) and not ui.popFocusScope(world, dialog))
    assert(ui.pushFocusScope(world, dialog) and not ui.pushFocusScope(world, dialog))
    assert(ui.focused(world) == 0 and ui.hit(world, 5, 5) == 0 and not ui.focus(world, outside))
    t.keys("Tab")
    t.keys("Tab")
    equal(ui.focused(world), inside)
    assert(ui.pushFocusScope(world, second) and not ui.popFocusScope(world, dialog))
    assert(ui.popFocusScope(world, second))
    equal(ui.focused(world), inside)
    world:despawn(dialog)
    t.step()
    equal(ui.focused(world), outside)
end)

uiTest("an observer may clear the world in the middle of a click", function(t, world)
    world:observe(target(t, 0, 0), ui.Event, function(event)
        if event.kind == "pointerUp" then
            world:clearEntities()
        end
    end)
    t.step()
    t.click(5, 5)
    assert(ui.focused(world) == 0 and not table.concat(t.log):find("click"))
end)

harness.finish()
