--- Follows a component's value through the code, to see how it is used.
local syntax = require("tecs.internal.analysis.syntax")

---@class tecs.analysis.Usage
---@field reads boolean?
---@field writes boolean?
---@field escapes boolean? A method was called on it, or it was passed on.
---@field members tecs.analysis.Node[] Each indexing of the value itself by a name.

local usage = {}

--- How far an expression is from the value: a column holds it, and a part is inside it.
local COLUMN, VALUE, PART = -1, 0, 1
usage.COLUMN, usage.VALUE = COLUMN, VALUE

local follow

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
    -- A variable that is set again may hold something else where it is indexed.
    while #variable.writes > 1 and #found.members > known do
        table.remove(found.members)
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

local receivers = { Call = true, Invoke = true, Return = true, Table = true, Pair = true }

---@param found tecs.analysis.Usage
---@param node tecs.analysis.Node
---@param level integer
function follow(found, node, level)
    local parent, variable = node.parent, node.target and node.target.variable
    if parent.tag == "Index" and node.slot == 1 then
        followIndex(found, parent, level)
    elseif passesThrough(node) then
        follow(found, parent, level)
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

---@return tecs.analysis.Usage
function usage.new()
    return { members = {}, seen = {} }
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
