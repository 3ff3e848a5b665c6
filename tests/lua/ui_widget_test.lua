-- The ready-made controls.
local harness = require("ui_harness")
local uiTest, equal, raises = harness.uiTest, harness.equal, harness.raises
local gfx, ui = tecs.gfx, tecs.ui

local function part(world, widget, name, component)
    return world:get(world:get(widget, ui.Widget)[name], component)
end

uiTest("a button works by pointer, key and pad, unless it is disabled", function(t, world)
    local count = 0
    local button = ui.button(world, { parent = t.root, label = "Go", onActivate = function()
        count = count + 1
    end })
    t.step()
    local resting = part(world, button, "face", gfx.Tint).r
    t.click(10, 10)
    assert(part(world, button, "face", gfx.Tint).r > resting)
    t.keys("Space")
    t.pad("south")
    world:getMut(button, ui.Interaction).enabled = false
    t.click(10, 10)
    equal(count, 3)
    assert(part(world, button, "face", gfx.Tint).r < resting)
end)

uiTest("a checkbox toggles, and shows what is written to it", function(t, world)
    local seen = {}
    local box = ui.checkbox(world, { parent = t.root, label = "On", onChange = function(checked)
        seen[#seen + 1] = tostring(checked)
    end })
    t.step()
    t.click(35, 10)
    equal(part(world, box, "mark", gfx.Tint).a, 1)
    t.keys("Space")
    t.pad("south")
    world:getMut(box, ui.Checkbox).checked = false
    t.step()
    equal(part(world, box, "mark", gfx.Tint).a, 0)
    equal(table.concat(seen, " "), "true false true")
end)

uiTest("a slider follows the pointer in steps, and keys and the pad", function(t, world)
    local seen = {}
    local slider = ui.slider(world, { parent = t.root, min = 10, max = 30, step = 2,
        onChange = function(value) seen[#seen + 1] = value end })
    t.step()
    t.mouse("Down", 9 + 104, 10)
    equal(part(world, slider, "mark", tecs.Transform2D).x, 9 + 100)
    t.mouse("Motion", 390, 200)
    t.mouse("Up", 390, 200)
    t.mouse("Motion", 20, 10)
    t.keys("Left")
    t.pad("dpadLeft")
    t.keys("Home")
    t.keys("Left")
    equal(table.concat(seen, " "), "20 30 28 26 10")
    world:getMut(slider, ui.Slider).value = 0 / 0
    t.step()
end)

uiTest("a text field edits by character, word and selection", function(t, world)
    local submitted
    local field = ui.textField(world, { parent = t.root, placeholder = "Name", maxLength = 12,
        onSubmit = function(text) submitted = text end })
    local after = ui.button(world, { parent = t.root })
    local function holds(text)
        equal(world:get(field, ui.TextField).text, text)
        equal(part(world, field, "label", gfx.Text).text, text == "" and "Name" or text)
    end
    t.step()
    t.push("textInput", { text = "lost" })
    holds("")
    t.click(20, 10)
    t.push("textInput", { text = "né à\nParis\1, France" })
    holds("né à Paris, ")
    t.keys("Left Ctrl", "Backspace")
    t.keys("Left")
    t.keys("Backspace")
    holds("né  ")
    t.keys("Home")
    t.keys("Left Shift", "Left Ctrl", "Right")
    t.keys("Left Ctrl", "X")
    t.keys("Delete")
    t.keys("End")
    t.keys("Left Ctrl", "V")
    holds(" né")
    t.push("textEditing", { text = "ka" })
    t.keys("Backspace")
    equal(part(world, field, "label", gfx.Text).text, " néka")
    t.push("textInput", { text = "か" })
    t.keys("Return")
    equal(submitted, " néか")
    t.mouse("Down", 11, 10)
    t.mouse("Motion", 300, 10)
    t.mouse("Up", 300, 10)
    assert(part(world, field, "selection", ui.Layout).width > 20)
    t.push("textInput", { text = "x" })
    t.pad("south")
    equal(submitted, "x")
    t.pad("dpadRight")
    equal(ui.focused(world), after)
end)

uiTest("a long line scrolls to its caret, and does not widen the field", function(t, world)
    local field = ui.textField(world, { parent = t.root })
    ui.focus(world, field)
    t.step()
    local width = world:get(field, ui.Layout).width
    t.push("textInput", { text = ("wide "):rep(30) })
    equal(world:get(field, ui.Layout).width, width)
    equal(ui.boundsOf(world, world:get(field, ui.Widget).mark), width - 11 - 2)
    world:getMut(field, ui.TextField).text = "é"
    world:getMut(field, ui.TextField).anchor = 1
    t.keys("Backspace")
    equal(world:get(field, ui.TextField).text, "")
end)

uiTest("widgets survive a snapshot, without their interaction state", function(t, world)
    local box = ui.checkbox(world, { parent = t.root, label = "On" })
    local field = ui.textField(world, { parent = t.root, text = "kept", style = { width = "50%" } })
    t.step()
    t.click(10, 10)
    for _, format in ipairs({ "binary", "table" }) do
        local checked = world:get(box, ui.Checkbox).checked
        world:loadSnapshot(world:saveSnapshot({ format = format }))
        assert(ui.focused(world) == 0 and not world:get(box, ui.InteractionState).focused)
        t.step()
        equal(world:get(field, ui.Layout).width, 200)
        equal(world:get(field, ui.TextField).text, "kept")
        t.click(10, 10)
        equal(world:get(box, ui.Checkbox).checked, not checked)
    end
end)

uiTest("a theme restyles what exists, and bad options leave nothing behind", function(t, world)
    local button = ui.button(world, { parent = t.root, label = "Go", primary = true })
    t.step()
    ui.setTheme(world, { accent = { 1, 0, 0 }, fontSize = 30 })
    t.step()
    equal(part(world, button, "face", gfx.Tint).r, 1)
    assert(world:get(button, ui.Layout).height > 50 and ui.theme(world).radius == 7)
    local count = world:getStats().entities
    raises("fontSize", function() ui.setTheme(world, { fontSize = 0 }) end)
    raises("lable", function() ui.button(world, { lable = "Go" }) end)
    raises("takes no onChange", function() ui.button(world, { onChange = print }) end)
    raises("not below max", function() ui.slider(world, { min = 2, max = 1 }) end)
    raises("maxLength", function() ui.textField(world, { maxLength = 1e6 }) end)
    t.step()
    equal(world:getStats().entities, count)
end)

harness.finish()
