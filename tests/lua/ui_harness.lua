--- The harness, with tests of a UI in a headless application that is 400 by 300.
local harness = require("gfx_harness")
local ui, events = tecs.ui, tecs.platform.events

--- Runs `body(t)`. `t` has the world, a root, and shorthand for building and driving the tree.
function harness.uiTest(name, body, options, config)
    config = config or {}
    config.window = config.window or { width = 400, height = 300 }
    harness.appTest(name, config, function(app)
        local world = app.world
        ui.install(world, type(options) == "function" and options(app) or options)
        local t = { app = app, world = world, log = {} }
        t.root = world:spawn(ui.Root(), ui.Style({ alignItems = "start" }))

        function t.node(parent, style, ...)
            return world:spawn(tecs.ecs.ChildOf(parent), ui.Style(style), ...)
        end
        function t.step()
            assert(app:step(), app:crashed())
        end
        function t.push(kind, fields)
            events.push(kind, fields)
            t.step()
        end
        function t.mouse(kind, x, y, button)
            button = kind ~= "Motion" and (button or 1) or nil
            t.push("mouse" .. kind, { x = x, y = y, button = button })
        end
        function t.click(x, y)
            t.mouse("Down", x, y)
            t.mouse("Up", x, y)
        end
        --- Presses the keys in order, and releases them.
        function t.keys(...)
            for _, kind in ipairs({ "keyDown", "keyUp" }) do
                for _, key in ipairs({ ... }) do
                    events.push(kind, { scancode = key })
                end
            end
            t.step()
        end
        function t.pad(button)
            events.push("gamepadButtonDown", { button = button })
            t.push("gamepadButtonUp", { button = button })
        end
        function t.style(entity)
            return world:getMut(entity, ui.Style).style
        end
        function t.box(entity, ...)
            local layout = world:get(entity, ui.Layout)
            harness.equal(table.concat({ layout.x, layout.y, layout.width, layout.height }, " "),
                table.concat({ ... }, " "))
        end
        --- Checks the kinds of the events since the last call, other than those of hovering.
        function t.heard(expected)
            harness.equal(table.concat(t.log, " "), expected)
            t.log = {}
        end
        world:observe(0, ui.Event, function(event)
            if not (" pointerEnter pointerLeave pointerMove"):find(event.kind) then
                t.log[#t.log + 1], t.last = event.kind, event
            end
        end)
        body(t, world)
    end)
end

return harness
