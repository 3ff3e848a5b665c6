--- Events, in worlds and on message buses.
local common = require("common")
local t = require("harness")

local ecs = tecs.ecs
local equal, raises, worldTest = t.equal, t.raises, t.worldTest
local Position, publish = common.Position, common.publish

local built = 0
local Hit = ecs.newEvent({
    init = function(self, damage)
        self.damage, built = damage, built + 1
    end,
})
local Moved = ecs.newFFIEvent({}, { { "x", "float" }, { "who", "entity" } }, "Moved")

t.test("event types build instances, and register once", function()
    equal({ Hit(3).damage, Moved(1, 2).x, Moved(1, 2).who, Moved({ who = 4 }).who }, { 3, 1, 2, 4 })
    local Doubled = ecs.newFFIEvent({ init = function(self, n) self.n = 2 * n end },
        { { "n", "int32_t" } })
    equal({ Doubled(2).n, ecs.newEvent({})({ a = 1 }).a }, { 4, 1 })
    raises("already", function() ecs.newEvent(Hit) end)
    raises("eventId", function() ecs.newEvent({ eventId = 1 }) end)
    raises("typeId", function() ecs.newFFIEvent({}, { { "typeId", "float" } }) end)
end)

worldTest("observers of one address run in order", function(world)
    local log, note = common.recorder()
    local instance, seen = Hit(1), {}
    world:observe(0, Hit, note("first"), "id")
    world:observe(0, Hit, function(...) seen = { ... } end)
    world:observe(0, Hit, note("last"))
    world:observe(5, Hit, note("entity"))
    world:emit(0, instance)
    equal({ log, seen }, { { "first", "last" }, { instance, world } })
    world:emit(5, Hit, 2)
    equal({ #log, log[3] }, { 3, "entity" })
    raises("id", function() world:observe(0, Hit, print, "id") end)
    world:observe(0, Moved, function(event) seen = event.who end)
    world:emit(0, Moved, 1, 77)
    equal(seen, 77)
end)

worldTest("an emit that nobody observes builds nothing, and errors propagate", function(world)
    local before = built
    world:emit(0, Hit, 1)
    equal(built, before)
    world:observe(0, Hit, function() error("ouch") end)
    t.fails("ouch", function() world:emit(0, Hit) end)
    raises("event", function() world:emit(0, {}) end)
end)

worldTest("observers are removed by function, id or address", function(world)
    local log, note = common.recorder()
    local twice = note("twice")
    world:observe(0, Hit, twice)
    world:observe(0, Hit, twice, "again")
    world:observe(1, Hit, twice)
    world:observe(0, Hit, note("named"), "id")
    world:stopObserving(0, Hit, print)
    world:stopObserving(0, Hit, twice)
    world:emit(0, Hit)
    world:stopObserving(0, Hit, "id")
    equal(log, { "named" })
    assert(world:hasObservers(1, Hit) and not world:hasObservers(0, Hit))
    world:clearObservers(1)
    assert(not world:hasObservers(1, Hit))
end)

worldTest("emits nest, and changes wait for the next one", function(world)
    local log, note = common.recorder()
    local doomed = note("doomed")
    world:observe(0, Hit, function(event)
        world:stopObserving(0, Hit, doomed)
        world:observe(0, Hit, note("late"))
        world:emit(1, event)
    end)
    world:observe(1, Hit, note("nested"))
    world:observe(0, Hit, doomed)
    world:observe(0, Hit, function(event) log[#log + 1] = event.damage end)
    world:emit(0, Hit(4))
    equal(log, { "nested", "doomed", 4 })
    world:observe(2, Hit, function(event) world:emit(2, event) end)
    t.fails("nested over", function() world:emit(2, Hit) end)
end)

t.test("a message bus routes without a world", function()
    local bus, log, note = ecs.newMessageBus(), common.recorder()
    bus:observeOnce(0, Hit, function(...) log[#log + 1] = select("#", ...) end)
    bus:emit(0, Hit(1))
    bus:emit(0, Hit, 1)
    equal(log, { 1 })
    local function observed()
        return { bus:hasObservers(0, Hit), bus:hasObservers(1, Hit), bus:hasObservers(2, Hit) }
    end
    for address = 0, 2 do
        bus:observe(address, Hit, note(address))
    end
    bus:clearAddress(1)
    equal(observed(), { true, false, true })
    bus:clearEntityObservers()
    equal(observed(), { true, false, false })
    bus:reset()
    equal(observed(), { false, false, false })
end)

worldTest("single spawns are announced while staged", function(world)
    local seen = {}
    for _ = 1, 200 do
        world:spawn(Position(1))
    end
    world:observe(0, ecs.OnSpawn, function(event)
        assert(not world:isAlive(event.entity) and event.eventId == ecs.OnSpawn.eventId)
        seen[#seen + 1] = world:get(event.entity, Position).x
        world:set(event.entity, Position(9))
    end)
    local entity = world:spawn(Position(1))
    world:spawnAt(500, Position(2))
    world:newBundle("b", { required = { Position } }):spawn(Position(3))
    world:batchSpawn(2, { Position })
    world:commit()
    equal({ seen, world:get(entity, Position).x }, { { 1, 2, 3 }, 9 })
end)

worldTest("a despawn goes to the entity and then the world", function(world)
    local entity, log = publish(world, Position(4)), {}
    for _, address in ipairs({ 0, entity }) do
        world:observe(address, ecs.OnDespawn, function(event)
            log[#log + 1] = { address, world:get(event.entity, Position).x }
        end)
    end
    world:batchDespawn(world:newQuery())
    world:despawn(entity)
    equal(log, { { entity, 4 }, { 0, 4 } })
    assert(not world:hasObservers(entity, ecs.OnDespawn))
end)

worldTest("an archetype is announced before its first row", function(world)
    local seen
    world:observe(0, ecs.ArchetypeCreated, function(event)
        seen = { event.archetype, event.archetype.entities[0] }
    end)
    local archetype = common.archetypeOf(world, publish(world, Position))
    equal(seen, { archetype, 0 })
    raises("only the engine", function() world:emit(0, ecs.ArchetypeCreated) end)
end)

t.finish()
