-- Lantern: light three beacons, pass the veil and bring back the dawn.
--
-- Each module adds its own systems and observers in `install`. Whatever changes during play is in
-- components, so a snapshot of the world is the whole of a saved game.
local view = require("view")

local MODULES = {
    "controls", "sounds", "view", "scenery", "level", "hero", "props", "quest", "hud", "menu",
    "screens",
}

local function plugin(world, app)
    tecs.gpu.materials.addRoot("shaders")
    for _, name in ipairs(MODULES) do
        require(name).install(world, app)
    end
    world:pushState("title")
end

return tecs.newApplication({
    plugin = plugin,
    resolution = { width = view.WIDTH, height = view.HEIGHT, fit = "letterbox", snap = false },
})
