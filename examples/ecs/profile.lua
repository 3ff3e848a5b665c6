--- Profiling: where an update's time goes, and which loop LuaJIT could not compile.
local zone = require("jit.zone")

local ecs, profile = tecs.ecs, tecs.utils.profile

local Heat = ecs.newScalarComponent({ name = "Heat", kind = "number" })
local world = ecs.newWorld()
world:batchSpawn(20000, { Heat(100) })
local hot = world:newQuery({ include = { Heat } })

world:addSystem({
    name = "cool",
    phase = ecs.phases.Update,
    run = function(dt)
        zone("rows")
        for archetype, count in hot:iter() do
            local heat = archetype:getMut(Heat)
            for row = 1, count do
                -- The mistake to find: making a closure keeps this loop in the interpreter.
                local function cooled()
                    return heat[row] * math.exp(-dt)
                end
                heat[row] = cooled()
            end
        end
        zone()
    end,
})

local sampler, tracer = profile.sample({ intervalMs = 2, stackDepth = 2 }), profile.trace()
for _ = 1, 60 do
    world:update(1 / 60)
end
print(sampler:stop())
print(tracer:stop())
