--- Table components, relationships and events: a hero picks things up, and they go when she does.
local ecs = tecs.ecs

local Journal = ecs.newComponent({
    name = "Journal",
    fields = { "entries" },
    init = function(journal)
        journal.entries = {}
    end,
})
local Hero = ecs.newTagComponent({ name = "Hero", requires = { Journal } })
local Weight = ecs.newScalarComponent({ name = "Weight", kind = "number" })
local CarriedBy = ecs.newRelationship({
    name = "CarriedBy",
    exclusive = true,
    sparse = true,
    reverseIndex = true,
    cascadeDelete = true,
})
local Found = ecs.newFFIEvent({}, { { "item", "entity" } })

local world = ecs.newWorld()
local hero = world:spawn(Hero, ecs.Name("Mira"))

world:observe(hero, Found, function(found)
    world:set(found.item, CarriedBy(hero))
    table.insert(world:get(hero, Journal).entries, world:get(found.item, ecs.Name))
end)
world:emit(hero, Found, world:spawn(ecs.Name("a lantern"), Weight(1.5)))
world:emit(hero, Found, world:spawn(ecs.Name("a rope"), Weight(3)))
world:commit()

local burden = 0
world:targets(hero, CarriedBy, function(item)
    burden = burden + world:get(item, Weight)
end)
print(("found %s: %g kg"):format(table.concat(world:get(hero, Journal).entries, " and "), burden))

world:despawn(hero)
world:commit()
print(("%d entities are left"):format(world:getStats().entities))
