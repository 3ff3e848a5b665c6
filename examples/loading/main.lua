-- A loading screen. The level's images are decoded on other threads while frames go on, and a bar
-- shows how many are ready. Run it with --watch and edit one of them to see it reload.
local gfx, images, Transform2D = tecs.gfx, tecs.gfx.images, tecs.Transform2D
local phases = tecs.ecs.phases

local WIDTH, HEIGHT, LAYER = 1280, 720, 1
local BAR_WIDTH, BAR_HEIGHT, BAR_Y = 520, 14, 400
--- The bar takes at least this long, so that a level as small as this one shows it at all.
local SHORTEST_SECONDS = 1.5
local SMOOTH = { filter = "linear" }

local function spawnAt(world, x, y, width, height, ...)
    return world:spawn(Transform2D(x, y, 0, LAYER), gfx.Size2D(width, height), ...)
end

local function spawnText(world, y, size, alpha, text)
    world:spawn(Transform2D(WIDTH / 2, y, 0, LAYER), gfx.Text(text, nil, size), gfx.Pivot(),
        gfx.Tint(0.85, 0.9, 1, alpha))
end

local function spawnBar(world, left, tint)
    return spawnAt(world, left, BAR_Y, 1, 1, gfx.Pivot(0, 0.5), tint, gfx.Blend())
end

--- A capsule's ends are round on a square, of which it fills a part of the height.
local function setBar(world, bar, width, height)
    world:set(bar, gfx.Size2D(width, width))
    world:set(bar, gfx.Material("capsule", height / width))
end

local function play(world, level)
    spawnAt(world, WIDTH / 2, HEIGHT / 2, 260, 260, gfx.Sprite("flare"), gfx.Tint(1, 0.85, 0.5),
        gfx.Blend("add"))
    local bodies, time = {}, 0
    for index, planet in ipairs(level.planets) do
        local orbit = 2 * planet.radius
        spawnAt(world, WIDTH / 2, HEIGHT / 2, orbit, orbit, gfx.Material("ring", 0.99),
            gfx.Tint(1, 1, 1, 0.12))
        bodies[index] = spawnAt(world, 0, 0, planet.size, planet.size, gfx.Blend(),
            gfx.Sprite("planets", planet.cell / 4, 0, (planet.cell + 1) / 4, 1))
    end
    world:addSystem({
        name = "loading.Orbit",
        phase = phases.PostUpdate,
        run = function(dt)
            time = time + dt
            for index, planet in ipairs(level.planets) do
                local at = world:getMut(bodies[index], Transform2D)
                local angle = 2.4 * index + 120 * time / planet.radius
                at.x = WIDTH / 2 + planet.radius * math.cos(angle)
                at.y = HEIGHT / 2 + planet.radius * math.sin(angle)
            end
        end,
    })
end

--- The fraction of the images that are resident.
local function progressOf(ids)
    local ready = 0
    for _, id in ipairs(ids) do
        if images.stateOf(id) == "failed" then
            error(images.failureOf(id))
        end
        ready = ready + (images.stateOf(id) == "resident" and 1 or 0)
    end
    return ready / #ids
end

local function plugin(world, app)
    gfx.layers.setVirtualSize(WIDTH, HEIGHT, "letterbox")
    gfx.layers.configure(LAYER, { sort = "z", virtualCoords = true })
    if app.renderer then
        app.renderer:setBackground(0.03, 0.04, 0.09)
    end

    -- What the screen itself needs is waited for. The rest is only started.
    local text = assert(tecs.assets.loadString("level.json"))
    local level, ids = assert(tecs.data.json.decode(text, "level.json")), {}
    for name, path in pairs(level.images) do
        ids[#ids + 1] = images.startLoad(path, name, SMOOTH)
    end

    spawnText(world, BAR_Y - 76, 48, 1, level.name)
    spawnText(world, BAR_Y + 44, 18, 0.55, "Loading…")
    local left = (WIDTH - BAR_WIDTH) / 2
    setBar(world, spawnBar(world, left - 5, gfx.Tint(0.12, 0.15, 0.28)), BAR_WIDTH + 10,
        BAR_HEIGHT + 10)
    local bar = spawnBar(world, left, gfx.Tint(0.35, 0.8, 1))

    local shown = 0
    world:addSystem({
        name = "loading.Bar",
        phase = phases.Update,
        run = function(dt)
            shown = math.min(shown + dt / SHORTEST_SECONDS, progressOf(ids))
            setBar(world, bar, BAR_HEIGHT + shown * (BAR_WIDTH - BAR_HEIGHT), BAR_HEIGHT)
            if shown == 1 then
                print("loaded " .. level.name)
                world:removeSystem("loading.Bar")
                world:batchDespawn(world:newQuery({ include = { gfx.Tint } }))
                play(world, level)
            end
        end,
    })
end

return tecs.newApplication({ plugin = plugin, window = { title = "Loading" } })
