-- A game that waits for ever as it starts: in its plugin, or in the phase that its argument names.
local phases = tecs.ecs.phases

local function block()
    tecs.scoped("start", function(scope)
        scope:own({ close = function() print("closed") end })
        local listener = scope:own(tecs.io.listen(0))
        print("waiting")
        tecs.batch({ function() listener:accept() end, function() tecs.io.sleep(3600) end })
    end)
end

local function plugin(world)
    world:addSystem({ phase = phases.Update, run = function() print("updated") end })
    world:addSystem({
        phase = phases.Shutdown,
        run = function()
            tecs.io.sleep(0.001)
            print("saved")
        end,
    })
    if arg[1] == "plugin" then
        block()
    else
        world:addSystem({ phase = phases[arg[1]], run = block })
    end
end

return tecs.newApplication({ headless = true, plugin = plugin })
