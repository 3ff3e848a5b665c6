-- A tumbling pile: shapes pour over a motorised wheel onto a plank bridge, a sprung table and a
-- swinging ball. Click to blast them, and press Tab to see what the simulation sees.
local ecs, gfx, physics, Transform2D = tecs.ecs, tecs.gfx, tecs.physics, tecs.Transform2D

local WIDTH, HEIGHT, MOST_SHAPES, BLAST_RADIUS = 960, 600, 260, 150
local STONE, WOOD = gfx.Tint(0.2, 0.23, 0.34), gfx.Tint(0.76, 0.55, 0.36)
local BRASS = gfx.Tint(1, 0.8, 0.35)
local COLORS = { gfx.Tint(1, 0.42, 0.45), gfx.Tint(1, 0.65, 0.35), gfx.Tint(0.4, 0.85, 0.7),
    gfx.Tint(0.4, 0.7, 1), gfx.Tint(0.72, 0.55, 1) }

local world, random, ground

local function spawn(x, y, width, height, material, tint, options)
    local entity =
        world:spawn(Transform2D(x, y), gfx.Size2D(width, height), material, tint, gfx.Blend())
    physics.attach(world, entity, options)
    return entity
end

local function box(x, y, width, height, tint, options)
    options = options or {}
    options.halfWidth, options.halfHeight = width / 2, height / 2
    local rounding = 0.15 * math.min(width, height) / math.max(width, height)
    return spawn(x, y, width, height, gfx.Material("rounded", rounding), tint, options)
end

local function ball(x, y, size, tint, density)
    return spawn(x, y, size, size, gfx.Material("circle"), tint,
        { radius = size / 2, restitution = 0.25, density = density })
end

local function join(a, b, options)
    physics.attachJoint(world, world:spawn(), a, b, options)
end

--- Hinges two bodies at a point in the world.
local function hinge(a, b, x, y, options)
    local atA, atB = world:get(a, Transform2D), world:get(b, Transform2D)
    options = options or {}
    options.kind = "revolute"
    options.anchorAX, options.anchorAY = x - atA.x, y - atA.y
    options.anchorBX, options.anchorBY = x - atB.x, y - atB.y
    join(a, b, options)
end

local function buildWheel(x, y)
    local wheel = box(x, y, 190, 14, BRASS, { density = 8 })
    join(wheel, box(x, y, 14, 190, BRASS, { density = 8 }), { kind = "fixed" })
    hinge(ground, wheel, x, y, { motorTargetVelocity = 1.1, motorMaxForce = 4000 })
end

local function buildBridge(left, y, planks)
    local previous = box(left - 15, y + 90, 30, 200, STONE, { kind = "static" })
    for index = 1, planks do
        local plank = box(left + 30 * index - 15, y, 29, 10, WOOD, { density = 12 })
        hinge(previous, plank, left + 30 * index - 30, y)
        previous = plank
    end
    -- The far post stands a little too near, which lets the bridge sag.
    local post = box(left + 30 * planks, y + 90, 30, 200, STONE, { kind = "static" })
    join(previous, post, { kind = "revolute", anchorAX = 15, anchorBX = -15, anchorBY = -90 })
end

local function buildTable(x, y)
    local top = box(x, y, 150, 12, WOOD, { density = 4 })
    join(ground, top, { kind = "prismatic", anchorAX = x, anchorAY = y, axisX = 0, axisY = 1,
        limitMax = 120 })
    join(ground, top, { kind = "distance", anchorAX = x, anchorAY = HEIGHT, stiffness = 400,
        damping = 15 })
end

local function buildPendulum(x, y, links)
    local previous = box(x, y, 14, 14, STONE, { kind = "static" })
    for index = 1, links do
        local link = box(x + 20 * index - 10, y, 21, 6, BRASS, { density = 30 })
        hinge(previous, link, x + 20 * index - 20, y)
        previous = link
    end
    hinge(previous, ball(x + 20 * links + 22, y, 44, BRASS, 6), x + 20 * links, y)
end

local function pour(poured)
    local x, size = random:range(330, 640), random:range(14, 28)
    local tint = COLORS[random:integer(#COLORS)]
    if #poured == MOST_SHAPES then
        world:despawn(table.remove(poured, 1))
    end
    poured[#poured + 1] = random:integer(2) == 1 and ball(x, -20, size, tint)
        or box(x, -20, size, random:range(14, 28), tint)
end

local function blast(x, y)
    for _, entity in ipairs(physics.overlapCircle(world, x, y, BLAST_RADIUS)) do
        local at = world:get(entity, Transform2D)
        local distance = math.sqrt((at.x - x) ^ 2 + (at.y - y) ^ 2 + 1)
        local push = 700 * physics.mass(world, entity) / distance
        physics.applyImpulse(world, entity, (at.x - x) * push, (at.y - y) * push)
    end
end

local function plugin(gameWorld, app)
    world, random = gameWorld, gameWorld:randomStream("pile")
    physics.install(world, { subStepCount = 3 })
    if app.renderer then
        app.renderer:setBackground(0.07, 0.08, 0.13)
    end
    ground = world:spawn(physics.Body(0))
    physics.attachChain(world, ground, { 0, -HEIGHT, 0, HEIGHT, WIDTH, HEIGHT, WIDTH, -HEIGHT })
    box(WIDTH / 2, HEIGHT, WIDTH + 40, 30, STONE, { kind = "static" })
    buildWheel(470, 190)
    buildBridge(150, 400, 13)
    buildTable(690, 440)
    buildPendulum(760, 90, 7)

    local poured, outlined = {}, false
    world:addSystem({
        phase = ecs.phases.FixedPreUpdate,
        runIf = ecs.runif.every(0.04),
        run = function() pour(poured) end,
    })
    world:addSystem({
        phase = ecs.phases.Update,
        run = function()
            if app.input:mousePressed("left") then
                blast(gfx.pointerWorld(app))
            end
            if app.input:keyPressed("Tab") then
                outlined = not outlined
                physics.setDebugView(app, outlined)
            end
        end,
    })
end

return tecs.newApplication({
    plugin = plugin,
    window = { title = "Pile", width = WIDTH, height = HEIGHT },
    resolution = { width = WIDTH, height = HEIGHT, fit = "letterbox", snap = false },
})
