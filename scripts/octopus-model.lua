-- Shapes an example's model: tecs run scripts/octopus-model.lua -- examples/animated3d/octopus.glb
local Glb = require("glb")
local cos, floor, max, min, pi, sin = math.cos, math.floor, math.max, math.min, math.pi, math.sin

local ARMS, BONES, KEYS = 8, 4, 24
local HUB, HIP, BONE_LENGTH = 0.36, 0.3, 0.3
local glb = Glb.new()
local skin = glb:material("Skin", nil, 0, 0.4)
local white = glb:material("Eye", { 0.95, 0.95, 0.9, 1 }, 0, 0.2)
local black = glb:material("Pupil", { 0.01, 0.01, 0.02, 1 }, 0, 0.15)

local function headingOf(arm)
    return (arm - 0.5) * 2 * pi / ARMS
end

local function shade(paleness)
    paleness = min(max(paleness, 0), 1)
    return { 0.55 + 0.45 * paleness, 0.55 + 0.4 * paleness, 0.6 + 0.3 * paleness }
end

local function ball(u, v, radius, x, y, z)
    local ring = radius * sin(pi * v)
    return { x + ring * sin(2 * pi * u), y - radius * cos(pi * v), z + ring * cos(2 * pi * u) }
end

local function mantle(u, v)
    local point = ball(u, v, 0.56 + 0.1 * sin(pi * v * v), 0, 0.72, 0)
    point[3] = point[3] - 0.12 * v * v
    point.color, point.joints, point.weights = shade(1.2 - 1.6 * v), { 0, 0, 0, 0 }, { 1, 0, 0, 0 }
    return point
end

local function armOf(arm)
    local c, s = cos(headingOf(arm)), sin(headingOf(arm))
    return function(u, v)
        local radius = (0.19 - 0.14 * v) * math.sqrt(max(1 - v ^ 24, 0))
        local out, aside = HUB - 0.2 + (BONES * BONE_LENGTH + 0.2) * v, radius * cos(2 * pi * u)
        local place = min(max((out - HUB) / BONE_LENGTH + 0.5, 0), BONES)
        local bone, first = min(floor(place), BONES - 1), (arm - 1) * BONES
        return {
            s * out + c * aside, HIP + radius * sin(2 * pi * u), c * out - s * aside,
            color = shade(0.55 - sin(2 * pi * u) + 0.25 * sin(40 * v)),
            joints = { bone == 0 and 0 or first + bone, first + bone + 1, 0, 0 },
            weights = { 1 - (place - bone), place - bone, 0, 0 },
        }
    end
end

--- Its morph target squeezes it shut.
local function eye(radius, x, z)
    return function(u, v)
        local point = ball(u, v, radius, x, 0.4, z)
        point.move = { 0, 0.9 * (0.4 - point[2]), 0 }
        return point
    end
end

local function aboutX(angle, heading)
    local c, s = cos(heading / 2), sin(heading / 2)
    return { c * sin(angle / 2), s * cos(angle / 2), -s * sin(angle / 2), c * cos(angle / 2) }
end

local function inverseBind(heading, out)
    local c, s = cos(heading), sin(heading)
    return { c, 0, s, 0, 0, 1, 0, 0, -s, 0, c, 0, 0, -HIP, -out, 1 }
end

-- The joints come first, so that each is the node of the same number.
local body = { name = "Body", translation = { 0, HIP, 0 }, children = {} }
local joints, binds = { glb:add("nodes", body) }, { inverseBind(0, 0) }
local shapes = { mantle }
for arm = 1, ARMS do
    local heading = headingOf(arm)
    table.insert(shapes, armOf(arm))
    table.insert(body.children, #joints)
    for bone = 1, BONES do
        table.insert(joints, glb:add("nodes", {
            name = ("Arm%d.%d"):format(arm, bone),
            translation = bone == 1 and { HUB * sin(heading), 0, HUB * cos(heading) }
                or { 0, 0, BONE_LENGTH },
            rotation = aboutX(0, bone == 1 and heading or 0),
            children = bone < BONES and { #joints + 1 } or nil,
        }))
        table.insert(binds, inverseBind(heading, HUB + (bone - 1) * BONE_LENGTH))
    end
end

local eyes = glb:add("nodes", { name = "Eyes", mesh = glb:add("meshes", { primitives = {
    glb:surface(14, 10, white, eye(0.17, -0.24, 0.46), eye(0.17, 0.24, 0.46)),
    glb:surface(14, 10, black, eye(0.095, -0.245, 0.565), eye(0.095, 0.245, 0.565)),
} }) })
table.insert(body.children, eyes)
local octopus = glb:add("nodes", {
    name = "Octopus",
    mesh = glb:add("meshes", { primitives = { glb:surface(20, 20, skin, unpack(shapes)) } }),
    skin = glb:add("skins", { joints = joints, inverseBindMatrices = glb:accessor("MAT4", binds) }),
})

--- `lift(phase)` raises the body, and `bend(phase, arm, bone)` turns a bone downwards.
local function addClip(name, duration, lift, bend)
    local clip = { name = name, channels = {}, samplers = {} }
    local function keys(shape, valueAt)
        local values = {}
        for key = 0, KEYS do
            values[key + 1] = valueAt(2 * pi * key / KEYS, key)
        end
        return glb:accessor(shape, values)
    end
    local times = keys("SCALAR", function(_, key) return { duration * key / KEYS } end)
    local function animate(node, path, shape, valueAt)
        table.insert(clip.samplers, { input = times, output = keys(shape, valueAt) })
        table.insert(clip.channels,
            { sampler = #clip.samplers - 1, target = { node = node, path = path } })
    end
    animate(0, "translation", "VEC3", function(phase) return { 0, HIP + lift(phase), 0 } end)
    animate(eyes, "weights", "SCALAR", function(_, key) return { key == 20 and 1 or 0 } end)
    for joint = 1, ARMS * BONES do
        local arm, bone = floor((joint - 1) / BONES) + 1, (joint - 1) % BONES + 1
        animate(joint, "rotation", "VEC4", function(phase)
            return aboutX(bend(phase, arm, bone), bone == 1 and headingOf(arm) or 0)
        end)
    end
    glb:add("animations", clip)
end

local REST = { 0.55, -0.45, -0.45, -0.7 }
local function breathe(phase)
    return 0.02 * sin(phase)
end
local function rest(phase, arm, bone)
    return REST[bone] + 0.12 * (bone - 1) * sin(phase + 2.4 * arm - bone)
end

addClip("Idle", 3, breathe, rest)
addClip("Swim", 1.6, function(phase) return 1.25 - 0.25 * cos(phase) end, function(phase, _, bone)
    return (bone == 1 and 0.8 or 0.05) + 0.5 * sin(phase - 0.8 * bone + 0.8)
end)
addClip("Wave", 2, breathe, function(phase, arm, bone)
    local isRaised = arm == 2 or arm == ARMS - 1
    return isRaised and -0.42 + 0.35 * sin(2 * phase - 0.8 * bone) or rest(phase, arm, bone)
end)
glb:write(assert(arg[1], "give the file to write"), { 0, octopus })
