-- The states: "title" or "play" at the bottom of the stack, and "pause" or "ending" over "play".
-- What a state spawns belongs to it, and goes when it is popped.
local components, hud, level = require("components"), require("hud"), require("level")
local menu, saves, sounds = require("menu"), require("saves"), require("sounds")
local ecs, sequence = tecs.ecs, tecs.sequence

local log = tecs.log.get("lantern")

local screens = {}

local sunrise = sequence.timeline("sunrise", {
    sequence.tweenTo(3.5, "sineInOut", sequence.target.field(components.Progress, "dawn"), 1),
    sequence.tweenEmit("sun is up"),
})

--- Gives a menu action that replaces the whole stack with one state.
local function switchTo(state)
    return function(world)
        while world:peekState() do
            world:popState()
        end
        world:pushState(state)
    end
end

local function resume(world)
    world:popState()
end

local function save(world)
    local isSaved, problem = saves.save(world)
    if isSaved then
        log:info("saved")
        menu.setCaption(world, "Saved.")
        world:getMut(world:requireKey("Load"), tecs.ui.Interaction).enabled = true
    else
        log:warn("%s", problem)
        menu.setCaption(world, "The game could not be saved.")
    end
end

local function load(world)
    local isLoaded, problem = saves.load(world)
    if isLoaded then
        log:info("loaded")
        hud.say(world, "Welcome back.")
    else
        log:warn("%s", problem)
        menu.setCaption(world, "The saved game could not be read.")
    end
end

local function enterTitle(world, app)
    level.spawn(world)
    menu.spawn(world, {
        heading = "Lantern", size = 112, shade = 0,
        caption = "Light three beacons and bring back the dawn",
        items = {
            { "New game", switchTo("play") },
            { "Continue", load, isEnabled = saves.exists() },
            { "Quit", function() app:requestQuit() end },
        },
    })
end

local function enterPlay(world)
    level.spawn(world)
    hud.spawn(world)
end

--- This is not `onBlur = "pause"` on "play", because the fires burn on under the ending.
local function enterPause(world, inPlay)
    world:batchSet(inPlay, ecs.Paused)
    menu.spawn(world, {
        heading = "Paused", size = 64, shade = 0.5, caption = "The night can wait.",
        items = {
            { "Resume", resume },
            { "Save", save },
            { "Load", load, isEnabled = saves.exists() },
            { "Back to title", switchTo("title") },
        },
    })
end

local function enterEnding(world)
    world:despawn(world:requireKey("hud"))
    sequence.play(world, sunrise, { owner = world:requireKey("progress") })
    sounds.play("dawn")
end

local function showResult(world)
    local progress = world:get(world:requireKey("progress"), components.Progress)
    local result = ("%d of %d fireflies in %s"):format(progress.fireflies, level.count("firefly"),
        hud.formatTime(progress.seconds))
    log:info("dawn, with %s", result)
    menu.spawn(world, {
        heading = "Dawn", size = 96, shade = 0, caption = result,
        items = { { "Play again", switchTo("play") }, { "Back to title", switchTo("title") } },
    })
end

local function togglePause(world)
    if world:peekState() == "play" then
        world:pushState("pause")
    elseif world:peekState() == "pause" then
        resume(world)
    end
end

function screens.install(world, app)
    world:createState("title", { onEnter = function() enterTitle(world, app) end })
    local InPlay = world:createState("play", { onEnter = enterPlay, onFocus = "resume" })
    local inPlay = world:newQuery({ include = { InPlay } })
    -- A save leaves a transient state out, so a game saved from this menu loads in play.
    world:createState("pause",
        { onEnter = function() enterPause(world, inPlay) end, transient = true })
    world:createState("ending", { onEnter = enterEnding })

    world:observe(0, sequence.Event, function(event)
        if event.name == "sun is up" then
            showResult(world)
        end
    end)
    world:observe(0, tecs.platform.events.on.windowFocusLost, function()
        if world:peekState() == "play" then
            world:pushState("pause")
        end
    end)
    world:addSystem({
        name = "screens.TogglePause",
        phase = ecs.phases.PreUpdate,
        run = function()
            if app.input:pressed("pause") then
                togglePause(world)
            end
        end,
    })
end

return screens
