-- A child of the process tests: a game that waits for ever on a child that it never closes.
return tecs.newApplication({ headless = true, maxFrames = 2, plugin = function(world)
    world:addSystem({ phase = tecs.ecs.phases.Update, run = function()
        local child = assert(tecs.io.Process.new({ args = { "sleep", "600" } }))
        print(child.pid)
        child:wait()
        print("the wait returned")
    end })
end })
