local buffer = require("string.buffer")
local common = require("common")
local harness = require("harness")
local saving = require("saving")

local ecs = tecs.ecs
local equal, fails, raises = harness.equal, harness.fails, harness.raises
local worldTest = harness.worldTest
local formatTest, loaded, refused = saving.formatTest, saving.loaded, saving.refused
local Position, Health, Enemy = common.Position, common.Health, common.Enemy

local function alive(world, ...)
    local list = {}
    for index, entity in ipairs({ ... }) do
        list[index] = world:isAlive(entity)
    end
    return list
end

worldTest("a save commits, and fills a buffer and a file", function(world)
    local entity, out, path = world:spawn(Health(3)), buffer.new():put("stale"), os.tmpname()
    local result = world:saveSnapshot({ buffer = out, path = path })
    local bytes = saving.readFile(path)
    os.remove(path)
    equal({ result.format, world:isAlive(entity) }, { "binary", true })
    assert(rawequal(result.buffer, out))
    for _, source in ipairs({ result, out, bytes, world:saveSnapshot({ format = "table" }) }) do
        equal(loaded(source):get(entity, Health).hp, 3)
    end
    equal(out:tostring(), bytes)
    raises(path .. "/missing/save", function()
        world:saveSnapshot({ buffer = out, path = path .. "/missing/save" })
    end)
    equal(out:tostring(), bytes)
end)

worldTest("bad options raise", function(world)
    for text, options in pairs({
        ['format must be "binary" or "table"'] = { format = "json" },
        ["buffer and path are for"] = { format = "table", path = "save" },
        ["are for the binary format"] = { format = "table", buffer = buffer.new() },
        ["buffer must be a string.buffer"] = { buffer = io.stdout },
        ["unknown option 'layer'"] = { layer = 1 },
        ["each layer must be a whole number from 0 to 31"] = { layers = { 32 } },
        ["filterQuery: include[1] must be a component"] = { filterQuery = { include = { 1 } } },
        ["the options that newQuery takes"] = { filterQuery = ecs.newWorld():newQuery() },
        ["each key of customData must be a string"] = { customData = { 1 } },
        ["'tecs.random' is reserved"] = { customData = { ["tecs.random"] = 1 } },
        ["'__tecs.a' is reserved"] = { format = "table", customData = { ["__tecs.a"] = 1 } },
        ['data["menu"].open is a function'] = { customData = { menu = { open = print } } },
    }) do
        raises(text, function()
            world:saveSnapshot(options)
        end)
    end
    raises("the source must be bytes, a buffer", function()
        world:loadSnapshot(5)
    end)
end)

formatTest("filters choose entities, and the others' ids stay dead", function(world, save)
    local low = world:spawn(tecs.Transform2D({ layer = 2 }), Enemy)
    local high, flat = world:spawn(tecs.Transform2D({ layer = 31 })), world:spawn(Enemy)
    local off, paused = world:spawn(Enemy, ecs.Disabled), world:spawn(Enemy, ecs.Paused)
    equal(alive(loaded(save()), off, paused), { true, true })
    equal(alive(loaded(save({ layers = { 31 } })), low, high, flat), { false, true, true })
    local copy = loaded(save({ filterQuery = { include = { Enemy }, type = "logic" } }))
    copy:batchSpawn(10, { Enemy })
    copy:commit()
    equal(alive(copy, low, high, flat, off, paused), { true, false, true, false, false })
end)

formatTest("the clock, phases and states come back, without hooks", function(world, save)
    local copy, log, record = ecs.newWorld(), common.recorder()
    for _, each in ipairs({ world, copy }) do
        each:createState("play", { onEnter = each == copy and record("entered") or nil })
        each:createState("menu", { transient = true })
    end
    world:pushState("play")
    local hero = world:spawn(Enemy)
    world:pushState("menu")
    local button, spark = world:spawn(Enemy), world:spawn(ecs.Transient, ecs.Stateless)
    local ember = world:spawn(ecs.ChildOf(spark), ecs.Stateless)
    world:disablePhase(ecs.phases.Render)
    copy:disablePhase(ecs.phases.Update)
    world:update(0.04)
    refused("play", save())
    copy:loadSnapshot(save())
    equal({ copy:listStates(), log }, { { "play" }, {} })
    equal(alive(copy, hero, button, spark, ember), { true, false, false, false })
    equal({ copy:getFixedTiming() }, { world:getFixedTiming() })
    equal(copy:fixedStepCount(), 2)
    equal({ copy:isPhaseEnabled(ecs.phases.Render), copy:isPhaseEnabled(ecs.phases.Update) },
        { false, true })
    copy:popState()
    copy:commit()
    equal(copy:isAlive(hero), false)
end)

formatTest("random streams are restored in place", function(world, save)
    local copy = ecs.newWorld()
    local loot, unsaved = copy:randomStream("loot"), copy:randomStream("unsaved")
    unsaved:next()
    local before = unsaved:state()
    copy:loadSnapshot(save())
    equal(unsaved:state(), before)

    world:seedRandom(0xFFFFFFF0)
    world:randomStream("loot"):next()
    world:randomStream("new"):next()
    copy:loadSnapshot(save())
    equal(loot:next(), world:randomStream("loot"):next())
    equal(unsaved:next(), world:randomStream("unsaved"):next())
    equal(copy:randomStream("new"):next(), world:randomStream("new"):next())
end)

formatTest("a load runs its steps in order", function(world, save)
    local entity, log, record = world:spawn(Health(4)), common.recorder()
    local copy, late, finished = ecs.newWorld(), nil, nil
    world:observe(0, ecs.OnSnapshotSave, function(event)
        event:addData("added", { big = 5LL })
    end)
    for _, each in ipairs({ world, copy }) do
        each:addSnapshotHandler({
            name = "handled",
            save = function() return false end,
            validate = record("validate"),
            load = function(target, value)
                log[#log + 1] = { target == copy, value }
            end,
        })
    end
    copy:addSnapshotHandler({
        name = "unsaved",
        load = record("never"),
        finish = function(_, prelude)
            log[#log + 1], late = "finish " .. prelude.entityCount, copy:spawn()
        end,
    })
    common.publish(copy, Health)
    copy:newQuery({
        include = { Health },
        onEntitiesRemoved = record("removed"),
        onEntitiesAdded = function(archetype, first)
            log[#log + 1] = archetype:get(Health)[first].hp
        end,
    })
    copy:observe(0, ecs.StartSnapshotLoad, function(event)
        log[#log + 1] = "start"
        for _, key in ipairs({ "added", "missing", "custom", "added" }) do
            event:onData(key, function(value)
                log[#log + 1] = value
            end)
        end
    end)
    copy:observe(0, ecs.FinishSnapshotLoad, function(event)
        log[#log + 1], finished = "finished", event.prelude
    end)
    local prelude = copy:loadSnapshot(save({ customData = { custom = "c", unclaimed = 1 } }))
    equal(log, { 10, "validate", "removed", 4, "start", "c", { big = 5LL }, { big = 5LL },
        { true, false }, "finished", "finish 1" })
    equal(prelude, { version = 1, nextEntityId = 2, entityCount = 1, archetypeCount = 1,
        componentTable = { { name = "Health" } } })
    equal({ finished, alive(copy, entity, late) }, { prelude, { true, true } })
    assert(late ~= entity)
end)

formatTest("validate refuses a load before the world changes", function(world, save)
    for text, validate in pairs({
        ["too old"] = function(value) return value > 1, "too old" end,
        ["'level' was refused"] = function() return false end,
        ["no luck"] = function() error("no luck") end,
    }) do
        local copy = ecs.newWorld()
        copy:addSnapshotHandler({ name = "level", validate = validate })
        refused(text, save({ customData = { level = 1 } }), copy)
    end
end)

worldTest("handlers need names of their own, and plain values", function(world)
    world:addSnapshotHandler({ name = "taken", save = function() return { print } end })
    for text, name in pairs({
        ["must not be empty"] = "",
        ["already exists"] = "taken",
        ["is reserved"] = "__tecs.mine",
        ["name must be a string"] = false,
    }) do
        raises(text, function()
            world:addSnapshotHandler({ name = name or nil })
        end)
    end
    raises('data["taken"][1] is a function', function()
        world:saveSnapshot()
    end)
end)

formatTest("an observer excludes entities, and its event then ends", function(world, save)
    local enemy, friend, kept = world:spawn(Enemy, Position), world:spawn(Position), {}
    local function useKept()
        for _, event in ipairs(kept) do
            if event.eventId == ecs.OnSnapshotSave.eventId then
                raises("while OnSnapshotSave is emitted", function() event:addData("late", 1) end)
                raises("while OnSnapshotSave is emitted", function() event:exclude(Position) end)
            else
                raises("while StartSnapshotLoad is emitted", function() event:onData("a", type) end)
            end
        end
    end
    world:observe(0, ecs.OnSnapshotSave, function(event)
        useKept()
        event:exclude(Enemy)
        raises("is reserved", function() event:addData("tecs.random", 1) end)
        raises("called with ':'", function() event.addData("key", 1) end)
        kept[#kept + 1] = event
    end)
    world:observe(0, ecs.StartSnapshotLoad, function(event)
        useKept()
        raises("is reserved", function() event:onData("__tecs.states", print) end)
        kept[#kept + 1] = event
    end)
    for _ = 1, 2 do
        world:loadSnapshot(save())
        useKept()
    end
    equal({ #kept, alive(world, enemy, friend) }, { 4, { false, true } })
    raises("only the engine can emit", function()
        world:emit(0, kept[1])
    end)
end)

formatTest("a system may save and load, but a barrier's callback may not", function(world, save)
    local entity = world:spawn(Health(1))
    local snapshot, attempts = save(), 0
    world:newQuery({
        include = { Enemy },
        onEntitiesAdded = function()
            fails("cannot save", save)
            fails("cannot load", function() world:loadSnapshot(snapshot) end)
            attempts = attempts + 1
        end,
    })
    world:addSystem({
        phase = ecs.phases.Update,
        run = function()
            world:set(entity, Health(2))
            world:set(entity, Enemy)
            save()
            world:loadSnapshot(snapshot)
        end,
    })
    world:update(0)
    equal({ attempts, world:get(entity, Health).hp }, { 1, 1 })
end)

formatTest("a world with too few slots refuses the load", function(world, save)
    world:batchSpawn(10, { Health })
    refused("maxEntities is 5", save(), ecs.newWorld({ maxEntities = 5 }))
end)

worldTest("every cut and every changed byte is refused", function(world)
    world:spawn(Health(3), Position)
    local bytes = world:saveSnapshot().buffer:tostring()
    for position = 1, #bytes do
        local head = bytes:sub(1, position - 1)
        local changed = string.char((bytes:byte(position) + 1) % 256)
        refused("snapshot", head, world)
        refused("snapshot", head .. changed .. bytes:sub(position + 1), world)
    end
end)

worldTest("the same calls after a load give the same ids, order and hash", function(world)
    local function play(target, turns)
        local random, query = target:randomStream("play"), target:newQuery({ include = { Health } })
        local spawned = {}
        for turn = 1, turns do
            local other = turn % 3 == 0 and Enemy or Position
            spawned[turn] = target:spawn(Health({ turn = turn }), other)
            target:update(0.01)
            local entities = common.visited(query:iter())
            if random:next() < 0.6 then
                target:despawn(entities[random:integer(#entities)])
            end
        end
        return { spawned, target:hash(), common.visited(query:iter()) }
    end
    play(world, 60)
    local copy = loaded(world:saveSnapshot())
    equal(play(copy, 60), play(world, 60))
end)

worldTest("the hash follows values, and not addresses or key order", function(world)
    local other = ecs.newWorld()
    local entity = world:spawn(Health({ a = 1, b = 2 }))
    other:spawn(Health({ b = 2, a = 1 }))
    assert(world:hash():match("^" .. ("%x"):rep(16) .. "$"))
    equal(world:hash(), other:hash())
    world:get(entity, Health).hp.b = 3
    assert(world:hash() ~= other:hash())
end)

harness.finish()
