--- The harness, with what the tests of animation and particles share.
local harness = require("gfx_harness")

harness.STEP = 1 / 60

function harness.step(world, count)
    for _ = 1, count do
        world:update(harness.STEP)
    end
end

--- A snapshot of the world in which one name has become another.
function harness.respelled(world, from, to)
    local function respell(node)
        for key, value in pairs(node) do
            node[key] = type(value) == "table" and respell(value) or value == from and to or value
        end
        return node
    end
    return respell(world:saveSnapshot({ format = "table" }))
end

return harness
