--- Counts the stacks that LuaJIT's timer interrupts.
local native = require("tecs.internal.native")
local timer = require("jit.profile")

local DEFAULT_INTERVAL_MS, DEFAULT_STACK_DEPTH = 10, 16

local activities = {
    N = "[compiled]",
    I = "[interpreted]",
    C = "[C]",
    G = "[collector]",
    J = "[compiler]",
}

--- A sample is delivered only when Lua next runs. This runs first whenever the engine calls Lua,
--- so that the engine's own time lands here and not on an innocent system.
local function enterLua() end
jit.off(enterLua)

---@param zones string[]
---@param prefix string
---@return boolean
local function isInside(zones, prefix)
    for first = 1, #zones do
        if table.concat(zones, "/", first):sub(1, #prefix) == prefix then
            return true
        end
    end
    return false
end

---@param options tecs.SampleOptions
---@param thread thread
---@param activity string
---@return string? stack Nil if the options leave it out.
local function collapse(options, thread, activity)
    local top = debug.getinfo(thread, 0, "f")
    if top and top.func == enterLua then
        return not options.zone and "[engine]" or nil
    end
    local frames = native.openZones()
    if options.zone and not isInside(frames, options.zone) then
        return nil
    end
    for index, zone in ipairs(frames) do
        frames[index] = zone:gsub("[;\r\n]", "_")
    end
    local stack = timer.dumpstack(thread, "F;", -(options.stackDepth or DEFAULT_STACK_DEPTH))
    for frame in stack:gmatch("[^;\r\n]+") do
        -- A C function has only an address, which would tell a reader nothing.
        frames[#frames + 1] = not frame:find("^@0x") and frame or nil
    end
    frames[#frames + 1] = activities[activity]
    return (table.concat(frames, ";"))
end

---@param given tecs.SampleOptions
---@return tecs.Recorder
return function(given)
    local options = { zone = given.zone ~= "" and given.zone or nil, stackDepth = given.stackDepth }
    local recorder, counts = {}, {}

    local function record(thread, samples, activity)
        local stack = not recorder.paused and collapse(options, thread, activity)
        if stack then
            counts[stack] = (counts[stack] or 0) + samples
        end
    end

    function recorder.start()
        native.onEntry(enterLua)
        timer.start(("fi%d"):format(given.intervalMs or DEFAULT_INTERVAL_MS), record)
    end

    function recorder.stop()
        timer.stop()
        native.onEntry(nil)
    end

    function recorder.report()
        local lines = {}
        for stack, count in pairs(counts) do
            lines[#lines + 1] = ("%s %d\n"):format(stack, count)
        end
        table.sort(lines)
        return (table.concat(lines))
    end

    return recorder
end
