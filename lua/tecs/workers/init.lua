--- Lua that runs in a thread and a state of its own, and exchanges copies of plain values.
local check = require("tecs.internal.check")
local messages = require("tecs.workers.messages")
local native = require("tecs.internal.workers")

---@class tecs.Worker
local Worker = {}
Worker.__index = Worker

--- Copies the value to the worker, and does not wait.
---@param value any
function Worker:send(value)
    native.send(self, messages.encodeSent(value))
end

--- The next message, or nil and "timeout", or nil and "closed" once the worker has ended.
---@param timeoutMs? number 0. A negative one waits for ever.
---@return any, string?
function Worker:receive(timeoutMs)
    local bytes, reason = native.receive(self, timeoutMs)
    if not bytes then
        return nil, reason
    end
    return (messages.decode(bytes))
end

--- Waits for what the worker's `serve` handler makes of the value. Raises if that fails.
---@param value any
---@return any
function Worker:call(value)
    local bytes, failed = native.call(self, messages.encode(value))
    if failed then
        check.fail("the worker failed a call: %s", bytes)
    end
    return (messages.decode(bytes))
end

--- Closes the worker's inbox and waits for it to end. Gives 0, or 1 and its error.
---@type fun(self: tecs.Worker): integer, string?
Worker.stop = native.stop

--- So that a scope can own a worker. If the caller has been cancelled, so is the worker.
---@return boolean, string?
function Worker:close()
    local status, failure = native.close(self)
    return status == 0, failure
end

---@class tecs.workers
local workers = {}

--- Where this state's `require` looks: beside the entry file, then along `package.path`.
---@return string
local function defaultPath()
    local entry = type(arg) == "table" and arg[0]
    if type(entry) ~= "string" then
        return package.path
    end
    local folder = entry:match("^.*/") or "./"
    return ("%s?.lua;%s?/init.lua;%s"):format(folder, folder, package.path)
end

--- Raises at once for source that does not compile.
---@param options {source: string, luaPath?: string} `luaPath` is the worker's `package.path`.
---@return tecs.Worker
function workers.spawn(options)
    check.options(options, "spawn", { source = check.later, luaPath = check.string })
    check.string(options.source, "spawn: source")
    local compiled, problem = load(options.source, "=worker", "t")
    if not compiled then
        check.fail("spawn: the source does not compile: %s", problem)
    end
    local script = { source = options.source, luaPath = options.luaPath or defaultPath() }
    return setmetatable(native.spawn(messages.encode(script)), Worker)
end

--- In a worker, its way to its parent. Raises anywhere else.
---@return tecs.CurrentWorker
function workers.current()
    if not native.inWorker then
        check.fail("workers.current: this code is not running in a worker")
    end
    return require("tecs.workers.inside").current
end

return workers
