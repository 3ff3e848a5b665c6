--- Child processes. No shell is involved: each argument reaches the program as it is.
local check = require("tecs.internal.check")
local native = require("tecs.internal.process")

---@alias tecs.io.Stdio "pipe"|"inherit"|"null"

---@class tecs.io.ProcessOptions
---@field args string[] The program, and then its arguments.
---@field cwd? string
---@field env? table<string, string|false> Over the inherited variables. False removes one.
---@field clearEnv? boolean Inherit none.
---@field stdin? tecs.io.Stdio
---@field stdout? tecs.io.Stdio
---@field stderr? tecs.io.Stdio|"stdout"
---@field timeoutMs? integer The child is killed after this long.

---@class tecs.io.ProcessExit
---@field exitCode integer After a signal, 128 plus its number.
---@field killed boolean A signal ended it, whoever sent that.
---@field timedOut boolean
local Exit = {}

---@return boolean
function Exit:succeeded()
    return self.exitCode == 0
end

---@class tecs.io.ProcessOutput
---@field exit tecs.io.ProcessExit
---@field output string
---@field errorOutput string

---@class tecs.io.Process
---@field pid integer
---@field stdin tecs.io.Writer? Nil unless it is a pipe, as are the other two.
---@field stdout tecs.io.Reader?
---@field stderr tecs.io.Reader?
local Process = {}

local exitMetatable, processMetatable = { __index = Exit }, { __index = Process }

---@param env any
---@return string[]
local function changesOf(env)
    local changes = {}
    if env ~= nil then
        check.table(env, "Process.new: env")
    end
    for name, value in pairs(env or {}) do
        check.name(name, "Process.new: each name in env")
        if name:find("=", 1, true) then
            check.fail("Process.new: the name '%s' in env must not contain '='", name)
        elseif value ~= false then
            check.string(value, "Process.new: env." .. name)
        end
        changes[#changes + 1] = value and name .. "=" .. value or name
    end
    return changes
end

--- Starts a child, or gives the reason why it could not.
---@param options tecs.io.ProcessOptions
---@return tecs.io.Process?
---@return string? reason
function Process.new(options)
    check.table(options, "Process.new: the options")
    check.list(options.args, "Process.new: args")
    local process, reason = native.start(options, options.args, changesOf(options.env))
    if not process then
        return nil, reason
    end
    return setmetatable(process, processMetatable), nil
end

--- Waits for the child to end, keeping its output for the readers meanwhile.
---@param timeoutMs? number Gives nil after this long, and leaves it running. 0 only looks.
---@return tecs.io.ProcessExit?
---@return string? reason
function Process:wait(timeoutMs)
    local exit, reason = native.wait(self, timeoutMs)
    if not exit then
        return nil, reason
    end
    return setmetatable(exit, exitMetatable), nil
end

local communicateChecks = { input = check.later, maxOutputBytes = check.later }

--- Sends the input and closes that pipe, while gathering both outputs, until the child ends.
---@param options? {input?: tecs.io.Bytes, maxOutputBytes?: integer}
---@return tecs.io.ProcessOutput?
---@return string? reason
function Process:communicate(options)
    if options == nil then
        options = {}
    end
    check.options(options, "communicate", communicateChecks)
    local result, reason = native.communicate(self, options.input, options.maxOutputBytes)
    if not result then
        return nil, reason
    end
    setmetatable(result.exit, exitMetatable)
    return result
end

--- Asks the child to end, or with `force` makes it.
---@type fun(self: tecs.io.Process, force?: boolean): boolean, string?
Process.kill = native.kill

--- Kills and reaps the child, and closes its pipes.
---@type fun(self: tecs.io.Process): true
Process.close = native.close

return Process
