-- A game that edits its own code, and checks what each edit does to it.
local SPEED, FIELDS, EXTRA, FAULT = 1, 1, 0, "none"
local ecs, gfx, files = tecs.ecs, tecs.gfx, tecs.io.files

local fields = { { "x", "double" } }
if FIELDS == 2 then
    table.insert(fields, 1, { "added", "float" })
end
local Walker = ecs.newFFIComponent({ name = "Walker", fields = fields })
local Ping = ecs.newEvent({ name = "Ping" })

local function edit(values)
    local source = assert(files.read(arg[0]))
    assert(files.writeAtomic(arg[0], (source:gsub("FAULT = [^\n]*", "FAULT = " .. values, 1))))
    tecs.io.watcher.scan()
end

local function plugin(world, app)
    world:seedRandom(os.time() + SPEED)
    for _ = 1, EXTRA + world:randomStream("crowd"):integer(50) do
        world:spawn(tecs.Transform2D())
    end
    local hero, pings = world:spawn(Walker()), 0
    world:observe(hero, Ping, function() pings = pings + 1 end)
    gfx.particles.newEffect({ name = "dust" })
    gfx.layers.configure(2, { sort = "z", parallax = FAULT == "plugin" and 9 or 0.5 })
    assert(FAULT ~= "plugin", "planted error")

    local function placed() return (gfx.layers.place(2, 0, 0, 100, 0, 1, 0, 64, 64)) end
    local firstPlaced = placed()
    local walkers = world:newQuery({ include = { Walker } })
    local function expect(x)
        local found = world:get(hero, Walker).x
        assert(found == x, ("x is %g, not %g"):format(found, x))
        assert(walkers:count() == 1, "the walker was doubled")
        assert(placed() == firstPlaced, "failed code changed a layer")
        local before = pings
        world:emit(hero, Ping)
        assert(pings == before + 1, "the walker lost its observer")
    end
    local steps = {
        function()
            expect(1)
            world:spawn(ecs.EntityKey("port " .. tecs.io.mcp.port))
            tecs.platform.events.push("keyDown", { scancode = "A" })
        end,
        function() edit('10, 1, 0, "none"') end,
        function()
            expect(12)
            assert(world:requireKey("port " .. tecs.io.mcp.port) and app.input:keyDown("A"))
            edit("a syntax error")
        end,
        function() expect(22) edit('99, 1, 0, "plugin"') end,
        function() expect(32) edit('100, 2, 0, "none"') end,
        function()
            expect(132)
            assert(world:get(hero, Walker).added == 0)
            edit('7, 2, 1, "none"')
        end,
        function()
            -- The set-up spawns one more, so the old ids would not fit.
            expect(7)
            app:requestQuit()
        end,
    }
    world:addSystem({ phase = ecs.phases.Update, run = function()
        local walker = world:getMut(hero, Walker)
        walker.x = walker.x + SPEED
        local passed, problem = pcall(steps[app.frame + 1])
        if not passed then
            print(problem)
            os.exit(1)
        elseif app.frame + 1 == #steps then
            print("every edit was seen")
        end
    end })
end

return tecs.newApplication({
    plugin = plugin, mcpPort = 0, watch = { settle = 0 }, window = { height = 64 },
})
