--- Named loggers with levels.
local check = require("tecs.internal.check")
local native = require("tecs.internal.log")

---@alias tecs.LogLevel integer|"trace"|"verbose"|"debug"|"info"|"warn"|"error"|"critical"

--- With no arguments after it, `format` is logged as it is.
---@alias tecs.LogMethod fun(self: tecs.Logger, format: any, ...: any)

local log = { TRACE = 1, VERBOSE = 2, DEBUG = 3, INFO = 4, WARN = 5, ERROR = 6, CRITICAL = 7 }

---@param level integer
---@return tecs.LogMethod
local function writerFor(level)
    return function(logger, format, ...)
        if not native.enabled(logger, level) then
            return
        end
        if select("#", ...) == 0 then
            native.write(logger, level, tostring(format))
            return
        end
        local formatted, message = pcall(string.format, format, ...)
        if not formatted then
            check.fail("cannot format the log line %q: %s", tostring(format), tostring(message))
        end
        native.write(logger, level, message)
    end
end

---@class tecs.Logger
---@field name string
local Logger = {
    trace = writerFor(log.TRACE),
    verbose = writerFor(log.VERBOSE),
    debug = writerFor(log.DEBUG),
    info = writerFor(log.INFO),
    warn = writerFor(log.WARN),
    error = writerFor(log.ERROR),
    critical = writerFor(log.CRITICAL),
}

---@type fun(self: tecs.Logger, level: tecs.LogLevel)
Logger.setLevel = native.setLoggerLevel

---@type fun(self: tecs.Logger, level: tecs.LogLevel): boolean
Logger.enabled = native.enabled

local metatable = { __index = Logger }
local loggers = {}

--- The one logger of that name.
---@param name string
---@return tecs.Logger
function log.get(name)
    if not loggers[name] then
        local logger = native.get(name)
        logger.name = name
        loggers[name] = setmetatable(logger, metatable)
    end
    return loggers[name]
end

--- Sets the level of every logger, those made later included.
---@type fun(level: tecs.LogLevel)
log.setLevel = native.setLevel

--- Truncates a file and mirrors every line to it as JSON.
---@type fun(path: string): boolean, string?
log.openFile = native.openFile

---@type fun()
log.closeFile = native.closeFile

return log
