-- Settings as JSON, with some binary data in them as base64.
local json, base64, utf8 = tecs.data.json, tecs.data.base64, tecs.data.utf8

local text = json.encode({
    player = "Zoë",
    volume = 0.8,
    unlocked = json.array(),
    colour = base64.encode("\255\128\0"),
}, { indent = 2 })
print(text)

local settings = assert(json.decode(text))
print(settings.player, assert(base64.decode(settings.colour)):byte(1, 3))

-- What comes from outside may be damaged, so these give a reason and do not raise.
print(json.decode('{"volume": 0,8}', "settings.json"))
print(utf8.isValid("Zo\235"))
