--- Hints about what may be slow. They are prompts to profile, and never errors.
local syntax = require("tecs.internal.analysis.syntax")

local WIDEST_QUIET_QUERY = 3

local stringFunctions = {
    ["string.format"] = true, ["string.rep"] = true, ["table.concat"] = true, tostring = true,
}
local stringMethods = { format = true, rep = true, gsub = true, upper = true, lower = true }
local allocations = { Table = "a table", Function = "a closure" }

--- The engine's functions that load or make something lasting.
local resourcePatterns = { "%.load%u?%a*$", "%.upload$", "%.new%u%a*$", "%.define%a*$" }
local resourceMethods = { newQuery = true, registerMesh = true, registerModel = true }

---@param model tecs.analysis.Model
---@param call tecs.analysis.Node
---@return string? name
local function resourceMadeBy(model, call)
    if call.tag == "Invoke" then
        return resourceMethods[call[2][1]] and call[2][1] or nil
    end
    local name = syntax.dottedName(call[1])
    if name and name:find("^love%.%l+%.new%u") then
        return name
    end
    local callee = model.values:of(call[1])
    local path = callee and callee.kind == "engine" and callee.path or ""
    for _, pattern in ipairs(resourcePatterns) do
        if path:find(pattern) then
            return path
        end
    end
    return nil
end

---@param node tecs.analysis.Node
---@return boolean
local function buildsString(node)
    if node.tag == "Op" then
        return node[1] == "concat" and not (node.parent.tag == "Op" and node.parent[1] == "concat")
    end
    return node.tag == "Call" and stringFunctions[syntax.dottedName(node[1])]
        or node.tag == "Invoke" and stringMethods[node[2][1]] or false
end

---@param model tecs.analysis.Model
---@param node tecs.analysis.Node
---@return string? kind
---@return string? message
local function costOf(model, node)
    local resource = (node.tag == "Call" or node.tag == "Invoke") and resourceMadeBy(model, node)
    if resource then
        return "resource", resource .. " makes a resource for each entity; make it once"
    end
    local built = allocations[node.tag] or buildsString(node) and "a string"
    return built and "allocation" or nil, built and built .. " is built for each entity" or nil
end

---@param model tecs.analysis.Model
---@param node tecs.analysis.Node
---@param isPerEntity boolean Otherwise it runs for each archetype, until a loop over its rows.
---@param found table[]
local function search(model, node, isPerEntity, found)
    local kind, message
    if isPerEntity then
        kind, message = costOf(model, node)
    end
    found[#found + 1] = kind and { node = node, kind = kind, message = message }
    for slot, child in ipairs(not allocations[node.tag] and node or {}) do
        if type(child) == "table" then
            search(model, child, isPerEntity or node.tag == "Fornum" and slot == #node, found)
        end
    end
end

---@param model tecs.analysis.Model
---@return {node: tecs.analysis.Node, kind: string, message: string}[]
return function(model)
    local found = {}
    for _, query in ipairs(model.queries) do
        local width = 0
        for _, term in ipairs(query.terms) do
            width = width + (term.role ~= "exclude" and 1 or 0)
        end
        local message = ("this query is %d components wide"):format(width)
        found[#found + 1] = width > WIDEST_QUIET_QUERY
            and { node = query.node, kind = "wide query", message = message } or nil
    end
    for _, loop in ipairs(model.loops) do
        if loop.body then
            search(model, loop.isByArchetype and loop.body or loop.body[2], not loop.isByArchetype,
                found)
        end
    end
    return found
end
