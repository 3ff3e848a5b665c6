-- Plays the game from the title to the ending, half on the keyboard and half on a gamepad.
package.path = tecs.io.files.assetPath("../src/?.lua;") .. package.path
local app, Player, components = require("main"), require("player"), require("components")

local world = app.world
local player = Player.new(world)

local function progress()
    return world:get(world:requireKey("progress"), components.Progress)
end

local function reachTheBridge()
    player:runTo(9)
    player:jumpTo(11.5)
    player:runTo(23.6)
    assert(progress().beacons == 1, "the first beacon is not lit")
    player:jumpTo(28)
    player:runTo(36.25)
    player:jumpTo(37.3)
    player:jumpTo(39)
    player:runTo(50.5)
end

--- Saves on the swaying bridge, plays on into the water, and loads.
local function saveAndLoad()
    player:tap("pause")
    local column, row = player:place("hero")
    local fireflies, seconds = progress().fireflies, progress().seconds
    player:choose("Save")
    assert(progress().seconds == seconds and player:place("hero") == column, "it did not pause")
    player:tap("pause")

    player:runTo(62)
    assert(progress().fireflies > fireflies, "there is nothing for the load to undo")
    player:tap("pause")
    player:choose("Load")
    local loadedColumn, loadedRow = player:place("hero")
    assert(world:peekState() == "play" and progress().fireflies == fireflies, "it did not load")
    assert(math.abs(loadedColumn - column) < 0.5 and math.abs(loadedRow - row) < 0.3,
        "the hero is not where it was saved")
end

local function springToTheIsland()
    player:runTo(58.6)
    player:jumpTo(61.5)
    player:tap("down")
    player:flyTo(62)
    player:await("the mushroom", function()
        player:aim(64.5)
        return player:hero().isSprung
    end)
    player:wait(16)
    player:flyTo(68)
    player:runTo(70)
    assert(progress().beacons == 2, "the second beacon is not lit")
end

local function fallInTheWater()
    player:await("the ferry to leave", function() return player:place("ferry") < 70 end)
    player:runTo(75.5)
    player:await("a return to the beacon", function() return player:place("hero") < 71 end)
    player:wait(20)
end

local function rideTheFerry()
    player:runTo(66)
    player:flyTo(67.2)
    player:await("the ferry", function() return player:place("ferry") < 69.7 end)
    player:runTo(69.6)
    player:await("the far bank", function() return player:place("ferry") > 78.3 end)
    player:runTo(82)
end

local function climbToTheVeil()
    player:jumpTo(84.5)
    player:runTo(85.6)
    player:jumpTo(88.5)
    player:runTo(96)
    assert(progress().beacons == 3, "the third beacon is not lit")
    player:wait(60)
    player:steer(1)
    player:await("the ending", function() return world:peekState() == "ending" end)
    player:steer(0)
    assert(progress().fireflies == 12, progress().fireflies .. " fireflies were caught")
end

local play = coroutine.wrap(function()
    player:choose("New game")
    reachTheBridge()
    player.device = "gamepad"
    saveAndLoad()
    springToTheIsland()
    fallInTheWater()
    rideTheFerry()
    climbToTheVeil()
    player:choose("Back to title")
    player:choose("Quit")
    error("the game did not quit")
end)

world:addSystem({ name = "test.Play", phase = tecs.ecs.phases.Last, run = function() play() end })

return app
