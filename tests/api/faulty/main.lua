--- Each line that ends in `--!` has one fault, which the language server must report by that name.
local ecs, gfx, simple = tecs.ecs, tecs.gfx, require("tuaecs")

local Health = ecs.newFFIComponent({ name = "Health", fields = { { "points", "int32_t" } } })
local Bag = ecs.newComponent({ name = "Bag", fields = { "items" } })
local Score = ecs.newScalarComponent({ name = "Score", kind = "number" })
local Speed = simple.component("Speed", { x = "number" })

function Health.isLow(health)
    return health.points < 10
end

local world = ecs.newWorld()
local hero = world:spawn(tecs.Transform2D(1, 2), Health(100), Bag({}), gfx.Tint({ a = 0.5 }))

print(world:get(hero, tecs.Transform2D).rotation, world:get(hero, Health):isLow())
print(world:get(hero, ecs.Name):upper(), world:get(hero, Bag).items, world:get(hero, Score) + 1)
print(world:get(hero, tecs.Transform2D).rotaton) --! undefined-field
print(world:get(hero, Health).point) --! undefined-field
print(world:get(hero, Bag).item) --! undefined-field
world:getMut(hero, gfx.Tint).alpha = 1 --! inject-field
world:getMut(hero, gfx.Tint).a = "opaque" --! assign-type-mismatch

for archetype in world:newQuery({ include = { Health, Score } }):iter() do
    print(archetype:get(Health)[1].points, archetype:get(Score)[1] + 1)
    print(archetype:get(Health)[1].pionts) --! undefined-field
end

world:observe(0, tecs.physics.ContactBegin, function(contact)
    print(contact.entityA)
    print(contact.entityC) --! undefined-field
end)
world:observe(0, tecs.platform.events.on.keyDown, function(event)
    print(event.scancod) --! undefined-field
end)

world:update("soon") --! param-type-mismatch
world:despawn() --! missing-parameter
print(gfx.Tint({ r = "red" })) --! assign-type-mismatch
print(gfx.Blend({ mode = "addition" })) --! assign-type-mismatch
print(ecs.newWorld({ timestep = "short" })) --! assign-type-mismatch
print(gfx.Tnit) --! undefined-field
print(ecs.phases.Updat) --! undefined-field
print(require("tecs.gfx.layers").nothing) --! undefined-field

local plain = simple.world()
print(plain:get(plain:create(), Speed).x)
print(plain:get(plain:create(), Speed).y) --! undefined-field
