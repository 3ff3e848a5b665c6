local t = require("files_harness")
local equal, raises, refused = t.equal, t.raises, t.refused
local json, base64, utf8 = tecs.data.json, tecs.data.base64, tecs.data.utf8

local function nest(depth)
    return ("["):rep(depth) .. ("]"):rep(depth)
end

t.test("JSON decodes to Lua values", function()
    equal(json.decode('{"a": [1, -2.5e1, true, false, null], ' ..
        '"b": {"c": "\\u00e9\\ud83d\\ude00\\u0000"}}'),
        { a = { 1, -25, true, false, json.null }, b = { c = "é😀\0" } })
    equal({ json.decode("false") }, { false })
    equal(json.decode("12345678901234567890"), 12345678901234567890)
    equal(json.decode('\239\187\191{\r\n"a": 1\r\n}\r\n'), { a = 1 })
end)

t.test("JSON encodes with sorted keys and the shortest exact numbers", function()
    equal(json.encode({ z = 0.1, a = { 3, 2 ^ 53, 1e300, 0.1 + 0.2, -0.5 }, m = json.null }),
        '{"a":[3,9007199254740992,1e+300,0.30000000000000004,-0.5],"m":null,"z":0.1}')
    equal(json.encode('"\\\n\0\31é'), '"\\"\\\\\\n\\u0000\\u001fé"')
    equal(json.encode({ a = { 1, {} } }, { indent = 2 }), '{\n  "a": [\n    1,\n    {}\n  ]\n}')
    equal(json.encode(nil), "null")
    for _ = 1, 1000 do
        local number = (math.random() - 0.5) * 2 ^ math.random(-1000, 1000)
        equal(json.decode(json.encode(number)), number)
    end
end)

t.test("empty arrays and objects stay what they were", function()
    equal(json.encode(json.decode('{"a":[],"b":{}}')), '{"a":[],"b":{}}')
    equal(json.encode({ json.array(), {} }), "[[],{}]")
end)

t.test("bad JSON is refused with its place", function()
    refused("'level.json': line 2, column 8", json.decode('{\n"a": 1 2}', "level.json"))
    refused("it is empty", json.decode(""))
    refused("no comments", json.decode('{ // the volume\n"a": 1 }'))
    refused("remove the comma", json.decode('{"a": 1,\n}'))
    refused("remove the comma", json.decode("[1,]"))
    refused("UTF-16", json.decode("\255\254{\0}\0"))
    refused("line 1, column 5: byte 0xE9 is not UTF-8", json.decode('"caf\233"'))
    for _, text in ipairs({ "[1,]", "[1", "{} x", "NaN", "1e999", "01", '"\\ud800"', "// a\n1" }) do
        refused("line 1", json.decode(text))
    end
end)

t.test("what JSON cannot hold raises with its place", function()
    local loop = {}
    loop.next = { loop }
    raises("value.next[1] as JSON: a table holds itself", function() json.encode(loop) end)
    raises("value.a[2] as JSON: JSON has no NaN", function() json.encode({ a = { 1, 0 / 0 } }) end)
    raises("no infinity", function() json.encode(math.huge) end)
    raises("no function values", function() json.encode({ print }) end)
    raises("gap", function() json.encode({ [1] = 1, [3] = 3 }) end)
    raises("all strings", function() json.encode({ 1, a = 2 }) end)
    raises("all strings", function() json.encode({ [0] = 1 }) end)
    raises("byte 2 of a string is not UTF-8", function() json.encode("a\255") end)
    raises("not UTF-8", function() json.encode({ ["\255"] = 1 }) end)
    raises("zero byte", function() json.encode({ ["a\0"] = 1 }) end)
    raises("indent", function() json.encode(1, { indent = 9 }) end)
    raises("pretty", function() json.encode(1, { pretty = true }) end)
    raises("the text", function() json.decode(5) end)
end)

t.test("JSON has limits of depth and size", function()
    local deepest = json.decode(nest(256))
    equal(json.encode(deepest), nest(256))
    equal(json.decode('"\\"' .. ("["):rep(300) .. '"'), '"' .. ("["):rep(300))
    refused("column 257: it nests over 256 deep", json.decode(nest(100000)))
    raises("over 256 deep", function() json.encode({ deepest }) end)

    local mebibyte = (" "):rep(2 ^ 20)
    refused("the limit is 67108864", json.decode(mebibyte:rep(64) .. "1"))
    local doubled = mebibyte
    for _ = 1, 40 do
        doubled = { doubled, doubled }
    end
    raises("over 67108864 bytes", function() json.encode(doubled) end)
end)

t.test("base64 matches the vectors of RFC 4648", function()
    local texts = { [0] = "", "Zg==", "Zm8=", "Zm9v", "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy" }
    for length, text in pairs(texts) do
        equal(base64.encode(("foobar"):sub(1, length)), text)
        equal(base64.decode(text), ("foobar"):sub(1, length))
    end
    equal({ base64.encode("\251\255"), base64.encode("\251\255", "url") }, { "+/8=", "-_8" })
    equal({ base64.decode("-_8"), (base64.decode(" +/\r\n8=\n")) }, { "\251\255", "\251\255" })
    for byte = 0, 255 do
        local bytes = string.char(byte, 255 - byte, byte)
        equal(base64.decode(base64.encode(bytes)), bytes)
    end
end)

t.test("bad base64 is refused", function()
    refused("byte 3 (0x21) is not a digit", base64.decode("Zm!v"))
    refused("cut off", base64.decode("Zm9vY"))
    refused("follows the padding", base64.decode("Zg==Zg=="))
    refused("padding has the wrong length", base64.decode("Zg="))
    refused("padding has the wrong length", base64.decode("Zm9v===="))
    raises("alphabet", function() base64.encode("", "hex") end)
end)

t.test("UTF-8 validation finds the first bad byte", function()
    equal({ utf8.isValid("") }, { true })
    equal({ utf8.isValid("a\0é€😀\244\143\191\191") }, { true })
    for _, bad in ipairs({ "\128", "\192\128", "\237\160\128", "\244\144\128\128", "\226\130" }) do
        equal({ utf8.isValid("é" .. bad) }, { false, 3 })
    end
end)

t.finish()
