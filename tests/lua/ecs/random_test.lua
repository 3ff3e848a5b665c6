--- Random generators and a world's streams.
local t = require("harness")

local ecs = tecs.ecs
local equal, raises, worldTest = t.equal, t.raises, t.worldTest
local random = ecs.random

local function words(generator)
    return { generator:next() * 2 ^ 32, generator:next() * 2 ^ 32, generator:next() * 2 ^ 32 }
end

worldTest("known seeds give known words, and seeding restarts streams in place", function(world)
    equal(words(random.new(1)), { 393288148, 2174103013, 3814759091 })
    equal(words(random.new()), words(random.new(0x5EED1234)))
    local loot = world:randomStream("game.loot")
    world:seedRandom(42)
    assert(world:randomStream("game.loot") == loot)
    equal(words(loot), { 36362409, 185205124, 1576035639 })
    raises("name", function() world:randomStream("") end)
    raises("seed", function() world:seedRandom(0.5) end)
end)

t.test("integers, ranges and shuffles follow from the fractions", function()
    local generator, twin = random.new(7), random.new(7)
    for _ = 1, 500 do
        equal(generator:integer(6), 1 + math.floor(twin:next() * 6))
        equal(generator:integer(-3, 3), -3 + math.floor(twin:next() * 7))
        equal(generator:range(2, 4), 2 + twin:next() * 2)
    end
    generator:reseed(1)
    local list = { "a", "b", "c", "d" }
    assert(generator:shuffle(list) == list)
    equal(list, { "d", "c", "b", "a" })
    raises("empty", function() generator:integer(0) end)
    raises("whole", function() generator:integer(1, 2.5) end)
    raises("finite", function() generator:range(0, 1 / 0) end)
end)

t.test("a state is four signed words", function()
    local generator, other = random.new(3), random.new(4)
    other:setState(generator:state())
    equal(words(other), words(generator))
    other:setState({ 0xFFFFFFFF, 0, 0, 1 })
    equal(other:state(), { -1, 0, 0, 1 })
    raises("four", function() other:setState({ 1, 2, 3 }) end)
    raises("zero", function() other:setState({ 0, 0, 0, 0 }) end)
end)

t.finish()
