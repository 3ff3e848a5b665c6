--- Works out what an expression is, where that takes no guess. Nil means that it is not known.
local Project = require("tecs.internal.analysis.project")
local engine = require("tecs.internal.analysis.engine")
local syntax = require("tecs.internal.analysis.syntax")

local textOf = syntax.textOf

---@class tecs.analysis.Value
---@field kind string A Lua type, or "missing", "engine", "component", "world", "query" or "system".
---@field node tecs.analysis.Node? Where it is made.
---@field object any The engine's own table or function.
---@field path string? Its name in the engine, such as "tecs.gfx.Tint".
---@field isRelationship boolean?
---@field isSimple boolean? It belongs to the simple module.

---@class tecs.analysis.Values
---@field project tecs.analysis.Project
---@field package known table<tecs.analysis.Node, tecs.analysis.Value|false>
---@field package storesByKey table<string|table, tecs.analysis.Node[]>
---@field package groups table<string|table, table|false>
---@field package escaped table<tecs.analysis.Value, true>?
---@field package assignedKeys table<table, string[]>?
---@field package depth integer
local Values = {}
Values.__index = Values

local DEEPEST = 150
local ANY_KEY, UNKNOWN_TABLE = {}, {}
local NONE = {}
local MISSING, NIL = { kind = "missing" }, { kind = "nil" }
local BOOLEAN, NUMBER, STRING = { kind = "boolean" }, { kind = "number" }, { kind = "string" }

local comparisons = { eq = true, ne = true, lt = true, le = true, gt = true, ge = true }

--- These methods keep the table that they are given, and add nothing to it.
local keepers = { add = true, query = true, newQuery = true, addSystem = true }

---@param project tecs.analysis.Project
---@return tecs.analysis.Values
function Values.new(project)
    local storesByKey = {}
    for _, file in ipairs(project.files) do
        for _, store in ipairs(file.stores) do
            local key = textOf(store[2]) or ANY_KEY
            storesByKey[key] = storesByKey[key] or {}
            table.insert(storesByKey[key], store)
        end
    end
    local self =
        { project = project, known = {}, storesByKey = storesByKey, groups = {}, depth = 0 }
    return (setmetatable(self, Values))
end

--- The assignments to `key`, by the table that they go to. Nil while that is being worked out.
---@param key string|table
---@return table<table, tecs.analysis.Node[]>?
function Values:storesOf(key)
    if self.groups[key] == nil then
        self.groups[key] = false
        local groups = {}
        for _, store in ipairs(self.storesByKey[key] or NONE) do
            local base = self:of(store[1]) or UNKNOWN_TABLE
            groups[base] = groups[base] or {}
            table.insert(groups[base], store)
        end
        self.groups[key] = groups
    end
    return self.groups[key] or nil
end

---@param value tecs.analysis.Value
---@param key string
---@return boolean
function Values:isAssigned(value, key)
    return (self:storesOf(key) or NONE)[value] ~= nil
end

---@param value tecs.analysis.Value
---@return boolean
function Values:hasComputedKeys(value)
    local computed = self:storesOf(ANY_KEY)
    return not computed or computed[value] ~= nil
end

--- The names that are assigned to in a table, apart from its constructor.
---@param value tecs.analysis.Value
---@return string[]
function Values:keysAssignedIn(value)
    if not self.assignedKeys then
        self.assignedKeys = {}
        for key in pairs(self.storesByKey) do
            for base in pairs(key ~= ANY_KEY and self:storesOf(key) or NONE) do
                self.assignedKeys[base] = self.assignedKeys[base] or {}
                table.insert(self.assignedKeys[base], key)
            end
        end
    end
    return self.assignedKeys[value] or NONE
end

---@param call tecs.analysis.Node
---@return boolean
function Values:leavesArguments(call)
    if call.tag == "Invoke" then
        return keepers[call[2][1]] or false
    end
    local callee, name = self:of(call[1]), syntax.dottedName(call[1])
    return name == "pairs" or name == "ipairs"
        or callee ~= nil and (callee.kind == "engine" or callee.kind == "component")
end

--- Code that gets a table also gets the tables in it.
---@param value tecs.analysis.Value?
function Values:markEscaped(value)
    local pending = { value }
    for _, reached in ipairs(pending) do
        if reached.kind == "table" and not self.escaped[reached] then
            self.escaped[reached] = true
            for _, expression in pairs(self:fieldsOf(reached)) do
                pending[#pending + 1] = self:of(expression)
            end
        end
    end
end

---@param file tecs.analysis.File
function Values:findEscapes(file)
    for _, call in ipairs(file.calls) do
        local last = self:leavesArguments(call) and 1 or #call
        for slot = call.tag == "Invoke" and 1 or 2, last do
            self:markEscaped(self:of(call[slot]))
        end
    end
    for _, node in ipairs(file.handedOn) do
        self:markEscaped(self:of(node))
    end
end

--- Whether code that cannot be followed may add to the table.
---@param value tecs.analysis.Value
---@return boolean
function Values:isOpen(value)
    if not self.escaped then
        self.escaped = {}
        for _, file in ipairs(self.project.files) do
            self:findEscapes(file)
        end
    end
    if self.escaped[value] or self:hasComputedKeys(value) then
        return true
    end
    for _, item in ipairs(value.node) do
        if item.tag == "Pair" and not textOf(item[1]) then
            return true
        end
    end
    return false
end

--- The expressions that a table's constructor gives, by name.
---@param value tecs.analysis.Value|{written: table?}
---@return table<string, tecs.analysis.Node>
function Values.written(value)
    if not value.written then
        value.written = {}
        for _, item in ipairs(value.node) do
            if item.tag == "Pair" and textOf(item[1]) then
                value.written[item[1][1]] = item[2]
            end
        end
    end
    return value.written
end

--- The one expression that gives a table's field its value.
---@param value tecs.analysis.Value?
---@param key string
---@return tecs.analysis.Node? expression
---@return boolean isAbsent Nothing that can be followed sets it.
function Values:fieldOf(value, key)
    local groups = value and value.kind == "table" and self:storesOf(key)
    if not value or not groups then
        return nil, false
    end
    local written, stores = Values.written(value)[key], groups[value] or NONE
    if #stores == 0 then
        return written, written == nil
    end
    return not written and #stores == 1 and stores[1].assigned or nil, false
end

--- Each field of a table that is set just once, by name.
---@param value tecs.analysis.Value
---@return table<string, tecs.analysis.Node>
function Values:fieldsOf(value)
    local fields = {}
    for key in pairs(Values.written(value)) do
        fields[key] = self:fieldOf(value, key)
    end
    for _, key in ipairs(self:keysAssignedIn(value)) do
        fields[key] = self:fieldOf(value, key)
    end
    return fields
end

---@param base tecs.analysis.Value
---@param key string
---@return tecs.analysis.Value?
function Values:engineMember(base, key)
    local member = engine.member(base, key)
    if member or not engine.isNamespace(base) or self.storesByKey[key] then
        return member
    end
    return MISSING
end

---@param node tecs.analysis.Node
---@return tecs.analysis.Value?
function Values:Index(node)
    local base, key = self:of(node[1]), textOf(node[2])
    if not base or not key then
        return nil
    elseif base.kind == "engine" then
        return (self:engineMember(base, key))
    elseif base.kind == "system" and key == "query" then
        return { kind = "query", node = base.node, isSimple = true }
    end
    local expression, isAbsent = self:fieldOf(base, key)
    if isAbsent then
        -- Whether it is surely missing is asked later, when nothing else is being worked out.
        return { kind = "absent", object = base, node = node }
    end
    return expression and self:of(expression)
end

--- Whether the value is certain not to exist.
---@param value tecs.analysis.Value?
---@return boolean
function Values:isMissing(value)
    if value and value.kind == "absent" then
        local groups = self:storesOf(value.node[2][1]) or NONE
        return not groups[UNKNOWN_TABLE] and not self:isOpen(value.object)
    end
    return value == MISSING
end

---@return boolean
function Values:hasSimpleGlobal()
    local options = self:fieldOf(self:exportOf(self.project.manifest), "ecs")
    local enabled = self:fieldOf(options and self:of(options), "enabled")
    return not enabled or enabled.tag ~= "False"
end

---@param name string
---@return boolean
function Values:mayBeSetUnseen(name)
    local globals = self.project.globals
    for _, file in ipairs(self.project.files) do
        if file.failure and file.text:find(name, 1, true) then
            return true
        end
    end
    return globals._G ~= nil or globals.setfenv ~= nil or globals.getfenv ~= nil
        or globals.dofile ~= nil
end

---@param name string
---@return tecs.analysis.Value?
function Values:unsetGlobal(name)
    if name == "tecs" or name == "ecs" and self:hasSimpleGlobal() then
        return (engine.module(name == "tecs" and "tecs" or "tecs.simple"))
    end
    local exists = name == "love" or name == "arg" or name ~= "ecs" and rawget(_G, name) ~= nil
    return not exists and not self:mayBeSetUnseen(name) and MISSING or nil
end

---@param node tecs.analysis.Node
---@return tecs.analysis.Value?
function Values:Id(node)
    local variable = node.variable --[[@as tecs.analysis.Variable]]
    local writes = variable.writes
    if #writes == 0 and variable.isGlobal then
        return (self:unsetGlobal(variable.name))
    end
    return #writes == 1 and writes[1].assigned and self:of(writes[1].assigned) or nil
end

---@param file tecs.analysis.File?
---@return tecs.analysis.Value?
function Values:exportOf(file)
    local only = file and #file.returns == 1 and file.returns[1][1]
    return only and self:of(only) or nil
end

---@param node tecs.analysis.Node
---@return tecs.analysis.Value?
function Values:Call(node)
    local required = Project.requiredName(node)
    if required then
        return engine.module(required) or self:exportOf(self.project.modules[node])
    end
    local callee = self:of(node[1])
    return callee and callee.kind == "engine" and engine.result(callee, node) or nil
end

---@param node tecs.analysis.Node
---@return tecs.analysis.Value?
function Values:Invoke(node)
    local method = node[2][1]
    if method == "targeting" then
        local relationship = self:of(node[1])
        return relationship and relationship.kind == "component" and relationship or nil
    elseif method == "newCursor" then
        local query = self:of(node[1])
        return query and query.kind == "query" and query or nil
    elseif method == "newQuery" or method == "query" then
        return { kind = "query", node = node, isSimple = method == "query" }
    end
    return nil
end

---@param node tecs.analysis.Node
---@return tecs.analysis.Value?
function Values:Op(node)
    local operator = node[1]
    if comparisons[operator] or operator == "not" then
        return BOOLEAN
    elseif operator == "and" or operator == "or" then
        return nil
    end
    -- Any other operand may have a metamethod.
    for slot = 2, #node do
        local operand = self:of(node[slot])
        if operand ~= NUMBER and not (operand and operand.kind == "string") then
            return nil
        end
    end
    return operator == "concat" and STRING or NUMBER
end

---@param node tecs.analysis.Node
---@return tecs.analysis.Value?
function Values:Paren(node)
    return (self:of(node[1]))
end

local constants = { Nil = NIL, True = BOOLEAN, False = BOOLEAN, Number = NUMBER }
local madeHere = { String = "string", Table = "table", Function = "function" }

--- A cycle, of variables or of modules, ends as not known.
---@param node tecs.analysis.Node?
---@return tecs.analysis.Value?
function Values:of(node)
    if node and self.known[node] == nil and self.depth < DEEPEST then
        self.known[node], self.depth = false, self.depth + 1
        local tag = node.tag
        self.known[node] = constants[tag]
            or madeHere[tag] and { kind = madeHere[tag], node = node }
            or Values[tag] and Values[tag](self, node)
            or false
        self.depth = self.depth - 1
    end
    return self.known[node] or nil
end

--- The text of an expression that is a constant string.
---@param node tecs.analysis.Node?
---@return string?
function Values:text(node)
    local value = self:of(node)
    return value and textOf(value.node)
end

return Values
