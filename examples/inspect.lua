-- A game to look inside. Run it with --mcp-port 7100 --debug, and open the address that it logs.
local ecs, gfx, Transform2D = tecs.ecs, tecs.gfx, tecs.Transform2D

local Orbit = ecs.newComponent({ name = "Orbit", fields = { "radius", "speed", "angle" } })

local PLANETS = { "Cinder", "Verdant", "Azure", "Amber", "Violet" }
local COLOURS = {
    { 1, 0.5, 0.4 }, { 0.4, 0.9, 0.6 }, { 0.4, 0.7, 1 }, { 1, 0.8, 0.4 }, { 0.8, 0.6, 1 },
}

local function spawnBody(world, name, size, colour, ...)
    return world:spawn(ecs.Name(name), Transform2D(640, 360), gfx.Size2D(size, size),
        gfx.Material("circle"), gfx.Tint(unpack(colour)), gfx.Blend(), ...)
end

local function plugin(world)
    local sun = spawnBody(world, "Sun", 110, { 1, 0.9, 0.5 })
    for index, name in ipairs(PLANETS) do
        local radius = 60 + 55 * index
        world:spawn(ecs.Name(name .. "'s path"), Transform2D(640, 360, -1), gfx.Blend(),
            gfx.Size2D(2 * radius, 2 * radius), gfx.Material("ring", 0.99), gfx.Tint(1, 1, 1, 0.15))
        spawnBody(world, name, 22 + 5 * index, COLOURS[index], ecs.ChildOf(sun),
            Orbit(radius, 1.5 / index, index * 2.4))
    end

    local orbiting = world:newQuery({ include = { Transform2D, Orbit } })
    world:addSystem({
        name = "game.Orbit",
        phase = ecs.phases.Update,
        run = function(dt)
            for archetype, count in orbiting:iter() do
                local places, orbits = archetype:getMut(Transform2D), archetype:getMut(Orbit)
                for row = 1, count do
                    local orbit = orbits[row]
                    orbit.angle = orbit.angle + orbit.speed * dt
                    places[row].x = 640 + orbit.radius * math.cos(orbit.angle)
                    places[row].y = 360 + orbit.radius * math.sin(orbit.angle)
                end
            end
        end,
    })

    -- A tool of the game's own, which an MCP client sees beside the builtin ones.
    tecs.io.mcp.register({
        name = "add_comet",
        description = "Puts a comet into orbit.",
        inputSchema = { properties = { radius = { type = "number", minimum = 0, default = 200 } } },
        handler = function(arguments)
            local comet = spawnBody(world, "Comet", 12, { 1, 1, 1 }, Orbit(arguments.radius, 2, 0))
            return { entity = comet }
        end,
    })
end

return tecs.newApplication({ plugin = plugin, window = { title = "Inspect" } })
