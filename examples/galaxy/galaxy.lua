-- The entities that move: stars that stream through the arms, and solar systems along them.
local spiral = require("spiral")
local gfx, Transform2D = tecs.gfx, tecs.Transform2D
local cos, sin, TURN = math.cos, math.sin, 2 * math.pi

local galaxy = { COUNT = 100000 }

local DUST_LAYER, STARS_LAYER, SYSTEMS_LAYER = 3, 5, 6 -- The sky's glow lies over the dust.
local SYSTEMS, STAR_SPEED, DUST_SHARE = 220, 70, 0.88
local SHAPES = {
    { "star", 0.45 }, { "circle" }, { "ring", 0.62 }, { "triangle" }, { "rounded", 0.25 },
    { "capsule", 0.4 }, { "frame", 0.32 }, { "pie", 0.78 }, { "ellipse", 0.5 }, { "line", 0.22 },
}

--- An ellipse: its centre and its two half axes. The entity turns `spin` times a lap.
local Orbit = tecs.ecs.newFFIComponent({
    name = "Orbit",
    fields = {
        { "x", "float" }, { "y", "float" }, { "ax", "float" }, { "ay", "float" },
        { "bx", "float" }, { "by", "float" }, { "angle", "float" }, { "speed", "float" },
        { "spin", "float" },
    },
})

local random = tecs.ecs.random.new(7)

local function bell()
    return random:next() + random:next() + random:next() - 1.5
end

local function anyShape()
    local shape = SHAPES[random:integer(#SHAPES)]
    return gfx.Material(tecs.gpu.materials.id(shape[1]), shape[2])
end

local function tint(fraction, alpha)
    local r, g, b = spiral.colorAt(fraction)
    return gfx.Tint(r, g, b, alpha)
end

local function spawnStar(world)
    local fraction = random:next() ^ 0.8 * (0.85 + 0.2 * bell())
    local radius = fraction * spiral.RADIUS
    local axis = spiral.axisAt(radius) + 0.16 * bell()
    local ax, ay = spiral.project(radius * (1 + spiral.FLATTENING), axis)
    local bx, by = spiral.project(radius * (1 - spiral.FLATTENING), axis + TURN / 4)
    local orbit = Orbit(0, 0, ax, ay, bx, by, random:range(0, TURN), -STAR_SPEED / (radius + 400),
        random:integer(-60, 60))
    local r, g, b = spiral.colorAt(fraction + 0.2 * bell())

    -- Most are dust, which is opaque: that lane costs far less than the blended one.
    if random:next() < DUST_SHARE then
        local size, light = random:range(3.5, 6), random:range(0.25, 0.55)
        world:spawn(Transform2D(0, 0, 0, DUST_LAYER, 0, size, size), orbit, anyShape(),
            gfx.Tint(r * light, g * light, b * light))
    else
        local size = 7 + 9 * random:next() ^ 2
        world:spawn(Transform2D(0, 0, 0, STARS_LAYER, 0, size, size), orbit, anyShape(),
            gfx.Tint(r, g, b, size / 22), gfx.Blend("add"))
    end
end

--- A sun, and around it rings of shapes and of planets. Returns how many of them move.
local function spawnSystem(world, x, y, hue, rings)
    local moving = 0
    local function orbiting(radius, angle, speed, size, ...)
        moving = moving + 1
        world:spawn(Transform2D(x, y, 0, SYSTEMS_LAYER, 0, size, size),
            Orbit(x, y, radius, 0, 0, radius, angle, speed, 1), ...)
    end
    local function sprite(image, left, right)
        return gfx.Sprite(image, left, 0, right, 1), gfx.Size2D(1, 1)
    end

    orbiting(0, 0, 0.03, 80 * rings, gfx.Blend("add"), tint(hue, 0.75), sprite("flare.png"))
    orbiting(0, 0, 0.03, 90, gfx.Blend("add"), gfx.Tint(1, 0.9, 0.7), sprite("flare.png"))
    for ring = 1, rings do
        local radius, speed = 8 + 17 * ring, (ring % 2 - 0.5) * 1.4 / ring
        if ring % 2 == 0 then
            world:spawn(Transform2D(x, y, 0, SYSTEMS_LAYER), gfx.Size2D(2 * radius, 2 * radius),
                gfx.Material("ring", 1 - 0.4 / radius), gfx.Tint(1, 1, 1, 0.2))
            local planet = random:integer(4) / 4
            orbiting(radius, random:range(0, TURN), speed, random:range(13, 19), gfx.Blend(),
                sprite("planets.png", planet - 1 / 4, planet))
        else
            local shape, beads = anyShape(), 6 + 4 * ring
            for bead = 1, beads do
                local angle = TURN * bead / beads
                orbiting(radius, angle, speed, 8, shape, gfx.Blend("add"),
                    tint(hue + 0.25 * cos(angle), 1))
            end
        end
    end
    return moving
end

--- Places each system on an arm, clear of the others. Returns how many entities move.
local function spawnSystems(world)
    local placed, moving = {}, 0
    while #placed < SYSTEMS do
        local fraction, rings = random:range(0.14, 1), 2 + math.floor(4.5 * random:next() ^ 2)
        local radius = fraction * spiral.RADIUS
        local arm = spiral.armAt(radius) + random:integer(2) * TURN / 2
        local x, y = spiral.project(radius, arm + 0.6 * bell())
        local reach, isClear = 22 + 17 * rings, true
        for _, other in ipairs(placed) do
            isClear = isClear and (x - other.x) ^ 2 + (y - other.y) ^ 2 > (reach + other.reach) ^ 2
        end
        if isClear then
            placed[#placed + 1] = { x = x, y = y, reach = reach }
            moving = moving + spawnSystem(world, x, y, fraction + 0.3 * bell(), rings)
        end
    end
    return moving
end

local function move(transforms, orbits, count, dt)
    for row = 1, count do
        local at, orbit = transforms[row], orbits[row]
        local angle = (orbit.angle + orbit.speed * dt) % TURN
        local along, across = cos(angle), sin(angle)
        orbit.angle = angle
        at.x = orbit.x + orbit.ax * along + orbit.bx * across
        at.y = orbit.y + orbit.ay * along + orbit.by * across
        at.rotation = orbit.spin * angle
    end
end

function galaxy.install(world)
    for layer = DUST_LAYER, SYSTEMS_LAYER do
        gfx.layers.configure(layer, { sort = "z" })
    end
    gfx.images.load("flare.png", nil, { filter = "linear" })
    gfx.images.load("planets.png", nil, { filter = "linear" })
    for _ = spawnSystems(world) + 1, galaxy.COUNT do
        spawnStar(world)
    end

    local orbiting = world:newQuery({ include = { Transform2D, Orbit } })
    world:addSystem({
        name = "galaxy.Orbit",
        phase = tecs.ecs.phases.Update,
        run = function(dt)
            for archetype, count in orbiting:iter() do
                move(archetype:getMut(Transform2D), archetype:getMut(Orbit), count, dt)
            end
        end,
    })
end

return galaxy
