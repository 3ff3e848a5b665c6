--- States, predicates, bundles and events: a menu freezes the sparks that a level keeps making.
local ecs = tecs.ecs
local runif = ecs.runif

local Spark = ecs.newTagComponent({ name = "Spark" })

local world = ecs.newWorld()
world:createState("level", { onBlur = "pause", onFocus = "resume" })
world:createState("menu")
world:observe(0, ecs.StateEnter, function(event)
    print(("entered '%s'"):format(event.state))
end)

local random = world:randomStream("game.sparks")
local sparks = world:newBundle("Spark", {
    with = {
        [Spark] = true,
        [ecs.TTL] = function()
            return ecs.TTL(random:range(0.5, 1.5))
        end,
    },
})
world:addSystem({
    phase = ecs.phases.Update,
    runIf = runif.both(runif.inState("level"), runif.every(0.1)),
    run = function()
        sparks:spawn()
    end,
})

local function play(seconds)
    for _ = 1, 60 * seconds do
        world:update(1 / 60)
    end
    print(("%d sparks in '%s'"):format(world:getStats().entities, world:peekState()))
end

world:pushState("level")
play(2)
world:pushState("menu")
play(5)
world:popState()
play(2)
