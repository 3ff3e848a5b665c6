--- Follows a component's value through the code, to see how it is used.
local syntax = require("tecs.internal.analysis.syntax")

---@class tecs.analysis.Usage
---@field reads boolean?
---@field writes boolean?
---@field escapes boolean? A method was called on it, or it was passed on.
---@field isBare boolean? It is a number, boolean or string, which no other code can change.
---@field members tecs.analysis.Node[] Each indexing of the value itself by a name.

local usage = {}

--- How far an expression is from the value: a column holds it, and a part is inside it.
local COLUMN, VALUE, PART = -1, 0, 1
usage.COLUMN, usage.VALUE = COLUMN, VALUE

local follow

--- For where something else may stand in the value's place.
---@param found tecs.analysis.Usage
---@param kept integer
local function forgetMembers(found, kept)
    while #found.members > kept do
        table.remove(found.members)
    end
end

---@param found tecs.analysis.Usage|{seen: table<table, true>}
---@param variable tecs.analysis.Variable
---@param level integer
function usage.followVariable(found, variable, level)
    if found.seen[variable] then
        return
    end
    found.seen[variable] = true
    local known = #found.members
    for _, read in ipairs(variable.reads) do
        follow(found, read, level)
    end
    if #variable.writes > 1 then
        forgetMembers(found, known)
    end
end

---@param found tecs.analysis.Usage
---@param index tecs.analysis.Node
---@param level integer
local function followIndex(found, index, level)
    if level == VALUE and syntax.textOf(index[2]) then
        table.insert(found.members, index)
    end
    if index.isTarget then
        found.writes = true
    else
        follow(found, index, math.min(level + 1, PART))
    end
end

--- Whether the parent gives the node's value as its own.
---@param node tecs.analysis.Node
---@return boolean
local function passesThrough(node)
    local parent = node.parent
    return parent.tag == "Paren"
        or parent.tag == "Op" and (parent[1] == "or" or parent[1] == "and" and node.slot == 3)
        or parent.tag == "Call" and node.slot == 2 and syntax.dottedName(parent[1]) == "assert"
end

---@param node tecs.analysis.Node
---@return boolean
local function hasAlternative(node)
    local parent = node.parent
    return parent.tag == "Op" and parent[1] == "or" and parent[3].tag ~= "Nil"
end

local receivers = { Call = true, Invoke = true, Return = true, Table = true, Pair = true }

---@param found tecs.analysis.Usage
---@param node tecs.analysis.Node
---@param level integer
function follow(found, node, level)
    local parent, variable = node.parent, node.target and node.target.variable
    if found.isBare and level == VALUE then
        found.reads = true
    elseif parent.tag == "Index" and node.slot == 1 then
        followIndex(found, parent, level)
    elseif passesThrough(node) then
        local known = #found.members
        follow(found, parent, level)
        if hasAlternative(node) then
            forgetMembers(found, known)
        end
    elseif variable and not variable.isGlobal then
        found.reads = found.reads or level == PART
        usage.followVariable(found, variable, level)
    elseif level == PART then
        local hasMethodCalled = parent.tag == "Invoke" and node.slot == 1
        found.reads, found.escapes = true, found.escapes or hasMethodCalled
    elseif receivers[parent.tag] or node.target then
        -- A column may be handed to a function too, which then has every value in it.
        found.escapes = true
    elseif parent.tag ~= nil and parent.tag ~= "Do" then
        found.reads = true
    end
end

usage.follow = follow

---@param component tecs.analysis.Component?
---@return tecs.analysis.Usage
function usage.new(component)
    return { members = {}, seen = {}, isBare = component and component.storage == "scalar" }
end

---@param found tecs.analysis.Usage
---@return "filter"|"read"|"write"|"read + write"|"unknown mutation"
function usage.nameOf(found)
    if found.escapes then
        return "unknown mutation"
    elseif found.writes then
        return found.reads and "read + write" or "write"
    end
    return found.reads and "read" or "filter"
end

return usage
