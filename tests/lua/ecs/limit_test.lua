--- Running out of FFI types, which leaves a state with none for other tests.
local common = require("common")
local ffi = require("ffi")
local t = require("harness")

t.test("the limit on FFI types raises, and the types made before still work", function()
    local fields = {}
    for index = 1, 1000 do
        fields[index] = { "f" .. index, "uint8_t" }
    end
    local world = tecs.ecs.newWorld()
    local entity = common.publish(world, common.Position(1))
    repeat
        local id = tonumber(ffi.typeof("struct { int unused; }"))
    until id > 65000
    t.raises("65,536", function()
        tecs.ecs.newFFIComponent(t.named({ fields = fields }))
    end)
    t.equal(world:get(entity, common.Position).x, 1)
end)

t.finish()
