-- Input state and platform events: the pointer picks the background's colour, Space flashes it,
-- Escape quits, and every key, click and dropped file is logged.
local on = tecs.platform.events.on
local log = tecs.log.get("input")

local function logEvents(world)
    world:observe(0, on.keyDown, function(event)
        log:info("key %d%s", event.scancode, event.repeated and ", repeated" or "")
    end)
    world:observe(0, on.mouseDown, function(event)
        log:info("button %d at %.0f, %.0f", event.button, event.x, event.y)
    end)
    world:observe(0, on.dropFile, function(event)
        log:info("dropped %s", event.text)
    end)
end

local function plugin(world, app)
    local input = app.input
    local flash = 0
    logEvents(world)

    world:addSystem({
        name = "game.Paint",
        phase = tecs.ecs.phases.Update,
        run = function(dt)
            if input:keyPressed("Escape") then
                app:requestQuit()
            end
            flash = input:keyPressed("Space") and 1 or math.max(flash - 2 * dt, 0)

            local width, height = app:targetSize()
            local red = math.min(math.max(input.mouseX / width, 0), 1)
            local blue = math.min(math.max(input.mouseY / height, 0), 1)
            if app.renderer then
                app.renderer:setBackground(red, 0.3 + 0.7 * flash, blue)
            end
        end,
    })
end

return tecs.newApplication({ plugin = plugin, window = { title = "Input" } })
