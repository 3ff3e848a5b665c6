--- Relationships, in every storage.
local common = require("common")
local t = require("harness")

local ecs = tecs.ecs
local equal, raises, worldTest = t.equal, t.raises, t.worldTest
local ChildOf, named, publish = ecs.ChildOf, t.named, common.publish

local function forEachSort(options, body)
    local payloads = {
        [ecs.newRelationship] = { "weight" },
        [ecs.newFFIRelationship] = { { "weight", "float" } },
    }
    for factory, fields in pairs(payloads) do
        for _, sparse in ipairs({ false, true }) do
            body(factory(named({
                fields = fields, defaults = { 1 }, sparse = sparse, exclusive = options.exclusive,
            })))
        end
    end
end

local function edgesOf(world, entity, relationship)
    local list = {}
    world:forEachRelationship(entity, relationship, function(edge)
        list[#list + 1] = { edge.target, edge.weight }
    end)
    return list
end

t.test("bad relationships are refused", function()
    raises("ascade", function() ecs.newRelationship(named({ cascadeDelete = true })) end)
    raises("target", function() ecs.newRelationship(named({ fields = { "target" } })) end)
    raises("target", function()
        ecs.newFFIRelationship(named({ fields = { { "target", "entity" } } }))
    end)
end)

worldTest("edges are added, replaced and removed by target", function(world)
    local low, high = publish(world), publish(world)
    forEachSort({}, function(Likes)
        local entity = publish(world, Likes(high, 5), Likes.new({ target = low }))
        equal(edgesOf(world, entity, Likes), { { low, 1 }, { high, 5 } })
        world:set(entity, Likes(high, 6))
        world:commit()
        equal(world:get(entity, Likes(high)).weight, 6)
        equal({ world:get(entity, Likes).target, world:getFirstRelationship(entity, Likes).target },
            { low, low })
        local archetype, row = common.archetypeOf(world, entity)
        local weights = {}
        archetype:forEachRelationship(Likes, row, function(edge)
            weights[#weights + 1] = edge.weight
        end)
        equal({ weights, archetype:getFirstRelationship(Likes, row).target }, { { 1, 6 }, low })
        equal(archetype:get(Likes)[row].target, low)
        raises("assigned", function() archetype:getMut(Likes)[row] = Likes(high) end)
        raises("read-only", function() world:get(entity, Likes).target = high end)
        raises("needs a target", function() world:set(entity, Likes) end)
        raises("target", function() Likes(nil) end)

        world:remove(entity, Likes(low))
        world:commit()
        assert(world:has(entity, Likes(high)) and not world:has(entity, Likes(low)))
        world:batchRemove(world:newQuery({ include = { Likes } }), Likes(high))
        world:commit()
        assert(not world:has(entity, Likes))
    end)
end)

worldTest("an exclusive edge displaces the old one", function(world)
    local old, new = publish(world), publish(world)
    forEachSort({ exclusive = true }, function(Owns)
        local entity = publish(world, Owns(old))
        world:batchSet(world:newQuery({ include = { Owns } }), Owns(new, 3))
        world:commit()
        equal(edgesOf(world, entity, Owns), { { new, 3 } })
    end)
end)

worldTest("a dense target is a term and a column, and a sparse one is neither", function(world)
    local Likes = ecs.newFFIRelationship(named({ fields = { { "weight", "float" } } }))
    local first, second = publish(world), publish(world)
    local fan = publish(world, Likes(first), Likes(second, 2))
    publish(world, Likes(first))
    local query = world:newQuery({ include = { Likes:targeting(second) } })
    equal(common.visited(query:iter()), { fan })
    local archetype = common.archetypeOf(world, fan)
    equal(archetype.componentList, { Likes:targeting(first), Likes:targeting(second) })
    archetype:getMut(Likes:targeting(second))[1].weight = 9
    equal(world:get(fan, Likes(second)).weight, 9)

    local child, cousin = world:spawn(ChildOf(first)), publish(world, ChildOf(fan))
    assert(common.archetypeOf(world, child) == common.archetypeOf(world, cousin))
    raises("sparse", function() ChildOf:targeting(first) end)
end)

worldTest("an index finds sources and descendants", function(world)
    local root = world:spawn()
    local left, right = world:spawn(ChildOf(root)), world:spawn(ChildOf(root))
    local leaf, seen = world:spawn(ChildOf(left)), {}
    world:targets(root, ChildOf, function(source, context) seen[source] = context end, "given")
    equal(seen, { [left] = "given", [right] = "given" })
    world:commit()
    equal(world:relationshipSources(ChildOf, root), { left, right })
    seen = {}
    for depth, entity in world:traverse(root, ChildOf) do
        seen[#seen + 1] = { depth, entity }
    end
    equal(seen, { { 0, left }, { 1, leaf }, { 0, right } })
    local Plain = ecs.newRelationship(named({}))
    raises("ndex", function() world:targets(root, Plain, print) end)
    raises("ndex", function() world:relationshipSources(Plain, root) end)
    raises("ndex", function() world:traverse(root, Plain) end)
    raises("relationship", function() world:traverse(root, common.Position) end)
end)

worldTest("walking up stops when told, and raises past its depth or on a cycle", function(world)
    local Next = ecs.newRelationship(named({ exclusive = true }))
    local top = world:spawn()
    local middle = world:spawn(Next(top))
    local bottom, seen = publish(world, Next(middle)), {}
    local function visit(ancestor, depth, last)
        seen[#seen + 1] = { ancestor, depth }
        if ancestor == last then
            return false
        end
    end
    world:walkUp(bottom, Next, visit)
    world:walkUp(bottom, Next, visit, middle)
    equal(seen, { { middle, 1 }, { top, 2 }, { middle, 1 } })
    raises("1", function() world:walkUp(bottom, Next, visit, nil, 1) end)
    raises("inside", function() world:walkUp(bottom, Next, function() error("inside") end) end)
    world:set(top, Next(bottom))
    world:commit()
    raises("cycle", function() world:walkUp(bottom, Next, visit) end)
end)

worldTest("a cascade takes descendants first, and spares a child that moved", function(world)
    local root, other = world:spawn(), world:spawn()
    local child, moved = world:spawn(ChildOf(root)), world:spawn(ChildOf(root))
    local grandchild, order = publish(world, ChildOf(child)), {}
    world:observe(0, ecs.OnDespawn, function(event) order[#order + 1] = event.entity end)
    world:set(moved, ChildOf(other))
    world:despawn(root)
    world:commit()
    equal({ order, world:isAlive(moved) }, { { grandchild, child, root }, true })
end)

worldTest("only dense indexed edges go with a dead target", function(world)
    local Indexed = ecs.newRelationship(named({ reverseIndex = true }))
    local Plain = ecs.newRelationship(named({}))
    local target = publish(world)
    local source = publish(world, Indexed(target), Plain(target))
    world:despawn(target)
    world:commit()
    equal({ world:has(source, Indexed), world:get(source, Plain).target }, { false, target })
end)

t.finish()
