-- Prints how many KiB the process grows by while sprites move, despawn and spawn.
local sprites = require("sprites")
local workload = require("workload")

local WARM_UP_FRAMES, REPLACED_A_FRAME = 300, 10
local world, entities, oldest = sprites.app.world, sprites.entities, 0

local function residentAfter(frames)
    for _ = 1, frames do
        for _ = 1, REPLACED_A_FRAME do
            oldest = oldest % #entities + 1
            world:despawn(entities[oldest])
            entities[oldest] = sprites.spawn()
        end
        sprites.frame()
    end
    assert(sprites.app.renderer:stats().sprites.count == workload.SPRITES)
    collectgarbage()
    local file = assert(io.open("/proc/self/status"))
    local kibibytes = file:read("*a"):match("VmRSS:%s*(%d+)")
    file:close()
    return tonumber(kibibytes)
end

local before = residentAfter(WARM_UP_FRAMES)
print(residentAfter(workload.FRAMES) - before)
