-- The galaxy's form. Its stars follow ellipses, each turned a little further than the one inside
-- it. Where the ellipses crowd there are two arms, which stay put while the stars pass through.
local spiral = {
    RADIUS = 6000,
    FLATTENING = 0.115, -- Of each ellipse.
    INCLINATION = 0.52, -- The disc is seen at an angle, which shortens it by this factor,
    TILT = -0.24, -- and is turned by this many radians.
}

local WINDING = 4.2

--- The direction of the long axis of the ellipse with this radius.
function spiral.axisAt(radius)
    return WINDING * math.log(radius / spiral.RADIUS + 0.08)
end

--- The direction of one arm at this radius. The other is opposite.
function spiral.armAt(radius)
    return spiral.axisAt(radius) - math.pi / 4
end

--- From the plane of the disc to the world.
function spiral.project(radius, angle)
    local x, y = radius * math.cos(angle), radius * math.sin(angle) * spiral.INCLINATION
    local cos, sin = math.cos(spiral.TILT), math.sin(spiral.TILT)
    return x * cos - y * sin, x * sin + y * cos
end

local COLORS = {
    { 1, 0.86, 0.55 }, { 1, 0.58, 0.36 }, { 1, 0.36, 0.58 }, { 0.66, 0.42, 1 },
    { 0.32, 0.56, 1 }, { 0.28, 0.84, 1 }, { 0.45, 1, 0.86 },
}

--- Gold at 0, the core, through rose and violet to turquoise at 1, the rim.
function spiral.colorAt(fraction)
    local position = 1 + math.min(math.max(fraction, 0), 0.999) * (#COLORS - 1)
    local from, to, mix = COLORS[math.floor(position)], COLORS[math.floor(position) + 1],
        position % 1
    return from[1] + (to[1] - from[1]) * mix, from[2] + (to[2] - from[2]) * mix,
        from[3] + (to[3] - from[3]) * mix
end

return spiral
