--- The components and systems that every world has.
local common = require("common")
local t = require("harness")

local ecs = tecs.ecs
local equal, raises, worldTest = t.equal, t.raises, t.worldTest
local Transform2D, Relative, ChildOf = tecs.Transform2D, ecs.RelativeTransform2D, ecs.ChildOf
local EntityKey, TTL, publish, near = ecs.EntityKey, ecs.TTL, common.publish, t.near

worldTest("a name is a bare string that need not be unique", function(world)
    local entity, twin = world:spawn(ecs.Name("Ada")), world:spawn(ecs.Name("Ada"))
    world:set(entity, ecs.Name, "Grace")
    equal({ world:get(entity, ecs.Name), world:get(twin, ecs.Name) }, { "Grace", "Ada" })
    for _, tag in ipairs({ ecs.Disabled, ecs.Paused, ecs.Stateless, ecs.Transient }) do
        world:set(entity, tag)
        assert(world:get(entity, tag) == tag)
        world:remove(entity, tag)
        assert(not world:has(entity, tag))
    end
end)

worldTest("a key has one holder, from the call that claims it", function(world)
    equal(EntityKey.componentName, "Key")
    local player = world:spawn(EntityKey("player"), ecs.Name("Player ship"))
    assert(world:byKey("player") == player and world:requireKey("player") == player)
    raises("player", function() world:spawn(EntityKey("player")) end)
    raises("empty", function() world:spawn(EntityKey("")) end)
    world:commit()
    world:set(player, EntityKey, "hero")
    equal(world:byKey("player"), nil)
    raises("player", function() world:requireKey("player") end)
    world:despawn(player)
    equal(world:spawn(EntityKey("hero")), world:byKey("hero"))
end)

worldTest("a transform has defaults, and refuses a low layer or NaN by any route", function(world)
    local at = world:getMut(world:spawn(Transform2D(10, 11, 1, 2)), Transform2D)
    equal({ at.x, at.y, at.z, at.layer, at.rotation, at.scaleX, at.scaleY },
        { 10, 11, 1, 2, 0, 1, 1 })
    at.rotation = math.pi / 4
    near(at.rotation, math.pi / 4)
    equal(Transform2D().layer, 1)
    raises("layer", function() Transform2D(0, 0, 0, 0) end)
    raises("layer", function() Transform2D({ layer = -1 }) end)
    raises("y", function() Transform2D(0, 0 / 0) end)
    raises("x", function() Transform2D(1e39) end)
    local changed = Transform2D()
    changed.layer = 0
    raises("layer", function() world:spawn(changed) end)
    raises("layer", function() world:set(1, changed) end)
end)

worldTest("a child's transform follows its parent's", function(world)
    local parent = world:spawn(Transform2D(100, 100, 1, 3, math.pi / 2, 2, 2))
    local child = world:spawn(ChildOf(parent), Relative(50, 30, 1))
    equal({ Relative().scaleY, Relative().originX }, { 1, 0 })
    world:update(0)
    local at = world:get(child, Transform2D)
    near(at.x, 40)
    near(at.y, 200)
    equal({ at.z, at.layer, at.scaleX }, { 2, 3, 2 })

    local dirty
    world:addSystem({ phase = ecs.phases.Render, run = function()
        dirty = common.archetypeOf(world, child):isComponentDirty(Transform2D)
    end })
    world:update(0)
    equal(dirty, false)
    world:get(parent, Transform2D).x = 0
    world:markComponentDirty(parent, Transform2D)
    world:update(0)
    near(world:get(child, Transform2D).x, -60)
    world:despawn(parent)
    world:commit()
    assert(not world:isAlive(child))
end)

t.test("a lifetime runs down on the fixed clock", function()
    local world = ecs.newWorld({ timestep = 0.25 })
    local entity, paused = world:spawn(TTL(0.5)), publish(world, TTL(0.5), ecs.Paused)
    world:update(0.25)
    equal(world:get(entity, TTL):percentComplete(), 0.5)
    world:update(0.25)
    assert(not world:isAlive(entity) and world:isAlive(paused))
    raises("called with ':'", function() TTL(1).percentComplete() end)
    equal({ TTL(1, 4):percentComplete(), TTL({ remaining = 2 }).startingTime }, { 0.75, 2 })
    raises("remaining", function() TTL(0) end)
    raises("remaining", function() TTL(2, 1) end)
    raises("remaining", function() world:spawn(TTL) end)
    local changed = TTL(1)
    changed.remaining = -1
    raises("remaining", function() world:spawn(changed) end)
end)

worldTest("every world starts with three systems", function(world)
    local names = {}
    for index, system in ipairs(world:listSystems()) do
        names[index] = system.phase .. ":" .. system.name
    end
    equal(names, { "FixedUpdate:ttl", "PostUpdate:RelativeTransform2D",
        "Last:RelativeTransformDirtySampler" })
end)

t.finish()
