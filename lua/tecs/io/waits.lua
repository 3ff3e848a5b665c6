--- Sleeping, scopes and batches.
local check = require("tecs.internal.check")
local native = require("tecs.internal.waits")

local waits = {}

--- Waits for at least that much wall time.
---@type fun(seconds: number)
waits.sleep = native.sleep

--- Serves I/O, for a loop of your own. If nothing is ready it blocks, for `seconds` (0) at most.
---@type fun(seconds?: number)
waits.poll = native.poll

---@class tecs.Scope
---@field name string
local Scope = {}
Scope.__index = Scope

---@param value any
---@return any
local function closeMethodOf(value)
    return value.close
end

--- Has the scope close `value` as it ends. A nil `value` raises `reason`, so the results of a call
--- that opens something can go straight in.
---@generic T
---@param value T?
---@param reason any
---@return T
function Scope:own(value, reason)
    if native.hasEnded(self) then
        check.fail("own: scope '%s' has ended", self.name)
    elseif not value then
        check.fail("%s", reason == nil and "own: there is no value" or tostring(reason))
    end
    local indexed, close = pcall(closeMethodOf, value)
    if not indexed or close == nil then
        check.refuse(value, "own: the value", "something with a close method")
    end
    native.own(self, function()
        local closed, cause = close(value)
        if closed == false or (closed == nil and cause ~= nil) then
            error(cause == nil and "close returned false" or tostring(cause), 0)
        end
    end)
    return value
end

---@param ... any
---@return table
local function pack(...)
    return { n = select("#", ...), ... }
end

--- Runs `body` in a profiler zone called `name`, and returns what it does. However it ends, the
--- values that the scope owns are then closed, newest first.
---@param name string
---@param body fun(scope: tecs.Scope): ...
---@return any ...
function waits.scoped(name, body)
    check.name(name, "scoped: the name")
    check.callable(body, "scoped: the body")
    local results
    native.scoped(name, function(scope)
        scope.name = name
        results = pack(body(setmetatable(scope, Scope)))
    end)
    return unpack(results, 1, results.n)
end

--- Calls the functions so that their waits overlap. The first error cancels the rest and is raised.
---@param functions (fun(): any, any)[]
---@return any[] results What each function returned first, at its position.
---@return any[] reasons What each returned second.
function waits.batch(functions)
    check.list(functions, "batch: the functions")
    local calls, results, reasons = {}, {}, {}
    for index, call in ipairs(functions) do
        check.callable(call, ("batch: item %d"):format(index))
        calls[index] = call
    end
    native.batch(#calls, function(index)
        results[index], reasons[index] = calls[index]()
    end)
    return results, reasons
end

return waits
