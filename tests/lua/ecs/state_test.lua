--- The state stack.
local common = require("common")
local t = require("harness")

local ecs = tecs.ecs
local equal, raises, worldTest = t.equal, t.raises, t.worldTest
local publish = common.publish

worldTest("a state has a tag that worlds share", function(world)
    local Play = world:createState("play")
    assert(Play.componentName == "playState" and ecs.newWorld():createState("play") == Play)
    equal({ world:peekState(), world:listStates() }, { nil, {} })
    raises("play", function() world:createState("play") end)
    raises("name", function() world:createState("") end)
    raises("menu", function() world:pushState("menu") end)
    raises("state", function() world:popState() end)
    raises("onBlur", function() world:createState("a", { onBlur = "hide" }) end)
    raises("onPause", function() world:createState("a", { onPause = "pause" }) end)
end)

t.test("a state's tag cannot take the name of a component", function()
    local world = ecs.newWorld()
    ecs.newComponent({ name = "GameState" })
    raises("'GameState'", function() world:createState("Game") end)
    raises("Game", function() world:pushState("Game") end)
end)

worldTest("spawns get the top state's tag", function(world)
    local Play, Menu = world:createState("play"), world:createState("menu")
    local function hot()
        local entity
        for _ = 1, 200 do
            entity = world:spawn(common.Position(1))
        end
        return entity
    end
    local before = hot()
    world:pushState("play")
    local tagged = { hot(), world:newBundle("b"):spawn(), (world:batchSpawn(1, {})) }
    local spared = { before, world:spawn(ecs.Stateless), world:spawn(Menu), world:spawnAt(900) }
    world:commit()
    for _, entity in ipairs(tagged) do
        assert(world:has(entity, Play))
    end
    for _, entity in ipairs(spared) do
        assert(not world:has(entity, Play))
    end
end)

worldTest("hooks and events come in order", function(world)
    local log, note = common.recorder()
    for _, name in ipairs({ "play", "menu" }) do
        world:createState(name, { onEnter = note("onEnter"), onExit = note("onExit"),
            onBlur = note("onBlur"), onFocus = { call = note("onFocus") } })
    end
    for _, name in ipairs({ "Enter", "Exit", "Blur", "Focus" }) do
        world:observe(0, ecs["State" .. name], function(event)
            log[#log + 1] = table.concat({ name, event.state, event.pushed or event.popped }, " ")
        end)
    end
    world:pushState("play")
    world:pushState("menu")
    equal({ world:peekState(), world:listStates() }, { "menu", { "play", "menu" } })
    world:popState()
    equal(log, { "onEnter", "Enter play", "onBlur", "Blur play menu", "onEnter", "Enter menu",
        "onExit", "Exit menu", "onFocus", "Focus play menu" })
end)

worldTest("actions stage, and cover staged entities too", function(world)
    local given
    world:createState("play", { onBlur = "pause", onFocus = "resume", onExit = "keep" })
    world:createState("menu", { onExit = function(...) given = ... end, transient = true })
    world:createState("map", { onExit = { apply = "disable" } })
    world:pushState("play")
    local player = world:spawn()
    world:pushState("menu")
    local button = publish(world)
    assert(world:has(player, ecs.Paused))
    world:popState()
    assert(world:isAlive(button) and given == world)
    world:popState()
    world:pushState("map")
    local marker = world:spawn()
    world:popState()
    world:commit()
    assert(not world:isAlive(button) and world:has(marker, ecs.Disabled))
    assert(world:isAlive(player) and not world:has(player, ecs.Paused))
end)

t.finish()
