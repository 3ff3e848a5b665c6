-- Times the workload in Tecs. Its CPU part is the whole update, and extraction.
local ffi = require("ffi")
local sprites = require("sprites")
local workload = require("workload")

local app, phases = sprites.app, tecs.ecs.phases

ffi.cdef("int clock_gettime(int, long *);")
local MONOTONIC, now = 1, ffi.new("long[2]")

local function clock()
    ffi.C.clock_gettime(MONOTONIC, now)
    return tonumber(now[0]) + tonumber(now[1]) * 1e-9
end

local updateStart, updateEnd
app.world:addSystem({ phase = phases.Ingress, run = function() updateStart = clock() end })
app.world:addSystem({ phase = phases.Last, run = function() updateEnd = clock() end })

workload.measure(clock, function()
    sprites.frame()
    local stats = app.renderer:stats().sprites
    assert(stats.rewritten == workload.SPRITES)
    return updateEnd - updateStart + stats.extractSeconds()
end, function()
    local archetype = app.world:findArchetypes(tecs.gfx.Sprite)()
    return app.renderer:readPixels(), archetype:get(tecs.Transform2D)
end)
