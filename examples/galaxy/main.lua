-- A galaxy of 100,000 moving shapes and sprites. Drag, WASD or the arrows pan; the wheel zooms.
local camera = require("camera")
local galaxy = require("galaxy")
local hud = require("hud")
local sky = require("sky")

local function plugin(world, app)
    sky.install(world, app)
    galaxy.install(world)
    hud.install(world, app, camera.install(world, app))
end

return tecs.newApplication({ plugin = plugin, window = { title = "Tecs" } })
