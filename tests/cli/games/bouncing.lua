-- Physics, tweens, random streams, input and the window's size all reach the world's hash.
local physics, events, Transform2D = tecs.physics, tecs.platform.events, tecs.Transform2D
local mode, plantedFrame = arg[1], tonumber(arg[2])

local function play(frame)
    events.push("mouseMotion", { x = frame % 50, y = frame % 7 })
    if frame % 10 == 0 then
        events.push(frame % 20 == 0 and "keyDown" or "keyUp", { scancode = "Space" })
    end
end

local function plugin(world, app)
    world:seedRandom(mode == "play" and os.time() or 1)
    physics.install(world)
    local random = world:randomStream("balls")
    local floor, pointer = world:spawn(Transform2D(0, 200)), world:spawn(Transform2D())
    physics.attach(world, floor, { kind = "static", halfWidth = 2000 })
    local planted = {
        nudge = function() world:getMut(pointer, Transform2D).z = 1e-6 end,
        quit = function() app:requestQuit() end,
        die = function() require("ffi").C._exit(3) end,
        fail = function() error("planted error") end,
    }
    require("ffi").cdef("void _exit(int);")

    local function drop()
        local x = random:range(0, (app:targetSize()))
        local ball = world:spawn(Transform2D(x, 0), tecs.ecs.TTL(8))
        physics.attach(world, ball, { radius = random:range(4, 12), restitution = 0.5 })
        local spark = world:spawn(Transform2D(x, 0), tecs.ecs.TTL(2))
        tecs.sequence.tween(world, spark, 1.5, { y = random:range(0, 99) }, "bounceOut")
    end

    world:addSystem({ phase = tecs.ecs.phases.Update, run = function()
        local at = world:getMut(pointer, Transform2D)
        at.x, at.y = tecs.gfx.pointerWorld(app)
        if app.input:keyPressed("Space") then
            drop()
        end
        if mode == "play" then
            play(app.frame)
        elseif app.frame + 1 == plantedFrame then
            planted[mode]()
        end
    end })
end

return tecs.newApplication({ plugin = plugin, window = { width = 64, height = 64 } })
