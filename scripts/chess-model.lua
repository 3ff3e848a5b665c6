-- Shapes an example's model: tecs run scripts/chess-model.lua -- examples/gltf3d/chess.glb
local Glb, writePng = require("glb"), require("png")
local abs, cos, floor, pi, sin = math.abs, math.cos, math.floor, math.pi, math.sin

local path = assert(arg[1], "give the file to write")
local glb = Glb.new()

--- Radii and heights, from the foot up.
local FOOT = { 0, 0, 0.37, 0, 0.38, 0.02, 0.38, 0.1, 0.3, 0.13, 0.33, 0.19, 0.24, 0.24 }
local PROFILES = {
    p = { 0.12, 0.42, 0.1, 0.58, 0.24, 0.6, 0.22, 0.65, 0.07, 0.67, 0.2, 0.74, 0.21, 0.9, 0.1, 1,
        0, 1 },
    r = { 0.2, 0.5, 0.19, 0.82, 0.29, 0.86, 0.3, 0.92, 0.3, 1.14, 0.29, 1.16, 0.2, 1.16, 0.2, 1.04,
        0, 1.04 },
    n = { 0.25, 0.3, 0, 0.3 },
    b = { 0.12, 0.5, 0.1, 0.82, 0.26, 0.85, 0.23, 0.9, 0.08, 0.92, 0.22, 1.06, 0.15, 1.26,
        0.02, 1.36, 0.08, 1.4, 0.06, 1.47, 0, 1.47 },
    q = { 0.14, 0.55, 0.1, 1.04, 0.28, 1.07, 0.25, 1.13, 0.11, 1.16, 0.15, 1.36, 0.3, 1.54,
        0.15, 1.5, 0.12, 1.58, 0.02, 1.6, 0.08, 1.65, 0.06, 1.72, 0, 1.72 },
    k = { 0.15, 0.55, 0.11, 1.12, 0.29, 1.15, 0.26, 1.21, 0.12, 1.24, 0.17, 1.44, 0.28, 1.62,
        0.1, 1.66, 0.03, 1.7, 0.04, 1.8, 0.16, 1.83, 0.04, 1.88, 0.03, 2, 0, 2.02 },
}
--- The knight's neck and head: how far forward, how high and how thick.
local KNIGHT = { 0, 0.2, 0.26, -0.02, 0.45, 0.27, -0.16, 0.8, 0.22, -0.1, 1.14, 0.2,
    0.14, 1.12, 0.17, 0.34, 0.94, 0.11, 0.42, 0.87, 0.1, 0.43, 0.86, 0 }
local POSITION = { "r.bq.rk.", "ppp..ppp", "..np.n..", "..b.p...", "..B.P...", "..PP.N..",
    "PP...PPP", "RNBQ.RK." }

--- A quadratic B-spline through a flat list of points that have `width` numbers each.
local function curve(numbers, width, v)
    local count = #numbers / width
    local span = math.min(math.max(floor(v * count), 0), count - 1)
    local t, point = v * count - span, {}
    for axis = 1, width do
        local function at(index)
            return numbers[math.min(math.max(index, 0), count - 1) * width + axis]
        end
        point[axis] = at(span - 1) * (1 - t) ^ 2 / 2 + at(span) * (0.5 + t - t * t)
            + at(span + 1) * t * t / 2
    end
    return unpack(point)
end

local function turn(profile)
    local outline = { unpack(FOOT) }
    for _, number in ipairs(profile) do
        table.insert(outline, number)
    end
    return glb:surface(24, #outline * 3 / 2, nil, function(u, v)
        local radius, height = curve(outline, 2, v)
        return { radius * sin(2 * pi * u), height, radius * cos(2 * pi * u) }
    end)
end

local function knightsHead(u, v)
    local forward, height, radius = curve(KNIGHT, 3, v)
    local lean, side = 2.3 * math.min(math.max((v - 0.25) / 0.45, 0), 1), radius * cos(2 * pi * u)
    return { 0.7 * radius * sin(2 * pi * u), height - side * sin(lean), forward + side * cos(lean) }
end

local function paintBoard(x, y)
    local across, down = x / 256 * 9 - 0.5, y / 256 * 9 - 0.5
    local edge = math.max(abs(across - 4), abs(down - 4))
    local vein = 0.93 + 0.07 * sin(9 * across + 3 * sin(2.3 * down) + 2 * sin(5 * down + across))
    if edge > 4.12 and edge < 4.2 then
        return 0.85, 0.66, 0.3, 1
    elseif edge > 4 then
        return 0.24 * vein, 0.13 * vein, 0.08 * vein, 1
    elseif (floor(across) + floor(down)) % 2 == 0 then
        return 0.86 * vein, 0.79 * vein, 0.66 * vein, 1
    end
    return 0.14 * vein, 0.32 * vein, 0.33 * vein, 1
end

local function addBoard()
    writePng(path, 256, 256, paintBoard)
    local file = assert(io.open(path, "rb"))
    local view = glb:view(file:read("*a"))
    local image = glb:add("images", { bufferView = view, mimeType = "image/png" })
    file:close()
    local inlay = glb:material("Inlay", nil, 0, 0.35, glb:add("textures", { source = image }))
    local walnut = glb:material("Walnut", { 0.05, 0.018, 0.008, 1 }, 0, 0.45)
    local primitives = { glb:surface(1, 1, inlay, function(u, v)
        return { 9 * u - 4.5, 0, 4.5 - 9 * v, uv = { u, 1 - v } }
    end) }
    for side = 1, 4 do
        local c, s = cos(side * pi / 2), sin(side * pi / 2)
        primitives[side + 1] = glb:surface(1, 6, walnut, function(u, v)
            local reach = 4.5 + 0.25 * cos(v * pi / 2)
            local x = (2 * u - 1) * reach
            return { c * x + s * reach, 0.4 * sin(v * pi / 2) - 0.4, c * reach - s * x }
        end)
    end
    local mesh = glb:add("meshes", { primitives = primitives })
    return glb:add("nodes", { name = "Board", mesh = mesh })
end

local roots, meshes = { addBoard() }, {}
local gold = glb:material("Gold", { 1, 0.72, 0.3, 1 }, 1, 0.3)
local lacquer = glb:material("Lacquer", { 0.42, 0.02, 0.03, 1 }, 0, 0.22)
for kind in ("prnbqk"):gmatch(".") do
    local shapes = { turn(PROFILES[kind]) }
    shapes[2] = kind == "n" and glb:surface(20, 32, nil, knightsHead) or nil
    for side, material in ipairs({ lacquer, gold }) do
        local primitives = {}
        for index, shape in ipairs(shapes) do
            primitives[index] =
                { attributes = shape.attributes, indices = shape.indices, material = material }
        end
        meshes[side == 1 and kind or kind:upper()] = glb:add("meshes", { primitives = primitives })
    end
end
for rank, row in ipairs(POSITION) do
    for file, letter in row:gmatch("()(%a)") do
        table.insert(roots, glb:add("nodes", {
            name = ("abcdefgh"):sub(file, file) .. 9 - rank,
            mesh = meshes[letter],
            translation = { file - 4.5, 0, rank - 4.5 },
            rotation = letter:match("%u") and { 0, 1, 0, 0 } or nil,
        }))
    end
end
glb:write(path, roots)
