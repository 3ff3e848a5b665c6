--- The projects that the tests analyse. After `--!` stands the error that its line must give.
local projects = {}

local components = [[
local M = {}
M.Position = ecs.component("Position",
    { x = "number", y = "number" })
M.Health = ecs.component("Health", { points = "number", note = "string?" })
M.Anything = ecs.component("Anything")
M.Speed = tecs.ecs.newFFIComponent({ name = "Speed", fields = { { "value", "float" } } })
M.Score = tecs.ecs.newScalarComponent({ name = "Score", kind = "number" })
M.Likes = tecs.ecs.newFFIRelationship({ name = "Likes", fields = { { "amount", "float" } } })
function M.Speed.double(speed) return speed.value * 2 end
return M
]]

projects.faulty = {
    ["tecs.lua"] = 'return { name = "faulty" }',
    ["src/parts/init.lua"] = components,
    ["src/broken.lua"] = [[
local fine = 1
local = 2 --! cannot be parsed: expected identifier near '='
]],
    ["src/first.lua"] = 'return { other = require("second").other }',
    ["src/second.lua"] = 'return { other = require("first").other }',
    ["src/main.lua"] = [[
local Parts = require("parts")
local Position, world = Parts.Position, ecs.world()
local entity = world:create()
world:query({ Position, require("first").other,
    Parts.Velocity }) --! unknown component 'Parts.Velocity'
world:query({ Positon }) --! unknown component 'Positon'
world:query({ "Position" }) --! unknown component 'Position': it is a string
world:add(entity, Position, { x = 1 }) --! this value of Position misses the field 'y'
world:add(entity, Position, { x = 1, y = 2, z = 3 }) --! Position has no field 'z'
world:add(entity, Position, 5) --! a value of Position must be a table, got number
local far = "far" .. 1
local start = { x = far, y = 2 * 3 } --! field 'x' of Position must be a number, got string
world:add(entity, Position, start)
print(world:get(entity, Position).w) --! Position has no field 'w'
local health = assert(world:add(entity, Parts.Health, { points = 3 }))
health.pionts = 1 --! Health has no field 'pionts'
health.points = true --! field 'points' of Health must be a number, got boolean
print((world:remove(entity, Parts.Health)).left) --! Health has no field 'left'
local function report(_, position)
    local same = position
    print(same.q) --! Position has no field 'q'
end
ecs.system(world, { Position, Parts.Helth }, report) --! unknown component 'Parts.Helth'
]],
    ["src/scene.lua"] = [[
local Parts, Scene = require("parts"), {}
function Scene:load(entity)
    self.world:query({ Parts.Positon }) --! unknown component 'Parts.Positon'
    self.world:add(entity, Parts.Helth, {}) --! unknown component 'Parts.Helth'
    local start = {}
    start.x = "left" --! field 'x' of Position must be a number, got string
    start.y = 0
    start.z = 0 --! Position has no field 'z'
    self.world:add(entity, Parts.Position, start)
end
]],
    ["src/setters.lua"] = [[
local Parts = require("parts")
local Speed, Likes, Transform2D = Parts.Speed, Parts.Likes, tecs.Transform2D
return function(world, entity)
    world:spawn(Parts.Sped(1)) --! unknown component 'Parts.Sped'
    world:set(entity, Speed, { valeu = 1 }) --! Speed has no field 'valeu'
    world:set(entity, Parts.Score, "1") --! field 'value' of Score must be a number, got string
    world:set(entity, Speed(1, 2)) --! Speed has no field for this argument
    world:set(entity, Likes(entity, "a")) --! field 'amount' of Likes must be a number, got string
    world:spawn(Transform2D(1, "2")) --! field 'y' of Transform2D must be a number, got string
    world:spawn(Transform2D({ x = {} })) --! field 'x' of Transform2D must be a number, got table
    print(world:getFirstRelationship(entity, Likes).much) --! Likes has no field 'much'
    world:forEachRelationship(entity, Likes, function(edge)
        print(edge.target, edge.little) --! Likes has no field 'little'
    end)
end
]],
    ["src/scheduled.lua"] = [[
local Speed = require("parts").Speed
return function(world)
    local query = world:newQuery({ include = { Speed },
        exclude = { tecs.gfx.Tnit } }) --! unknown component 'tecs.gfx.Tnit'
    world:spawn(Speed({ valeu = 1 })) --! Speed has no field 'valeu'
    world:spawn(Speed("fast")) --! field 'value' of Speed must be a number, got string
    world:spawn(tecs.Transform2D({ xx = 1 })) --! Transform2D has no field 'xx'
    for archetype, count, entities in query:iter() do
        local speeds = archetype:get(Speed)
        for row = 1, count do
            print(speeds[row].double, speeds[row].half) --! Speed has no field 'half'
            local at = world:getMut(entities[row], tecs.Transform2D)
            at.angle = 1 --! Transform2D has no field 'angle'
        end
    end
end
]],
}

projects.dynamic = {
    ["parts.lua"] = components,
    ["globals.lua"] = 'Shared = ecs.component("Shared", { n = "number" })',
    ["filled.lua"] = [[
local world, Returned, Listed, Outer = ecs.world(), {}, {}, { inner = {} }
local function returned()
    return Returned
end
local function fill(outer, name)
    outer.inner[name] = ecs.component(name)
    returned()[name] = ecs.component(name)
    for _, listed in ipairs({ Listed }) do
        listed[name] = ecs.component(name)
    end
end
fill(Outer, "A")
world:query({ Returned.A, Listed.A, Outer.inner.A })
]],
    ["altered.lua"] = [[
local Position, world = require("parts").Position, ecs.world()
local schema = { x = "number" }
schema.y = "number"
world:add(1, ecs.component("Grown", schema), { x = 1, y = 2 })
local start = { x = "unset", y = 2, draft = true }
start.x, start.draft = 1, nil
world:add(1, Position, start)
print((world:get(1, Position) or { isMissing = true }).isMissing)
local options = { name = "Changed", fields = { "a" } }
options.fields = { "a", "b" }
print(tecs.ecs.newComponent(options).new({ b = 1 }))
local Mixed = tecs.ecs.newComponent({ name = "Mixed", fields = { "a" } })
for name, method in pairs(require("methods")) do
    Mixed[name] = method
end
print(world:get(1, Mixed).mixedIn, world:get(1, require("parts").Speed).componentName)
print(world:get(1, tecs.tiled.TileSource).properties)
local tables = {}
tables:newQuery({ include = { "users" } })
]],
    ["main.lua"] = [[
error("nothing may run this")
local Parts, world = require("parts"), ecs.world()
local made, filled = {}, {}
for _, name in ipairs({ "A" }) do
    made[name] = ecs.component(name)
end
table.insert(filled, Parts.Position)
ecs.system(world, { made.A, Shared, require("elsewhere").Thing }, print)
world:query(filled)
local late = { x = 1 }
late.y = 2
world:add(1, Parts.Position, late)
world:add(1, Parts.Position, setmetatable({}, {}))
world:add(1, Parts.Anything, { whatever = 1 }).more = 2
local value = world:get(1, Parts.Position)
value = { other = 1 }
print(value.other)
local database = require("database")
database:query({ "select", undefinedGlobal })
local ecs = require("own")
ecs.system(world, { Nothing })
]],
}

projects.mapped = {
    ["main.lua"] = [[
local A, B, C = ecs.component("A", { n = "number" }), ecs.component("B"), ecs.component("C")
local D, E = ecs.component("D"), ecs.component("<script>&\"E")
local world = ecs.world()
local wide = ecs.system(world, { A, B, C, D, E }, function(_, a, b, c, d, e, dt)
    c.n = b.n * dt
    d.n = d.n + 1
    e:poke({}, function() end, "n" .. dt, love.graphics.newImage("a.png"))
end)
local passing = ecs.system(world, { A, choose(), B }, function(_, a) print(a) end)
local lone = world:query({ B })
]],
    ["scheduled.lua"] = [[
local Transform2D, Tint = tecs.Transform2D, tecs.gfx.Tint
local function fade(world, entity)
    world:getMut(entity, Tint).a = 0
end
return function(world)
    local moving = world:newQuery({ include = { Transform2D }, exclude = { tecs.ecs.Paused } })
    world:addSystem({ name = "Move", phase = tecs.ecs.phases.Update, run = function()
        for archetype, count, entities in moving:iter() do
            local at, scratch = archetype:getMut(Transform2D), {}
            for row = 1, count do
                at[row].x = at[row].x + 1
                fade(world, entities[row], tecs.gfx.images.load("a.png"))
            end
        end
    end })
end
]],
    ["upkeep.lua"] = [[
local Armour = {}
tecs.ecs.newComponent({ name = "Armour", container = Armour, fields = { "points" } })
local Score = tecs.ecs.newScalarComponent({ name = "Score", kind = "number" })
return function(world)
    local armoured = world:newQuery({ include = { Armour, Score } })
    world:addSystem({ name = "Report", phase = tecs.ecs.phases.Last, run = function()
        for archetype in armoured:newCursor():iter() do
            print(archetype:get(Score)[1])
        end
    end })
    world:addSystem({ name = "Strip", phase = tecs.ecs.phases.Last, run = function()
        world:batchRemove(armoured, Armour)
    end })
end
]],
}

return projects
