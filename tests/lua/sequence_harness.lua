--- What the tests of sequences and timelines share.
local sequence = tecs.sequence

local support = {}

local updates = setmetatable({}, { __mode = "k" })
local programs = 0

--- A world with steps of 0.1 s, and a function that takes what the action "say" was given, each
--- word with the number of its update.
function support.newWorld(options)
    options = options or {}
    options.timestep, options.checked = 0.1, true
    local world = tecs.ecs.newWorld(options)
    sequence.install(world)
    local words = {}
    local function say(word)
        words[#words + 1] = word .. "@" .. updates[world]
    end
    sequence.registerAction(world, "say", function(_, context)
        say(context.args[1] or context.tweenOutcome)
    end)
    world:observe(0, sequence.Event, function(event)
        say(event.name)
    end)
    return world, function()
        local said = table.concat(words, " ")
        words = {}
        return said
    end
end

function support.run(world, count, dt)
    for _ = 1, count do
        updates[world] = (updates[world] or 0) + 1
        world:update(dt or 0.1)
    end
end

function support.newName()
    programs = programs + 1
    return "program" .. programs
end

function support.play(world, steps, options, clock)
    local program = sequence.define(support.newName(), steps, { clock = clock })
    return (sequence.play(world, program, options))
end

function support.state(world, handle)
    return sequence.status(world, handle).state
end

return support
