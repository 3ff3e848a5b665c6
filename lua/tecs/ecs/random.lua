--- Random numbers that are the same on every machine.
local check = require("tecs.internal.check")
local leaves = require("tecs.internal.leaves")
local native = require("tecs.internal.native")
local world = require("tecs.ecs.world")

local floor, nextRandom = math.floor, leaves.nextRandom

---@class tecs.World
local World = world.World

---@class tecs.Random
---@field _handle userdata
local Random = {}
Random.__index = Random

local LARGEST_EXACT = check.LARGEST_EXACT

---@param self any
local function checkSelf(self)
    if getmetatable(self) ~= Random then
        check.wrongSelf(self, "a random generator")
    end
end

---@param self tecs.Random
---@return number
local function draw(self)
    local fraction = nextRandom(self._handle)
    if fraction < 0 then
        native.generatorState(self)
    end
    return fraction
end

--- From 0 up to, but not including, 1.
---@return number
function Random:next()
    checkSelf(self)
    return (draw(self))
end

--- From `low` to `high`, both included. With one argument, from 1 to that.
---@param low integer
---@param high integer?
---@return integer
function Random:integer(low, high)
    checkSelf(self)
    if high == nil then
        low, high = 1, low
    end
    check.integer(low, "integer: each bound", -LARGEST_EXACT, LARGEST_EXACT)
    check.integer(high, "integer: each bound", -LARGEST_EXACT, LARGEST_EXACT)
    if high < low then
        check.fail("integer: the range from %.0f to %.0f is empty", low, high)
    end
    return low + floor(draw(self) * (high - low + 1))
end

--- From `low` up to, but not including, `high`.
---@param low number
---@param high number
---@return number
function Random:range(low, high)
    checkSelf(self)
    check.number(low, "range: each bound")
    check.number(high, "range: each bound")
    return low + draw(self) * (high - low)
end

---@generic T: table
---@param list T
---@return T list
function Random:shuffle(list)
    checkSelf(self)
    check.table(list, "shuffle: the list")
    for index = #list, 2, -1 do
        local other = 1 + floor(draw(self) * index)
        list[index], list[other] = list[other], list[index]
    end
    return list
end

---@type fun(self: tecs.Random, seed: integer)
Random.reseed = native.reseed

--- Four signed words.
---@type fun(self: tecs.Random): integer[]
Random.state = native.generatorState

---@type fun(self: tecs.Random, words: integer[])
Random.setState = native.setGeneratorState

--- The world's generator of that name, which is always the same object.
---@param name string
---@return tecs.Random
function World:randomStream(name)
    world.handleOf(self)
    if not self._streams[name] then
        local stream = native.randomStream(self, name)
        self._streams[name] = setmetatable(stream, Random)
    end
    return self._streams[name]
end

--- Sets the world's seed, and restarts its streams in place.
---@type fun(self: tecs.World, seed: integer)
World.seedRandom = native.seedRandom

---@class tecs.random
local random = {}

--- A generator that no world owns.
---@param seed integer?
---@return tecs.Random
function random.new(seed)
    return (setmetatable(native.newGenerator(seed), Random))
end

return random
