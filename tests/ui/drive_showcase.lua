-- Drives the showcase in a real window, with pointer and key events from xdotool.
local ui = tecs.ui
local folder = table.remove(arg, 1)
package.path = folder .. "/?.lua;" .. package.path

local app = dofile(folder .. "/main.lua")
local world, hasFocus = app.world, false
world:observe(0, tecs.platform.events.on.windowFocusGained, function() hasFocus = true end)
assert(app:start())

local function await(what, condition)
    local deadline = os.time() + 60
    repeat
        assert(app:step(), app:crashed())
        assert(os.time() < deadline, "never happened: " .. what)
    until condition()
end

local function xdotool(command)
    local status = os.execute("xdotool " .. command)
    assert(status == 0 or status == true, command)
end

local function get(key, component)
    return world:get(world:requireKey(key), component)
end

--- Moves the pointer to a place in a node, in fractions of it, and then runs `rest`.
local function point(key, across, down, rest)
    local x, y, width, height = ui.boundsOf(world, world:requireKey(key))
    xdotool(("mousemove --window \"$(xdotool getactivewindow)\" %d %d %s"):format(
        x + across * width, y + down * height, rest))
end

local function awaitPage(name)
    await("the page " .. name, function()
        return ui.boundsOf(world, world:requireKey(name .. " page"))
    end)
end

await("the window's focus", function() return hasFocus end)
awaitPage("Compose")
point("Flex", 0.5, 0.5, "click 1")
awaitPage("Flex")
assert(not ui.boundsOf(world, world:requireKey("Compose page")))
xdotool("key Tab Return")
awaitPage("Overlay")
xdotool("key Right space")
awaitPage("Scroll")

point("inner", 0.5, 0.9, "click --repeat 4 --delay 1 5")
await("the wheel reaching the outer list", function() return get("outer", ui.Scroll).y > 0 end)
local inner = get("inner", ui.Layout)
assert(get("inner", ui.Scroll).y == inner.contentHeight - inner.height)
point("outer thumb", 0.5, 0.5, "mousedown 1 mousemove_relative 0 250 mouseup 1")
await("the thumb reaching the end", function()
    local outer = get("outer", ui.Layout)
    return get("outer", ui.Scroll).y == outer.contentHeight - outer.height
end)

point("title", 0.5, 0.5, "click 1")
await("the field's focus", function() return ui.focused(world) == world:byKey("title") end)
xdotool("type 'Hello you'")
xdotool("key BackSpace Tab space")
await("typing, and then the checkbox", function() return not get("moving", ui.Checkbox).checked end)
assert(get("title", ui.TextField).text == "Hello yo")

point("speed", 0.3, 0.5, "mousedown 1")
point("speed", 1.05, 0.5, "mouseup 1")
await("the slider's end", function() return get("speed", ui.Slider).value == 4 end)
xdotool("key shift+Tab")
await("Shift-Tab", function() return ui.focused(world) == world:byKey("moving") end)
app:stop()
