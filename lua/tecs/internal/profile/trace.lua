--- Counts the traces that LuaJIT's compiler gives up on.
local native = require("tecs.internal.native")
local util = require("jit.util")

---@class tecs.TraceSite
---@field severity "blacklist"|"warn"|"info"
---@field count integer
---@field reason string
---@field location string
---@field zone string The open zones, joined by "/".

---@class tecs.TraceReport Prints as CSV.
---@field durationSec number Without pauses.
---@field totalAborts integer
---@field blacklisted integer The aborts whose severity is "blacklist".
---@field sites tecs.TraceSite[] The worst first.

local ranks = { blacklist = 1, warn = 2, info = 3 }

--- The compiler meets these on its way to a good trace.
local benignReasons = {
    ["leaving loop in root trace"] = true,
    ["inner loop in root trace"] = true,
    ["down-recursion, restarting"] = true,
    ["retry recording"] = true,
    ["trace too short"] = true,
}

local OPCODE_NAME_WIDTH = 6

---@param names table? LuaJIT's jit.vmdef, if it is installed.
---@param code any
---@param detail any
---@return string
local function describeReason(names, code, detail)
    if type(code) ~= "number" then
        return tostring(code)
    elseif not names then
        return ("trace error %d (naming it needs LuaJIT's jit/vmdef.lua on package.path)")
            :format(code)
    end
    local reason = names.traceerr[code] or ("trace error %d"):format(code)
    if type(detail) == "function" then
        local info = util.funcinfo(detail)
        detail = info.loc or names.ffnames[info.ffid] or "a C function"
    elseif type(detail) == "number" and reason:find("bytecode", 1, true) then
        local start = detail * OPCODE_NAME_WIDTH
        detail = names.bcnames:sub(start + 1, start + OPCODE_NAME_WIDTH):match("%S*")
    end
    return (reason:gsub("%%[ds]", function()
        return tostring(detail)
    end))
end

---@param text any
---@return string
local function quote(text)
    text = tostring(text)
    return text:find('[,"\r\n]') and '"' .. text:gsub('"', '""') .. '"' or text
end

local Report = {}

---@param self tecs.TraceReport
---@return string
function Report.__tostring(self)
    local lines = { "severity,count,reason,location,zone\n" }
    for index, site in ipairs(self.sites) do
        lines[index + 1] = ("%s,%d,%s,%s,%s\n"):format(
            site.severity, site.count, quote(site.reason), quote(site.location), quote(site.zone))
    end
    return (table.concat(lines))
end

---@param sites table<string, tecs.TraceSite>
---@param seconds number
---@return tecs.TraceReport
local function makeReport(sites, seconds)
    local report, keys = { durationSec = seconds, totalAborts = 0, blacklisted = 0, sites = {} }, {}
    for key, site in pairs(sites) do
        report.sites[#report.sites + 1], keys[site] = site, key
        report.totalAborts = report.totalAborts + site.count
        report.blacklisted = report.blacklisted + (site.severity == "blacklist" and site.count or 0)
    end
    table.sort(report.sites, function(first, second)
        if first.severity ~= second.severity then
            return ranks[first.severity] < ranks[second.severity]
        elseif first.count ~= second.count then
            return first.count > second.count
        end
        return keys[first] < keys[second]
    end)
    return (setmetatable(report, Report))
end

---@param options tecs.TraceOptions
---@return tecs.Recorder
return function(options)
    local installed, names = pcall(require, "jit.vmdef")
    local recorder, sites, includeBenign = {}, {}, options.includeBenign
    local startFunction, startPosition, startInstruction

    --- LuaJIT blacklists a loop or a function by rewriting its first instruction.
    local function severityOf(reason)
        local rewritten = startInstruction
            and util.funcbc(startFunction, startPosition) ~= startInstruction
        if rewritten or reason == "blacklisted" then
            return "blacklist"
        end
        return benignReasons[reason] and "info" or "warn"
    end

    local function recordAbort(func, position, reason)
        local severity = severityOf(reason)
        if severity == "info" and not includeBenign then
            return
        end
        local location = util.funcinfo(func, position).loc or "?"
        local zone = table.concat(native.openZones(), "/")
        local key = table.concat({ severity, location, reason, zone }, "\0")
        sites[key] = sites[key]
            or { severity = severity, count = 0, reason = reason, location = location, zone = zone }
        sites[key].count = sites[key].count + 1
    end

    --- At a start, `code` is the parent of a trace that is not a root.
    local function onTrace(event, _, func, position, code, detail)
        if event == "start" then
            startFunction, startPosition = func, position
            startInstruction = code == nil and util.funcbc(func, position)
        elseif event == "abort" and not recorder.paused then
            recordAbort(func, position, describeReason(installed and names or nil, code, detail))
        end
    end

    function recorder.start()
        jit.attach(onTrace, "trace") ---@diagnostic disable-line: undefined-field
    end

    function recorder.stop()
        jit.attach(onTrace) ---@diagnostic disable-line: undefined-field
    end

    function recorder.report(seconds)
        return (makeReport(sites, seconds))
    end

    return recorder
end
