local encoding = require("tecs.ecs.snapshot.encoding")
local harness = require("harness")

local equal, fails, test = harness.equal, harness.fails, harness.test

local function encode(value)
    return encoding.encode(value, "value")
end

local function nest(depth)
    local value = true
    for _ = 1, depth do
        value = { value }
    end
    return value
end

local sample = {
    1.5, "a\0\255", { {} }, false, [7] = math.huge, [-0.5] = -math.huge, [true] = 1, [false] = 2,
    low = -2LL ^ 63, high = 0ULL - 1, [""] = "",
}

test("plain values come back as they were", function()
    local copy = encoding.decode(encode(sample))
    equal(copy, sample)
    equal(tostring(copy.low), "-9223372036854775808LL")
    equal(tostring(copy.high), "18446744073709551615ULL")
    equal(1 / encoding.decode(encode(-1 / math.huge)), -math.huge)
    local nan = encoding.decode(encode(0 / 0))
    assert(nan ~= nan)
    equal(encoding.decode(encode(nest(100))), nest(100))
end)

test("the bytes are the documented ones", function()
    equal(encode({ true, b = 1LL, a = 1 }), "\7\1\0\0\0\2\0\0\0" .. "\2"
        .. "\4\1\0\0\0a" .. "\3\0\0\0\0\0\0\240\63" .. "\4\1\0\0\0b" .. "\5\1\0\0\0\0\0\0\0")
    equal({ encode(0 / 0), encode(-(0 / 0)) }, { "\3\0\0\0\0\0\0\248\127", encode(0 / 0) })
end)

test("the bytes do not depend on how a table was filled", function()
    local forwards, backwards = {}, {}
    for index = 1, 50 do
        forwards[index], forwards["k" .. index] = index, index
        backwards[51 - index], backwards["k" .. 51 - index] = 51 - index, 51 - index
        backwards["gone" .. index] = true
        backwards["gone" .. index] = nil
    end
    equal(encode(forwards), encode(backwards))
end)

test("what cannot be saved is named by its path", function()
    local loop = { next = {} }
    loop.next.back = loop
    for text, value in pairs({
        ['value.list[2]["a b"] is a function'] = { list = { 1, { ["a b"] = print } } },
        ["value.next.back refers to a table that contains it"] = loop,
        ["value[1] is a userdata"] = { io.stdout },
        ["value[1] is a thread"] = { coroutine.create(function() end) },
        ["value[1] is a cdata"] = { require("ffi").new("int[1]") },
        ["value is a nil"] = false,
        ["value.pet has a metatable"] = { pet = setmetatable({}, {}) },
        ["value has a table for a key"] = { [{}] = 1 },
        ["nests tables over 100 deep"] = nest(101),
    }) do
        fails(text, function()
            encode(value or nil)
        end)
    end
end)

test("a table that is shared too often is refused", function()
    local value = ("x"):rep(2 ^ 20)
    for _ = 1, 40 do
        value = { value, value }
    end
    fails("value takes over 256 MiB", function()
        encode(value)
    end)
end)

test("any bytes either raise or are the one encoding of their value", function()
    local bytes = encode(sample)
    for position = 1, #bytes do
        fails("is damaged", function()
            encoding.decode(bytes:sub(1, position - 1))
        end)
        for byte = 0, 255 do
            local changed = bytes:sub(1, position - 1) .. string.char(byte)
                .. bytes:sub(position + 1)
            local decoded, value = pcall(encoding.decode, changed)
            assert(decoded and encode(value) == changed or value:find("is damaged"))
        end
    end
    for text, damaged in pairs({
        ["nest over 100 deep"] = ("\7\1\0\0\0\0\0\0\0"):rep(100000),
        ["cut off"] = "\7" .. ("\255"):rep(8),
        ["a number is impossible"] = "\3\1\2\3\4\0\0\250\255",
        ["a key is impossible"] = "\7\0\0\0\0\1\0\0\0" .. "\3\0\0\0\0\0\0\0\128" .. "\2",
        ["goes on after its end"] = "\1\1",
    }) do
        fails(text, function()
            encoding.decode(damaged)
        end)
    end
end)

harness.finish()
