--- A worker as its own code sees it.
local check = require("tecs.internal.check")
local messages = require("tecs.workers.messages")
local native = require("tecs.internal.workers")

--- For the natives: the worker that this thread is.
local OWN = false

---@class tecs.CurrentWorker
local Current = {}

--- Copies the value to the parent, and does not wait.
---@param value any
function Current:send(value)
    native.send(OWN, messages.encodeSent(value))
end

--- The next message, or nil and "timeout", or nil and "closed" once the worker has been stopped.
---@param timeoutMs? number 0. A negative one waits for ever.
---@return any, string?
function Current:receive(timeoutMs)
    while true do
        local bytes, call = native.receive(OWN, timeoutMs)
        if not bytes then
            return nil, call
        elseif call == 0 then
            return (messages.decode(bytes))
        end
        native.send(OWN, "it is using receive, and only serve answers calls", call, true)
    end
end

---@param handler fun(value: any): any
---@param bytes string
---@return string
local function answer(handler, bytes)
    return (messages.encode((handler(messages.decode(bytes)))))
end

--- Runs `handler` on each message until the worker is stopped. Its result answers a call, and its
--- error is raised at that call. After a plain `send`, a result other than nil is sent back, and an
--- error ends the worker.
---@param handler fun(value: any): any
function Current:serve(handler)
    check.callable(handler, "serve: the handler")
    while true do
        local bytes, call = native.receive(OWN, -1)
        if not bytes then
            return
        elseif call ~= 0 then
            local answered, result = xpcall(answer, debug.traceback, handler, bytes)
            native.send(OWN, tostring(result), call, not answered)
        else
            local result = answer(handler, bytes)
            if result ~= "" then
                native.send(OWN, result)
            end
        end
    end
end

-- There is only the one, so each works with '.' as well as with ':'.
for name, method in pairs(Current) do
    Current[name] = function(first, second)
        if rawequal(first, Current) then
            return method(Current, second)
        end
        return method(Current, first)
    end
end

local inside = { current = Current }

--- The whole life of a worker's state.
---@param bytes string Its options.
function inside.run(bytes)
    local options = messages.decode(bytes)
    package.path = options.luaPath
    assert(load(options.source, "=worker", "t"))()
end

return inside
