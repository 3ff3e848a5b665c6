-- A scripted player. It looks at the world and sends the events that real devices would. It changes
-- nothing itself, so a recording of its play replays without it. Call it from a coroutine, which
-- is resumed once a frame.
local Hero = require("components").Hero
local push = tecs.platform.events.push

local TILE, PATIENCE = 16, 900
local KEYS = { jump = "Space", pause = "Escape", down = "Down", choose = "Return" }
local BUTTONS = { jump = "south", pause = "start", down = "dpadDown", choose = "south" }

local Player = {}
Player.__index = Player

function Player.new(world)
    return setmetatable({ world = world, device = "keyboard", way = 0 }, Player)
end

function Player:wait(frames)
    for _ = 1, frames do
        coroutine.yield()
    end
end

--- Calls `isDone` once a frame until it holds.
function Player:await(what, isDone)
    for _ = 1, PATIENCE do
        if isDone() then
            return
        end
        coroutine.yield()
    end
    error(("gave up waiting for %s, at %.1f, %.1f"):format(what, self:place("hero")))
end

--- In tiles.
function Player:place(key)
    local at = self.world:get(self.world:requireKey(key), tecs.Transform2D)
    return at.x / TILE, at.y / TILE
end

function Player:hero()
    return self.world:get(self.world:requireKey("hero"), Hero)
end

function Player:hold(action, isDown)
    if self.device == "keyboard" then
        push(isDown and "keyDown" or "keyUp", { scancode = KEYS[action] })
    else
        push(isDown and "gamepadButtonDown" or "gamepadButtonUp", { button = BUTTONS[action] })
    end
end

function Player:tap(action)
    self:hold(action, true)
    self:wait(3)
    self:hold(action, false)
    self:wait(3)
end

function Player:steer(way)
    if way == self.way then
        return
    elseif self.device == "keyboard" then
        push(way < 0 and "keyDown" or "keyUp", { scancode = "Left" })
        push(way > 0 and "keyDown" or "keyUp", { scancode = "Right" })
    else
        push("gamepadAxis", { axis = "leftX", value = way })
    end
    self.way = way
end

--- Steers for a column, and says whether the hero is there.
function Player:aim(column)
    local gap = column - self:place("hero") - self:hero().vx * 0.05 / TILE
    self:steer(gap > 0.2 and 1 or gap < -0.2 and -1 or 0)
    return self.way == 0
end

function Player:runTo(column)
    self:await("column " .. column, function() return self:aim(column) end)
end

function Player:flyTo(column)
    self:await("a landing at " .. column, function()
        self:aim(column)
        return self:hero().floorGrace > 0
    end)
    self:steer(0)
end

function Player:jumpTo(column)
    self:aim(column)
    self:hold("jump", true)
    self:wait(3)
    self:flyTo(column)
    self:hold("jump", false)
    self:wait(2)
end

--- Goes down the menu to the button with that label, and presses it.
function Player:choose(label)
    self:await("the button " .. label, function() return self.world:byKey(label) end)
    self:wait(20)
    self:await("the focus on " .. label, function()
        return tecs.ui.focused(self.world) == self.world:byKey(label) or self:tap("down")
    end)
    self:tap("choose")
end

return Player
