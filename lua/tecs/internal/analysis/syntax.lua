--- Parses one file with luacheck's parser, and links each name to its variable.
local decoder = require("luacheck.decoder")
local parser = require("luacheck.parser")

---@class tecs.analysis.Node A node of luacheck's tree, with what this module adds.
---@field tag string?
---@field line integer
---@field offset integer
---@field end_offset integer
---@field parent tecs.analysis.Node
---@field slot integer Its index in the parent.
---@field file tecs.analysis.File
---@field within tecs.analysis.Node? The function around it.
---@field variable tecs.analysis.Variable? Of a name.
---@field isTarget boolean? It is assigned to.
---@field assigned tecs.analysis.Node? To a target, if that is known.
---@field target tecs.analysis.Node? What it is assigned to.
---@field [integer] any

---@class tecs.analysis.Variable
---@field name string
---@field isGlobal boolean?
---@field writes tecs.analysis.Node[] A parameter and a loop's variable count as one.
---@field reads tecs.analysis.Node[]

---@class tecs.analysis.File
---@field path string Absolute.
---@field text string
---@field calls tecs.analysis.Node[]
---@field stores tecs.analysis.Node[] Each indexing that is assigned to.
---@field returns tecs.analysis.Node[] Of the file itself.
---@field handedOn tecs.analysis.Node[] What functions return, and the names in lists.
---@field lineOffsets integer[]
---@field failure {line: integer, column: integer, message: string}?

local syntax = {}

---@class tecs.analysis.Walk
---@field file tecs.analysis.File
---@field globals table<string, tecs.analysis.Variable>
---@field visible table<string, tecs.analysis.Variable>
---@field hidden any[] Pairs of a name and the variable that it meant before, or false.
---@field within tecs.analysis.Node?
local Walk = {}
Walk.__index = Walk

---@param node tecs.analysis.Node
---@param parent tecs.analysis.Node
---@param slot integer
function Walk:adopt(node, parent, slot)
    node.parent, node.slot, node.file, node.within = parent, slot, self.file, self.within
end

---@param name tecs.analysis.Node
---@param isSet boolean
function Walk:declare(name, isSet)
    name.file, name.isTarget = self.file, true
    name.variable = { name = name[1], writes = { isSet and name or nil }, reads = {} }
    local hidden = self.hidden
    hidden[#hidden + 1] = name[1]
    hidden[#hidden + 1] = self.visible[name[1]] or false
    self.visible[name[1]] = name.variable
end

---@param depth integer The length of `hidden` when the scope began.
function Walk:leave(depth)
    local hidden = self.hidden
    for index = #hidden, depth + 1, -2 do
        self.visible[hidden[index - 1]] = hidden[index] or nil
        hidden[index], hidden[index - 1] = nil, nil
    end
end

---@param node tecs.analysis.Node
---@param first integer?
---@param last integer?
function Walk:children(node, first, last)
    for slot = first or 1, last or #node do
        local child = node[slot]
        if type(child) == "table" then
            self:adopt(child, node, slot)
            local visit = self[child.tag or "Do"] or self.children
            visit(self, child)
        end
    end
end

--- Visits the items of `node[slot]`, which is a list and no scope.
---@param node tecs.analysis.Node
---@param slot integer
function Walk:list(node, slot)
    self:adopt(node[slot], node, slot)
    self:children(node[slot])
end

---@param node tecs.analysis.Node
function Walk:Do(node)
    local depth = #self.hidden
    self:children(node)
    self:leave(depth)
end

---@param node tecs.analysis.Node
function Walk:Repeat(node)
    local depth = #self.hidden
    self:list(node, 1)
    self:children(node, 2)
    self:leave(depth)
end

---@param node tecs.analysis.Node
---@param names tecs.analysis.Node[]
function Walk:body(node, names)
    local depth = #self.hidden
    for _, name in ipairs(names) do
        self:declare(name, true)
    end
    self:children(node, #node)
    self:leave(depth)
end

---@param node tecs.analysis.Node
function Walk:Function(node)
    self.within = node
    self:body(node, node[1])
    self.within = node.within
end

---@param node tecs.analysis.Node
function Walk:Fornum(node)
    self:children(node, 2, #node - 1)
    self:body(node, { node[1] })
end

---@param node tecs.analysis.Node
function Walk:Forin(node)
    self:list(node, 2)
    self:body(node, node[1])
end

---@param node tecs.analysis.Node
local function pairTargets(node)
    for index, target in ipairs(node[1]) do
        target.isTarget, target.assigned = true, node[2] and node[2][index]
        if target.assigned then
            target.assigned.target = target
        end
    end
end

---@param node tecs.analysis.Node
function Walk:Local(node)
    pairTargets(node)
    if node[2] then
        self:list(node, 2)
    end
    for _, name in ipairs(node[1]) do
        self:declare(name, node[2] ~= nil)
    end
end

---@param node tecs.analysis.Node
function Walk:Localrec(node)
    pairTargets(node)
    self:declare(node[1][1], true)
    self:list(node, 2)
end

---@param node tecs.analysis.Node
function Walk:Set(node)
    pairTargets(node)
    self:list(node, 1)
    self:list(node, 2)
end

---@param node tecs.analysis.Node
function Walk:Id(node)
    local name = node[1]
    local variable = self.visible[name] or self.globals[name]
    if not variable then
        variable = { name = name, isGlobal = true, writes = {}, reads = {} }
        self.globals[name] = variable
    end
    node.variable = variable
    table.insert(node.isTarget and variable.writes or variable.reads, node)
end

---@param node tecs.analysis.Node
function Walk:Index(node)
    if node.isTarget then
        table.insert(self.file.stores, node)
    end
    self:children(node)
end

---@param node tecs.analysis.Node
function Walk:Call(node)
    table.insert(self.file.calls, node)
    self:children(node)
end

Walk.Invoke = Walk.Call

---@param node tecs.analysis.Node
function Walk:Return(node)
    if not self.within then
        table.insert(self.file.returns, node)
    end
    for _, result in ipairs(self.within and node or {}) do
        table.insert(self.file.handedOn, result)
    end
    self:children(node)
end

---@param node tecs.analysis.Node
function Walk:Table(node)
    for _, item in ipairs(node) do
        if item.tag == "Id" or item.tag == "Index" then
            table.insert(self.file.handedOn, item)
        end
    end
    self:children(node)
end

---@param file tecs.analysis.File
---@param place {line: integer, offset: integer}
---@return integer
local function columnOf(file, place)
    return place.offset - (file.lineOffsets[place.line] or place.offset) + 1
end

--- In characters, from 1.
---@param node tecs.analysis.Node
---@return integer
function syntax.columnOf(node)
    return (columnOf(node.file, node))
end

---@param path string
---@param text string
---@param globals table<string, tecs.analysis.Variable> Shared by the files of a project.
---@return tecs.analysis.File
function syntax.parse(path, text, globals)
    text = text:gsub("^\239\187\191", "")
    local file = { path = path, text = text, lineOffsets = {} }
    file.calls, file.stores, file.returns, file.handedOn = {}, {}, {}, {}
    local walk = setmetatable({ file = file, globals = globals, visible = {}, hidden = {} }, Walk)
    local parsed, cause = pcall(function()
        walk:Do((parser.parse(decoder.decode(text), file.lineOffsets, {})))
    end)
    if not parsed then
        file.calls, file.stores, file.returns, file.handedOn = {}, {}, {}, {}
        file.failure = type(cause) == "table"
                and { line = cause.line, column = columnOf(file, cause), message = cause.msg }
            or { line = 1, column = 1, message = "it nests too deeply to be parsed" }
    end
    return file
end

--- The text of a key that is written as `.name` or `["name"]`.
---@param node tecs.analysis.Node?
---@return string?
function syntax.textOf(node)
    return node and node.tag == "String" and node[1] or nil
end

--- `a.b.c` as text, for an expression of that form.
---@param node tecs.analysis.Node
---@return string?
function syntax.dottedName(node)
    if node.tag == "Id" then
        return node[1]
    end
    local base = node.tag == "Index" and syntax.textOf(node[2]) and syntax.dottedName(node[1])
    return base and base .. "." .. node[2][1] or nil
end

--- The name of the variable or field that the expression is stored in.
---@param node tecs.analysis.Node
---@return string?
function syntax.storedAs(node)
    if node.target then
        return (syntax.dottedName(node.target))
    end
    return node.parent.tag == "Pair" and node.slot == 2 and syntax.textOf(node.parent[1]) or nil
end

return syntax
