--- Reads what the embedded modules declare: their classes, and the members that each is given by
--- the statements at the top level of a file. It runs none of them.
local Class = require("tecs.internal.types.class")
local comments = require("tecs.internal.types.comments")
local decoder = require("luacheck.decoder")
local parser = require("luacheck.parser")
local sources = require("tecs.internal.sources")
local syntax = require("tecs.internal.analysis.syntax")

---@class tecs.types.Declarations
---@field classes table<string, tecs.types.Class>
---@field faults string[]
---@field package exports table<string, tecs.types.Member>
local Declarations = {}
Declarations.__index = Declarations

---@class tecs.types.Reader Of one module.
---@field all tecs.types.Declarations
---@field module string
---@field comments table<integer, tecs.types.Comment>
---@field locals table<string, tecs.types.Member>
local Reader = {}
Reader.__index = Reader

--- No game meets a class of these, so they are not worth the time to parse.
local tools = { analysis = true, shipping = true, types = true }

local noComment = comments.parse({})
local literalTypes = { Number = "number", String = "string", True = "boolean", False = "boolean" }

---@param node tecs.analysis.Node A function.
---@param comment tecs.types.Comment
---@return tecs.types.Signature
local function signatureOf(node, comment)
    local described, params = {}, {}
    for _, param in ipairs(comment.params) do
        described[param.name] = param
    end
    for index, param in ipairs(node[1]) do
        params[index] = described[param[1]] or { name = param[1] }
    end
    return {
        generic = comment.generic,
        params = params,
        returns = comment.returns,
        overloads = comment.overloads,
    }
end

---@param call tecs.analysis.Node
---@return tecs.types.Member?
function Reader:result(call)
    local callee = syntax.dottedName(call[1])
    if callee == "require" and syntax.textOf(call[2]) then
        return (self.all:export(call[2][1]))
    elseif callee == "setmetatable" then
        return (self:evaluate(call[2]))
    end
    local signature = (self:evaluate(call[1]) or {}).signature
    local first = signature and signature.returns[1]
    return first and { type = first.type }
end

---@param node tecs.analysis.Node
---@return tecs.types.Member
function Reader:constructor(node)
    local class = Class.new()
    for _, item in ipairs(node) do
        local name = item.tag == "Pair" and syntax.textOf(item[1])
        if name then
            class:set(name, self:declare(item[2], item.line ~= node.line and item.line or 0))
        end
    end
    return { class = class }
end

---@param node tecs.analysis.Node?
---@return tecs.types.Member?
function Reader:evaluate(node)
    if not node then
        return nil
    elseif node.tag == "Id" then
        return self.locals[node[1]]
    elseif node.tag == "Paren" then
        return (self:evaluate(node[1]))
    elseif node.tag == "Index" then
        local class = (self:evaluate(node[1]) or {}).class
        return class and class.byName[syntax.textOf(node[2])]
    elseif node.tag == "Call" then
        return (self:result(node))
    elseif node.tag == "Table" then
        return (self:constructor(node))
    end
    local isWhole = node.tag == "Number" and not node[1]:find("%.")
    return { type = isWhole and "integer" or literalTypes[node.tag] }
end

--- What an expression is, given the comment above its line.
---@param node tecs.analysis.Node?
---@param line integer
---@return tecs.types.Member
function Reader:declare(node, line)
    local comment = self.comments[line] or noComment
    local heading = comment.headings[#comment.headings]
    if node and node.tag == "Function" and not comment.type then
        return { doc = comment.doc, signature = signatureOf(node, comment) }
    end
    local found = self:evaluate(node) or {}
    if heading and not heading.alias then
        local class = self.all.classes[heading.name]
        local isNameless = found.class and not found.class.name
        for _, member in ipairs(isNameless and found.class.members or {}) do
            class:set(member.name, member)
        end
        return { class = class }
    elseif comment.type then
        return { doc = comment.doc, type = comment.type }
    end
    return {
        doc = comment.doc or found.doc,
        type = found.type,
        signature = found.signature,
        class = found.class,
    }
end

---@param target tecs.analysis.Node
---@param member tecs.types.Member
function Reader:assign(target, member)
    if target.tag == "Id" then
        self.locals[target[1]] = member
        return
    end
    local name, owner = syntax.textOf(target[2]), self:evaluate(target[1])
    if name and owner then
        owner.class = owner.class or Class.new()
        local declared = owner.class.byName[name]
        local isTyped = member.type or member.signature or member.class
        owner.class:set(name, not isTyped and declared or member)
    end
end

---@param statement tecs.analysis.Node
function Reader:read(statement)
    local tag = statement.tag
    if tag == "Local" or tag == "Localrec" or tag == "Set" then
        for index, target in ipairs(statement[1]) do
            local line = index == 1 and statement.line or 0
            self:assign(target, self:declare((statement[2] or {})[index], line))
        end
    elseif tag == "Return" then
        self.all.exports[self.module] = self:declare(statement[1], statement.line)
    end
end

---@param heading tecs.types.Heading
---@param module string
function Declarations:addHeading(heading, module)
    local class = self.classes[heading.name] or Class.new(heading.name)
    self.classes[heading.name] = class
    if class.hasFields and #heading.fields > 0 and class.module ~= module then
        table.insert(self.faults,
            ("%s is declared by both %s and %s"):format(class.name, class.module, module))
    end
    class.hasFields = class.hasFields or #heading.fields > 0
    class.doc, class.alias = class.doc or heading.doc, heading.alias
    class.module = #heading.fields > 0 and module or class.module or module
    for _, parent in ipairs(heading.parents) do
        table.insert(class.parents, parent)
    end
    for _, overload in ipairs(heading.overloads) do
        table.insert(class.overloads, overload)
    end
    for _, field in ipairs(heading.fields) do
        if not field.isPrivate then
            class:set(field.name, field)
        end
    end
end

--- What a module returns. Nil for one that is written in C.
---@param module string
---@return tecs.types.Member?
function Declarations:export(module)
    if self.exports[module] or not sources[module] then
        return self.exports[module]
    end
    -- This is what a cycle of requires finds.
    self.exports[module] = {}
    local byLine, inOrder = comments.scan(sources[module])
    for _, comment in ipairs(inOrder) do
        for _, heading in ipairs(comment.headings) do
            self:addHeading(heading, module)
        end
    end
    local reader = { all = self, module = module, comments = byLine, locals = {} }
    setmetatable(reader, Reader)
    for _, statement in ipairs((parser.parse(decoder.decode(sources[module])))) do
        reader:read(statement)
    end
    local export = self.exports[module]
    export.doc = export.doc or sources[module]:find("^%-%-%- ") and inOrder[1].doc or nil
    return export
end

---@return tecs.types.Declarations
function Declarations.read()
    local self = setmetatable({ classes = {}, faults = {}, exports = {} }, Declarations)
    for _, module in ipairs(Class.sortedKeys(sources)) do
        if module:find("^tecs") and not tools[module:match("^tecs%.internal%.(%a+)") or ""] then
            self:export(module)
        end
    end
    return self
end

return Declarations
