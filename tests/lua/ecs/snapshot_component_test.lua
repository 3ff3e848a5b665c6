local common = require("common")
local ffi = require("ffi")
local fixtures = require("fixtures")
local harness = require("harness")
local native = require("snapshot_fixtures")
local saving = require("saving")

local ecs = tecs.ecs
local equal, fails, named = harness.equal, harness.fails, harness.named
local formatTest, loaded = saving.formatTest, saving.loaded
local Position, Health, Enemy, Score = common.Position, common.Health, common.Enemy, common.Score

formatTest("every sort of component comes back", function(world, save)
    local Flag = ecs.newScalarComponent(named({ kind = "boolean", default = true }))
    local Wide = ecs.newFFIComponent(named({
        fields = { { "low", "int64_t" }, { "high", "uint64_t[2]" }, { "who", "entity" } },
    }))
    local entity = world:spawn(Position(1.5, 2), Health({ 3, 4LL }), Enemy, Score(9), Flag(false),
        ecs.Name("Mira"), ecs.EntityKey("hero"), Wide(-2LL ^ 63, { 1, 2 }, 2 ^ 52 + 1))
    world:getMut(entity, Wide).high[1] = 0ULL - 1
    local copy = loaded(save())
    equal({ copy:get(entity, Position).x, copy:has(entity, Enemy) }, { 1.5, true })
    equal({ copy:get(entity, Score), copy:get(entity, Flag) }, { 9, false })
    equal({ copy:get(entity, ecs.Name), copy:byKey("hero") }, { "Mira", entity })
    equal(copy:get(entity, Health), { hp = { 3, 4LL } })
    equal(copy:get(entity, Health).componentType, Health)
    local wide = copy:get(entity, Wide)
    equal({ wide.low, wide.high[1], wide.who }, { -2LL ^ 63, 0ULL - 1, 2 ^ 52 + 1 })
    equal(copy:hash(), world:hash())
end)

formatTest("a table keeps undeclared keys and what init would reset", function(world, save)
    local Journal = ecs.newComponent(named({
        fields = { "entries" },
        init = function(journal)
            journal.entries = {}
        end,
    }))
    local entity = world:spawn(Journal)
    table.insert(world:get(entity, Journal).entries, "day one")
    world:get(entity, Journal).note = "torn"
    equal(loaded(save()):get(entity, Journal), { entries = { "day one" }, note = "torn" })
end)

formatTest("tables that no one has read yet are saved", function(world, save)
    local first = world:batchSpawn(2, { Health })
    local copy = loaded(save())
    equal({ copy:get(first, Health), copy:get(first + 1, Health) }, { { hp = 10 }, { hp = 10 } })
    assert(copy:get(first, Health) ~= copy:get(first + 1, Health))
end)

formatTest("a type's own new rebuilds it", function(world, save)
    local Pet = ecs.newComponent(named({
        new = function(data)
            return { name = data.name, loads = (data.loads or -1) + 1 }
        end,
    }))
    local entity = world:spawn(Pet.new({ name = "Rex" }))
    equal(loaded(save()):get(entity, Pet), { name = "Rex", loads = 1 })
end)

formatTest("hooks replace the defaults, and nil omits the component", function(world, save)
    local texts, given = { ffi.new("char[2]", "a"), ffi.new("char[2]", "b") }, nil
    local Label
    Label = ecs.newFFIComponent(named({
        fields = { { "text", "const char *" } },
        serialize = function(label)
            return label.text ~= nil and { index = label.text == texts[1] and 1 or 2 } or nil
        end,
        deserialize = function(target, data)
            given = target
            return Label(texts[data.index])
        end,
    }))
    local second, blank = world:spawn(Label(texts[2])), world:spawn(Label(), Enemy)
    local copy = loaded(save())
    equal({ ffi.string(copy:get(second, Label).text), given }, { "b", copy })
    equal({ copy:has(blank, Label), copy:has(blank, Enemy) }, { false, true })
end)

formatTest("either hook may stand alone", function(world, save)
    local fields = { { "n", "int32_t" }, { "id", "uint64_t" }, { "text", "string" } }
    local function serialize(instance)
        return { n = instance.n + 1, id = instance.id, text = instance.text }
    end
    for _, factory in ipairs({ "newFFIComponent", "newComponent" }) do
        for _, hook in ipairs({ "serialize", "deserialize" }) do
            local Type
            local function deserialize(_, data)
                return Type.new(serialize(data))
            end
            Type = ecs[factory](named({
                fields = factory == "newComponent" and { "n", "id", "text" } or fields,
                [hook] = hook == "serialize" and serialize or deserialize,
            }))
            local entity = world:spawn(Type(1, 2ULL ^ 63 + 1, "kept"))
            local copy = loaded(save())
            local value = copy:get(entity, Type)
            equal({ value.n, value.id, value.text }, { 2, 2ULL ^ 63 + 1, "kept" })
            equal(copy:getStats().entities, world:getStats().entities)
        end
    end
end)

formatTest("a scalar's hooks see its bare value", function(world, save)
    local Word = ecs.newScalarComponent(named({
        kind = "string",
        serialize = function(word)
            return { value = word:reverse() }
        end,
        deserialize = function(_, data)
            return data.value .. "!"
        end,
    }))
    local entity = world:spawn(Word("pots"))
    equal(loaded(save()):get(entity, Word), "stop!")
end)

local payloads = {
    none = { "newRelationship" },
    table = { "newRelationship", { "weight" } },
    struct = { "newFFIRelationship", { { "weight", "float" } } },
}
for payload, definition in pairs(payloads) do
    for variant = 0, 7 do
        local sparse, exclusive, hooked = variant % 2 == 1, variant % 4 > 1, variant > 3
        local name = ("edges come back: %s payload, variant %d"):format(payload, variant)
        formatTest(name, function(world, save)
            local Link
            Link = ecs[definition[1]](named({
                fields = definition[2],
                sparse = sparse,
                exclusive = exclusive,
                reverseIndex = true,
                serialize = hooked and function(edge)
                    return { saved = definition[2] and edge.weight }
                end or nil,
                deserialize = hooked and function(_, data)
                    return Link(data.target, data.saved)
                end or nil,
            }))
            local near, far, source = world:spawn(), world:spawn(), world:spawn()
            world:set(source, Link(near, definition[2] and 1))
            world:set(source, Link(far, definition[2] and 2))
            local copy, edges = loaded(save()), {}
            copy:forEachRelationship(source, Link, function(edge)
                edges[edge.target] = definition[2] and edge.weight or edge.target
            end)
            equal(edges, { [near] = not exclusive and 1 or nil, [far] = 2 })
            equal(copy:relationshipSources(Link, far), { source })
            equal(copy:hash(), world:hash())
        end)
    end
end

formatTest("transient components are left out, and requirements return", function(world, save)
    local Cache = ecs.newComponent(named({ fields = { "run" }, transient = true }))
    local Cached = ecs.newTagComponent(named({ requires = { Cache } }))
    local plain, cached = world:spawn(Cache(print)), world:spawn(Cached, Cache(print))
    local copy = loaded(save())
    equal({ copy:isAlive(plain), copy:has(plain, Cache) }, { true, false })
    equal(copy:get(cached, Cache), {})
end)

formatTest("what C defined is saved alongside", function(world, save)
    local banner = fixtures.Banner({ align = "right", picture = "rock", corners = { 3, 4 } })
    banner.colour.g = 0.5
    local entity = world:spawn(banner, fixtures.Note("owned"), fixtures.Counter, native.Seal(-2))
    native.addHandler(world)
    local copy, seen = ecs.newWorld(), nil
    native.addHandler(copy)
    copy:observe(0, ecs.StartSnapshotLoad, function(event)
        event:onData("code", function(value)
            seen = value
        end)
    end)
    copy:loadSnapshot(save())
    banner = copy:get(entity, fixtures.Banner)
    equal({ banner.text, banner.align, banner.picture }, { "hello", "right", 2 })
    equal({ banner.colour.g, banner.corners[1] }, { 0.5, 4 })
    equal({ fixtures.secrets(copy, entity) }, { 42, 42 })
    equal({ copy:get(entity, fixtures.Note).text, copy:get(entity, native.Seal).code },
        { "owned", -2 })
    equal({ copy:get(entity + 1, native.Seal).code, seen }, { -256, "\0\255\255\255" })
end)

formatTest("a world that C made loads Lua's components", function(world, save)
    local entity, copy = world:spawn(Health(3)), fixtures.newWorld()
    copy:loadSnapshot(save())
    equal(copy:get(entity, Health).hp, 3)
    fixtures.destroyWorld(copy)
end)

formatTest("a value that cannot be saved names its component and path", function(world, save)
    local entity = world:spawn(Health({ onHit = print }))
    fails("cannot save 'Health': Health.hp.onHit is a function", save)
    world:set(entity, Health(1))
    equal(loaded(save()):get(entity, Health).hp, 1)
end)

formatTest("a hook that fails or returns the wrong thing changes nothing", function(world, save)
    local onSave, onLoad
    local Odd = ecs.newFFIRelationship(named({
        fields = { { "n", "float" } },
        serialize = function()
            return onSave()
        end,
        deserialize = function()
            return onLoad()
        end,
    }))
    local function returning(value)
        return function()
            return value
        end
    end
    world:spawn(Odd(world:spawn(Health)), Health, fixtures.Note("owned"))
    onSave = returning(5)
    fails("the result of serialize must be a plain table or nil", save)
    onSave = save
    fails("cannot save", save)
    onSave = returning({})
    local snapshot = save()
    for text, hook in pairs({
        ["no luck"] = function() error("no luck") end,
        ["the result of deserialize must be an instance"] = returning(nil),
        ["the value is a Position"] = returning(Position()),
        ["must return an edge to data.target"] = returning(Odd(9)),
    }) do
        onLoad = hook
        saving.refused(text, snapshot)
    end
end)

formatTest("loading lets go of the tables it replaces", function(world, save)
    local entity, seen = world:spawn(Health), setmetatable({}, { __mode = "k" })
    local snapshot = save()
    for _ = 1, 3 do
        seen[world:get(entity, Health)] = true
        world:loadSnapshot(snapshot)
    end
    world:commit()
    harness.collect()
    equal(next(seen), nil)
end)

harness.finish()
