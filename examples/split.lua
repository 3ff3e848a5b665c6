-- Two runners on one field, each followed by a view, with a map of the whole between them.
local gfx, Transform2D = tecs.gfx, tecs.Transform2D
local views = gfx.views

local COLORS = { { 1, 0.6, 0.25 }, { 0.3, 0.7, 1 } }

local function plugin(world, app)
    world:spawn(gfx.Size2D(4000, 4000), gfx.Tint(0.5, 0.5, 0.55))
    for index = 1, 160 do
        local angle, distance = index * 2.4, 55 * math.sqrt(index)
        world:spawn(Transform2D(distance * math.cos(angle), distance * math.sin(angle), 0, 2),
            gfx.Material("circle"), gfx.Size2D(30, 30), gfx.Tint(0.9, 0.9, 0.9))
    end

    local players = {}
    for index, color in ipairs(COLORS) do
        local r, g, b = unpack(color)
        players[index] = {
            runner = world:spawn(Transform2D(0, 0, 0, 3), gfx.Material("star", 0.5),
                gfx.Size2D(44, 44), gfx.Tint(r, g, b), gfx.PointLight2D(90, 420, r, g, b, 3)),
            view = world:spawn(views.View({
                camera2D = views.newCamera2D({ zoom = 1.5 }),
                x = 0.502 * (index - 1),
                width = 0.498,
            })),
        }
    end
    local map = world:spawn(views.View({
        camera2D = views.newCamera2D(), x = 0.41, y = 0.66, width = 0.18, height = 0.32, order = 1,
    }))

    local time = 0
    world:addSystem({
        name = "split.Run",
        phase = tecs.ecs.phases.Update,
        run = function(dt)
            time = time + dt
            for index, player in ipairs(players) do
                local at = world:getMut(player.runner, Transform2D)
                local angle = 0.4 * time + 2.6 * index
                at.x, at.y = 420 * math.cos(angle), 420 * math.sin(angle)
                local camera = world:getMut(player.view, views.View).camera2D
                camera.x, camera.y = at.x, at.y
            end
            world:getMut(map, views.View).camera2D.zoom = app:targetSize() / 9000
        end,
    })
end

return tecs.newApplication({
    plugin = plugin,
    maxViews = 3,
    ambientLight = { 0.2, 0.2, 0.26 },
    window = { title = "Split screen" },
})
