-- Builds the level from its Tiled map. Other modules register a factory for each class of object.
local components, effects = require("components"), require("effects")
local scenery, view = require("scenery"), require("view")
local ecs, physics, tiled = tecs.ecs, tecs.physics, tecs.tiled

local level = {}
local map

--- Spawns everything afresh, in the state that is on top.
function level.spawn(world)
    world:spawn(ecs.EntityKey("progress"), components.Progress)
    scenery.spawn(world)
    local entity = tiled.spawn(world, map,
        { layer = view.LEVEL, collision = { layers = { "ground", "bounds" } } })
    world:set(entity, ecs.EntityKey("level"))
    world:set(view.spawn(world), tecs.gfx.ParticleEmitter(effects.motes))
end

--- How many objects of a class the map has.
function level.count(class)
    local count = 0
    for _, layer in ipairs(map.layers) do
        for _, object in ipairs(layer.objects or {}) do
            count = count + (object.class == class and 1 or 0)
        end
    end
    return count
end

--- Spawns a sensor that fills a map object's box.
function level.spawnSensor(world, object, ...)
    local entity = world:spawn(...)
    physics.attach(world, entity, { kind = "static", isSensor = true,
        halfWidth = object.width / 2, halfHeight = object.height / 2 })
    return entity
end

--- Calls `react(world, sensor, hero)` when the hero enters a sensor that has `Component`.
function level.onTouch(world, Component, react)
    world:observe(0, physics.SensorBegin, function(event)
        if world:has(event.sensor, Component) and world:has(event.visitor, components.Hero) then
            react(world, event.sensor, event.visitor)
        end
    end)
end

function level.install(world)
    physics.install(world, { subStepCount = 4 })
    tiled.install(world)
    map = assert(tiled.load("forest.tmx"))
end

return level
