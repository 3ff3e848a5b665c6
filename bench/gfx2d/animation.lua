-- Animates sprites by hand, in the fastest ordinary way: FFI columns and a table of regions.
local ffi = require("ffi")
local world, sheet = ..., tecs.gfx.sheet.get("bench")
local Sprite, floor = tecs.gfx.Sprite, math.floor
local Clock = tecs.ecs.findComponent("Clock")

local frames, rate = sheet:frameCount(), 1 / sheet:duration(1)
local regions = ffi.new("struct { float u0, v0, u1, v1; }[?]", frames)
for frame = 1, frames do
    local region = regions[frame - 1]
    region.u0, region.v0, region.u1, region.v1 = sheet:uv(frame)
end

local query = world:newQuery({ include = { Clock, Sprite } })
world:addSystem({
    name = "bench.SetFrames",
    phase = tecs.ecs.phases.FixedPostUpdate,
    run = function(dt)
        for archetype, count in query:iter() do
            local clocks, sprites = archetype:getMut(Clock), archetype:getMut(Sprite)
            for row = 1, count do
                local time = clocks[row].time + dt
                clocks[row].time = time
                local sprite, region = sprites[row], regions[floor(time * rate) % frames]
                sprite.u0, sprite.v0 = region.u0, region.v0
                sprite.u1, sprite.v1 = region.u1, region.v1
            end
        end
    end,
})
