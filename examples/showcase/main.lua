-- A shrine at night: lights, shadows, bloom, particles and text, with no file but its code.
local floor = require("floor")
local hud = require("hud")
local shrine = require("shrine")
local spirits = require("spirits")
local gfx = tecs.gfx

local VIEW_WIDTH, VIEW_HEIGHT = 1280, 720

local function installCamera(world, app)
    local camera = world:spawn(gfx.Camera2D(), gfx.ActiveCamera)
    world:addSystem({
        name = "camera.Cover",
        phase = tecs.ecs.phases.First,
        run = function()
            local width, height = app:targetSize()
            local zoom = math.max(width / VIEW_WIDTH, height / VIEW_HEIGHT, 0.01)
            world:getMut(camera, gfx.Camera2D).zoom = zoom
            if app.input:keyPressed("Escape") then
                app:requestQuit()
            end
        end,
    })
end

local function plugin(world, app)
    gfx.lighting.setAmbient(0.17, 0.21, 0.34)
    gfx.lighting.setShadows({ steps = 32, margin = 40 })
    gfx.lighting.setBloom({ scale = 0.25, threshold = 0.75, knee = 0.3, intensity = 0.9 })
    installCamera(world, app)
    floor.install(world, VIEW_WIDTH, VIEW_HEIGHT)
    shrine.install(world)
    spirits.install(world, app)
    hud.install(world, app)
end

return tecs.newApplication({ plugin = plugin, window = { title = "Tecs" } })
