--- Defining components, and building their values.
local common = require("common")
local t = require("harness")

local ecs = tecs.ecs
local equal, raises, worldTest = t.equal, t.raises, t.worldTest
local Position, Velocity, Health = common.Position, common.Velocity, common.Health
local Enemy, Score, named, publish = common.Enemy, common.Score, t.named, common.publish
local ffi = require("ffi")

t.test("types and instances name themselves, and names are unique", function()
    equal(Position.componentName, "Position")
    assert(Position.componentId > 0 and ecs.findComponent("Position") == Position)
    for _, class in ipairs({ Position, Health, Enemy, Score }) do
        assert(class().componentType == class)
    end
    equal(ecs.findComponent("Nothing"), nil)
    raises("already exists", function() ecs.newTagComponent({ name = "Position" }) end)
    raises("already exists", function() ecs.newComponent({ name = "Transform2D" }) end)
    raises("empty", function() ecs.newComponent({ name = "" }) end)
    raises("name", function() ecs.newComponent({}) end)
    raises("unknown option 'feilds'", function() ecs.newComponent(named({ feilds = {} })) end)
end)

worldTest("a struct stores every sort of field", function(world)
    local Mixed = ecs.newFFIComponent(named({ transient = true, fields = {
        { "small", "int8_t" }, { "wide", "uint64_t" }, { "real", "double" }, { "flag", "bool" },
        { "bytes", "uint8_t*" }, { "list", "float[4]" }, { "end", "entity" },
        { "label", "string" }, { "mode", { "walk", "run" } }, { "friends", "entity[2]" },
    } }))
    local bytes, id = ffi.new("uint8_t[1]", 7), 2 ^ 53 - 1
    local value = Mixed(-128, 2ULL ^ 63, 0.1, true, bytes, { 1, 2 }, id, "héllo", "run", { 4, id })
    local entity = publish(world, value)
    value.small, value.label = 5, "changed"
    t.collect()
    local stored = world:getMut(entity, Mixed)
    equal({ stored.small, stored.real, stored.flag, stored.bytes[0] }, { -128, 0.1, true, 7 })
    equal({ stored.wide, stored.list[1], stored.list[3], stored["end"] }, { 2ULL ^ 63, 2, 0, id })
    equal({ stored.label, stored.mode, stored.friends[1] }, { "héllo", "run", id })
    stored.label, stored.mode, stored["end"], stored.friends[0] = "again", "walk", 3, 9
    stored = world:get(entity, Mixed)
    equal({ stored.label, stored.mode }, { "again", "walk" })
    equal({ stored["end"], stored.friends[0] }, { 3, 9 })
    equal({ Mixed().small, Mixed().flag, Mixed().label, Mixed()["end"] }, { 0, false, "", 0 })
    raises("small", function() Mixed(128) end)
    raises("small", function() Mixed(1.5) end)
    raises("flag", function() Mixed({ flag = 1 }) end)
    raises("bytes", function() Mixed({ bytes = 5 }) end)
    equal(Mixed({ list = { 1, 2, 3, 4 } }).list[3], 4)
    raises("list", function() Mixed({ list = { 1, 2, 3, "4" } }) end)
    raises("list", function() Mixed({ list = { 1, 2, 3, 4, 5 } }) end)
    raises("entity id", function() stored["end"] = -1 end)
    raises('"walk", "run"', function() stored.mode = "fly" end)
    raises("zero byte", function() stored.label = "a\0b" end)
    raises("index", function() local _ = stored.friends[2] end)
end)

t.test("bad field lists are refused", function()
    local function define(fields)
        return ecs.newFFIComponent(named({ fields = fields }))
    end
    local bad = {
        ["repeated"] = { { "x", "float" }, { "x", "float" } },
        ["identifier"] = { { "a b", "float" } },
        ["unknown type 'real'"] = { { "x", "real" } },
        ["length"] = { { "x", "float[0]" } },
        ["limit"] = { { "x", "double[1000000]" } },
        ["a name and a type"] = { "x" },
        ["needs fields"] = {},
        ["componentType"] = { { "componentType", "float" } },
        ["serialize and deserialize"] = { { "p", "void*" } },
    }
    for text, fields in pairs(bad) do
        t.fails(text, function() define(fields) end)
    end
end)

worldTest("a struct may be wide", function(world)
    local fields, arguments = {}, {}
    for index = 1, 300 do
        fields[index], arguments[index] = { "f" .. index, "int32_t" }, index
    end
    local Wide = ecs.newFFIComponent(named({ fields = fields }))
    equal(world:get(publish(world, Wide(unpack(arguments))), Wide).f300, 300)
    equal(Wide({ f7 = 3 }).f7, 3)
end)

worldTest("a table is stored by reference", function(world)
    local health = Health(5)
    local entity = publish(world, health)
    assert(world:get(entity, Health) == health)
    local plain = { hp = 6 }
    world:set(entity, Health, plain)
    assert(world:get(entity, Health) == plain and plain.componentType == Health)
end)

worldTest("a tag is its own value", function(world)
    assert(Enemy() == Enemy)
    assert(world:get(publish(world, Enemy()), Enemy) == Enemy)
    equal(world:get(publish(world), Enemy), nil)
end)

worldTest("scalars read bare, and refuse other types", function(world)
    local cases = {
        number = { 0, 2.5, "x" },
        boolean = { false, true, 1 },
        string = { "", "a", 1 },
    }
    for kind, values in pairs(cases) do
        local Scalar = ecs.newScalarComponent(named({ kind = kind }))
        local entity = publish(world, Scalar)
        equal(world:get(entity, Scalar), values[1])
        world:set(entity, Scalar(values[2]))
        local archetype, row = common.archetypeOf(world, entity)
        equal(archetype:get(Scalar)[row], values[2])
        archetype:getMut(Scalar)[row] = values[1]
        equal(world:get(entity, Scalar), values[1])
        raises("value", function() Scalar(values[3]) end)
        raises("value", function() world:set(entity, Scalar, values[3]) end)
    end
    local Flag = ecs.newScalarComponent(named({ kind = "boolean", default = true }))
    local entity = publish(world, Flag())
    equal(world:get(entity, Flag), true)
    world:set(entity, Flag, false)
    equal(world:get(entity, Flag), false)
    raises("kind", function() ecs.newScalarComponent(named({ kind = "table" })) end)
    raises("number", function()
        ecs.newScalarComponent(named({ kind = "number", default = "" }))
    end)
end)

local sorts = {
    [ecs.newFFIComponent] = { { "size", "float" }, { "open", "bool" } },
    [ecs.newComponent] = { "size", "open" },
}

t.test("constructors take arguments in order or by name, and then run init", function()
    for factory, fields in pairs(sorts) do
        local seen
        local Door = factory(named({ fields = fields, defaults = { 4, true },
            init = function(door, ...) seen = { door.size, ... } end }))
        equal({ Door().size, Door(nil, false).open, Door(2).open }, { 4, false, true })
        Door(1, false, "more")
        equal(seen, { 1, 1, false, "more" })
        equal({ Door.new({ open = false }).open, Door.new({ size = 9 }).size }, { false, 9 })
        equal(seen, { 9, 9 })
        raises("no field 'sise'", function() Door.new({ sise = 1 }) end)
    end
    equal({ Velocity({ y = 5 }).x, Velocity({ y = 5 }).y }, { 1, 5 })
    raises("no field 'z'", function() Velocity({ z = 5 }) end)
    raises("no field 'z'", function() Velocity().z = 5 end)
    raises("no field 'z'", function() local _ = Velocity().z end)
    raises("Velocity: x must be a number", function() Velocity("1") end)
    raises("at most 2", function() Velocity(1, 2, 3) end)
end)

worldTest("new, __call and a container replace the usual parts", function(world)
    for factory, fields in pairs(sorts) do
        local Door = {}
        function Door:double()
            return 2 * self.size
        end
        assert(Door == factory(named({
            container = Door,
            fields = fields,
            defaults = { 4, true },
            init = function() error("init ran") end,
            __call = function(door, factor) door.size = door.size * factor end,
            new = function(data) return Door(data.factor) end,
        })))
        equal({ Door(3).size, Door(3).open, Door.new({ factor = 2 }):double() }, { 12, true, 16 })
        equal(world:get(publish(world, Door(5)), Door):double(), 40)
    end
end)

worldTest("new may return a plain table", function(world)
    local Bag = ecs.newComponent(named({ new = function(data) return { size = #data } end }))
    equal(world:get(publish(world, Bag.new({ 1, 2 })), Bag).size, 2)
end)

worldTest("a struct takes a metatable", function(world)
    local Length = ecs.newFFIComponent(named({ fields = { { "size", "float" } }, metatable = {
        __index = { half = function(self) return self.size / 2 end },
        __add = function(first, second) return first.size + second.size end,
    } }))
    local stored = world:get(publish(world, Length(3)), Length)
    equal({ stored:half(), stored + Length(4) }, { 1.5, 7 })
end)

t.test("options that cannot work together are refused", function()
    raises("defaults need", function() ecs.newComponent(named({ defaults = { 1 } })) end)
    raises("init needs", function() ecs.newComponent(named({ init = print })) end)
    raises("transient", function()
        ecs.newComponent(named({ transient = true, serialize = print }))
    end)
    raises("matches no field", function()
        ecs.newComponent(named({ fields = { "a" }, defaults = { 1, 2 } }))
    end)
    raises("serialize and deserialize", function()
        ecs.newRelationship(named({ fields = { "a" }, init = print, serialize = print }))
    end)
    local hooks = { fields = { { "p", "void*" } }, serialize = print, deserialize = print }
    assert(ecs.newFFIComponent(named(hooks)).componentId > 0)
end)

worldTest("a bare type is a fresh default", function(world)
    local Doubled = ecs.newFFIComponent(named({ fields = { { "x", "float" } }, defaults = { 2 },
        init = function(self) self.x = 2 * self.x end }))
    local first = publish(world, Health, Velocity, Doubled)
    local second = publish(world, Health, Velocity, Doubled)
    assert(world:get(first, Health) ~= world:get(second, Health))
    equal({ world:get(first, Health).hp, world:get(first, Velocity).y }, { 10, 2 })
    equal(world:get(second, Doubled).x, 4)
end)

worldTest("requirements join in the same move, unless a value is given", function(world)
    local Moving = ecs.newTagComponent(named({ requires = { Velocity(7, 7), Position } }))
    local Ship = ecs.newTagComponent(named({ requires = { Moving, Velocity(8, 8) } }))
    local ship = publish(world, Ship)
    assert(world:has(ship, Moving) and world:has(ship, Position))
    equal(world:get(ship, Velocity).x, 8)
    equal(world:get(publish(world, Ship, Velocity(3)), Velocity).x, 3)
    local late = publish(world, Velocity(4))
    world:set(late, Ship)
    world:commit()
    assert(world:get(late, Velocity).x == 4 and world:has(late, Position))

    world:remove(ship, Position)
    world:commit()
    world:set(ship, Ship)
    world:remove(ship, Moving)
    world:commit()
    assert(not world:has(ship, Position) and world:has(ship, Velocity))
end)

worldTest("a required table is each entity's own, or a shared instance", function(world)
    local Bag = ecs.newComponent(named({ fields = { "items" },
        init = function(self) self.items = {} end }))
    local shared = Health(99)
    local Hero = ecs.newTagComponent(named({ requires = { Bag, shared } }))
    local first, second = world:spawn(Hero), publish(world, Hero)
    assert(world:get(first, Bag).items ~= world:get(second, Bag).items)
    assert(world:get(first, Bag) == world:get(first, Bag))
    assert(world:get(first, Health) == shared and world:get(second, Health) == shared)
    raises("target", function() ecs.newTagComponent(named({ requires = { ecs.ChildOf } })) end)
    raises("nil at position 1", function()
        ecs.newTagComponent(named({ requires = { nil, Bag } }))
    end)
end)

worldTest("a required or batch-set struct is finished by its init", function(world)
    local fields = { { "now", "float" }, { "most", "float" } }
    local Fuel = ecs.newFFIComponent(named({ fields = fields, defaults = { 5 },
        init = function(self) self.most = self.now end }))
    local Ammo = ecs.newFFIComponent(named({ fields = fields, defaults = { 6 },
        init = function(self, now) self.most = now * 2 end }))
    local ship = publish(world, ecs.newTagComponent(named({ requires = { Fuel, Ammo } })))
    equal(world:get(ship, Fuel).most, 5)
    equal({ world:get(ship, Ammo).now, world:get(ship, Ammo).most }, { 6, 0 })

    local rock = publish(world, Position)
    world:batchSet(world:newQuery({ include = { Position } }), Fuel)
    world:commit()
    equal(world:get(rock, Fuel).most, 5)
end)

worldTest("a table type without fields is built from a table", function(world)
    local Notes = ecs.newComponent(named({}))
    equal(world:get(publish(world, Notes({ text = "hi" })), Notes).text, "hi")
    raises("at most 0 arguments", function() Notes(1) end)
end)

worldTest("a cycle of requirements ends", function(world)
    local Egg = ecs.newTagComponent(named({}))
    local Hen = ecs.newTagComponent(named({ requires = { Egg } }))
    ecs.addRequirement(Egg, Hen)
    assert(world:has(publish(world, Egg), Hen))
end)

t.finish()
