--- Finds where a game's Lua spends its time, and what keeps it from being compiled.
local check = require("tecs.internal.check")
local native = require("tecs.internal.native")

---@class tecs.Recorder One kind of profiler.
---@field start fun()
---@field stop fun()
---@field report fun(seconds: number): any Its `tostring` is what a file gets.
---@field paused boolean?

---@class tecs.Profiler
---@field _kind string
---@field _recorder tecs.Recorder
---@field _seconds number Recorded before the latest resume.
---@field _resumedAt number
local Profiler = {}
Profiler.__index = Profiler

---@type table<string, tecs.Profiler>
local live = {}

---@param self any
---@return tecs.Recorder
local function recorderOf(self)
    if getmetatable(self) ~= Profiler then
        check.wrongSelf(self, "a profiler")
    elseif live[self._kind] ~= self then
        check.fail("this %s profiler has been stopped", self._kind)
    end
    return self._recorder
end

---@param self tecs.Profiler
---@return number
local function recordedSeconds(self)
    return self._seconds + (self._recorder.paused and 0 or native.clockSeconds() - self._resumedAt)
end

--- Records nothing until `resume`.
function Profiler:pause()
    local recorder = recorderOf(self)
    self._seconds = recordedSeconds(self)
    recorder.paused = true
end

function Profiler:resume()
    local recorder = recorderOf(self)
    self._seconds, self._resumedAt = recordedSeconds(self), native.clockSeconds()
    recorder.paused = false
end

--- Returns collapsed stacks for a sample, and a report for a trace. If the file cannot be written
--- this raises, and leaves the profiler paused with all that it has recorded.
---@param path string? Also writes the result there.
---@return string|tecs.TraceReport
function Profiler:stop(path)
    local recorder = recorderOf(self)
    if path ~= nil then
        check.name(path, "stop: the path")
    end
    self:pause()
    local report = recorder.report(self._seconds)
    if path then
        native.writeFile(path, tostring(report))
    end
    recorder.stop()
    live[self._kind] = nil
    return report
end

---@param kind string
---@param options table?
---@param checks table
---@return tecs.Profiler
local function start(kind, options, checks)
    options = options == nil and {} or options
    check.options(options, kind, checks)
    if live[kind] then
        check.fail("%s: another %s profiler is running; stop it first", kind, kind)
    end
    local recorder = require("tecs.internal.profile." .. kind)(options)
    recorder.start()
    live[kind] = setmetatable(
        { _kind = kind, _recorder = recorder, _seconds = 0, _resumedAt = native.clockSeconds() },
        Profiler)
    return live[kind]
end

---@class tecs.utils.profile
local profile = {}

local LARGEST_OPTION = 1000

---@param value any
---@param what string
local function checkCount(value, what)
    check.integer(value, what, 1, LARGEST_OPTION)
end

---@class tecs.SampleOptions
---@field intervalMs integer? Processor time between samples; 10.
---@field stackDepth integer? How many of the innermost Lua frames to keep; 16.
---@field zone string? Keeps the samples inside a zone that starts with this.

--- Starts sampling stacks.
---@param options tecs.SampleOptions?
---@return tecs.Profiler
function profile.sample(options)
    local checks = { intervalMs = checkCount, stackDepth = checkCount, zone = check.string }
    return (start("sample", options, checks))
end

---@class tecs.TraceOptions
---@field includeBenign boolean? Also counts the aborts that are part of normal compiling.

--- Starts counting the traces that the compiler gives up on.
---@param options tecs.TraceOptions?
---@return tecs.Profiler
function profile.trace(options)
    return (start("trace", options, { includeBenign = check.boolean }))
end

return profile
