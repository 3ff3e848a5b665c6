--- Works out which components each system touches, through the functions that it calls as well.
local usage = require("tecs.internal.analysis.usage")

---@class tecs.analysis.Access
---@field component tecs.analysis.Component?
---@field node tecs.analysis.Node Its first mention.
---@field access string

---@param lists table<any, any[]>
---@param key any
---@param item any
local function append(lists, key, item)
    if key and item then
        lists[key] = lists[key] or {}
        table.insert(lists[key], item)
    end
end

---@class tecs.analysis.Reach
---@field package callees table<tecs.analysis.Node, tecs.analysis.Node[]>
---@field package loops table<tecs.analysis.Node, tecs.analysis.Loop[]>
---@field package touches table<tecs.analysis.Node, tecs.analysis.Touch[]>
local Reach = {}
Reach.__index = Reach

---@param model tecs.analysis.Model
---@return tecs.analysis.Reach
function Reach.new(model)
    local self = setmetatable({ callees = {}, loops = {}, touches = {} }, Reach)
    for _, file in ipairs(model.values.project.files) do
        for _, call in ipairs(file.calls) do
            local callee = call[1]
            if call.tag == "Invoke" then
                callee = model.values:fieldOf(model.values:of(call[1]), call[2][1])
            end
            append(self.callees, call.within, model:functionOf(callee))
        end
    end
    for _, loop in ipairs(model.loops) do
        append(self.loops, loop.node.within, loop.node.tag == "Invoke" and loop)
        append(self.callees, loop.node.within, not loop.isByArchetype and loop.body)
    end
    for _, touch in ipairs(model.touches) do
        append(self.touches, touch.within, touch)
    end
    return self
end

---@param system tecs.analysis.System
---@return tecs.analysis.Query[] queries Its own, and those that it loops over.
---@return tecs.analysis.Touch[] touches
function Reach:visit(system)
    local functions, queries, touches = { system.body }, { system.query }, {}
    local seen = { [system.body or false] = true, [system.query or false] = true }
    local function addOnce(list, item)
        list[#list + 1] = not seen[item] and item or nil
        seen[item] = true
    end
    for _, body in ipairs(functions) do
        for _, callee in ipairs(self.callees[body] or {}) do
            addOnce(functions, callee)
        end
        for _, loop in ipairs(self.loops[body] or {}) do
            addOnce(queries, loop.query)
        end
        -- A callback that several queries share has parameters for each of them.
        for _, touch in ipairs(self.touches[body] or {}) do
            touches[#touches + 1] = (not touch.query or seen[touch.query]) and touch or nil
        end
    end
    return queries, touches
end

---@param system tecs.analysis.System
---@return tecs.analysis.Access[] accesses
---@return tecs.analysis.Query[] queries
function Reach:of(system)
    local queries, touches = self:visit(system)
    local accesses, totals = {}, {}
    local function totalOf(mention)
        local key = mention.component or mention.node
        if not totals[key] then
            totals[key] = {}
            table.insert(accesses, { component = mention.component, node = mention.node })
        end
        return totals[key]
    end
    for _, query in ipairs(queries) do
        for _, term in ipairs(query.terms) do
            totalOf(term)
        end
    end
    for _, touch in ipairs(touches) do
        local total = totalOf(touch)
        for _, flag in ipairs({ "reads", "writes", "escapes" }) do
            total[flag] = total[flag] or touch.usage[flag]
        end
    end
    for _, found in ipairs(accesses) do
        local isKnown = found.component and system.body
        found.access = isKnown and usage.nameOf(totals[found.component]) or "unresolved"
    end
    return accesses, queries
end

return Reach
