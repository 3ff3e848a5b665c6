--- Turns what was found into plain data, which is what `tecs explore --json` prints.
local Reach = require("tecs.internal.analysis.reach")
local findErrors = require("tecs.internal.analysis.diagnostics")
local findInsights = require("tecs.internal.analysis.insights")
local json = require("tecs.data.json")
local syntax = require("tecs.internal.analysis.syntax")

---@class tecs.analysis.Position
---@field file string From the working directory, if it is under that.
---@field line integer
---@field column integer

---@class tecs.analysis.Reporter
---@field model tecs.analysis.Model
---@field root string
---@field package isChosen table<tecs.analysis.File, true>
---@field package entries table<table, table> By component, system or query.
---@field package components table[]
local Reporter = {}
Reporter.__index = Reporter

local REPORT_VERSION = 1

---@return table
local function list()
    return (json.array({}))
end

--- JSON and the page are UTF-8, which a name in the source need not be.
---@param text string
---@return string
local function printable(text)
    if not require("tecs.data.utf8").isValid(text) then
        text = text:gsub("[\128-\255]", "?")
    end
    return (text:gsub("%c", "?"))
end

---@param file tecs.analysis.File
---@param line integer
---@param column integer
---@return tecs.analysis.Position
function Reporter:position(file, line, column)
    local isInside = file.path:sub(1, #self.root + 1) == self.root .. "/"
    local path = isInside and file.path:sub(#self.root + 2) or file.path
    return { file = printable(path), line = line, column = column }
end

---@param node tecs.analysis.Node
---@return tecs.analysis.Position
function Reporter:at(node)
    return (self:position(node.file, node.line, syntax.columnOf(node)))
end

---@param first {at: tecs.analysis.Position, message: string}
---@param second {at: tecs.analysis.Position, message: string}
---@return boolean
local function precedes(first, second)
    for _, key in ipairs({ "file", "line", "column" }) do
        if first.at[key] ~= second.at[key] then
            return first.at[key] < second.at[key]
        end
    end
    return first.message < second.message
end

--- Those in the chosen files, each once, by position.
---@param findings {node: tecs.analysis.Node, message: string, kind: string?}[]
---@param into table
---@return table
function Reporter:findings(findings, into)
    local seen = {}
    for _, finding in ipairs(findings) do
        local node = finding.node
        local key = ("%p %s"):format(node, finding.message)
        if self.isChosen[node.file] and not seen[key] then
            seen[key] = true
            table.insert(into,
                { at = self:at(node), kind = finding.kind, message = printable(finding.message) })
        end
    end
    table.sort(into, precedes)
    return into
end

---@return {at: tecs.analysis.Position, message: string}[]
function Reporter:errors()
    local errors = list()
    for _, file in ipairs(self.model.values.project.chosen) do
        local failure = file.failure
        errors[#errors + 1] = failure and {
            at = self:position(file, failure.line, failure.column),
            message = printable("cannot be parsed: " .. failure.message),
        }
    end
    return (self:findings(findErrors(self.model), errors))
end

---@param component tecs.analysis.Component
---@return table
function Reporter:component(component)
    if not self.entries[component] then
        local schema = component.fields and list()
        for index, field in ipairs(component.fields or {}) do
            schema[index] = { name = printable(field.name), type = printable(field.type) }
        end
        self.entries[component] = {
            id = #self.components + 1,
            name = printable(component.name),
            storage = component.storage,
            at = component.node and self:at(component.node),
            schema = schema,
            systems = list(),
            queries = list(),
        }
        table.insert(self.components, self.entries[component])
    end
    return self.entries[component]
end

--- Links a mention of a component and the system or query that it is in, both ways.
---@param user table
---@param listName "systems"|"queries"
---@param mention {component: tecs.analysis.Component?, node: tecs.analysis.Node}
---@param detail {access: string?, role: string?}
function Reporter:link(user, listName, mention, detail)
    local at = self:at(mention.node)
    local component = mention.component and self:component(mention.component)
    table.insert(user.components, {
        id = component and component.id,
        name = component and component.name or syntax.dottedName(mention.node) or "?",
        resolved = component ~= nil,
        access = detail.access,
        role = detail.role,
        at = at,
    })
    if component then
        table.insert(component[listName],
            { id = user.id, name = user.name, access = detail.access, role = detail.role, at = at })
    end
end

---@param source tecs.analysis.System|tecs.analysis.Query
---@param into table[]
---@return table
function Reporter:addEntry(source, into)
    local at = self:at(source.node)
    local name = printable(source.name or ("%s:%d"):format(at.file, at.line))
    self.entries[source] = { id = #into + 1, name = name, at = at, components = list() }
    table.insert(into, self.entries[source])
    return self.entries[source]
end

---@return table[]
function Reporter:queries()
    local entries = list()
    for _, query in ipairs(self.model.queries) do
        if self.isChosen[query.node.file] then
            local entry = self:addEntry(query, entries)
            entry.dynamic, entry.standalone, entry.systems = query.isDynamic or false, true, list()
            for _, term in ipairs(query.terms) do
                self:link(entry, "queries", term, { role = term.role })
            end
        end
    end
    return entries
end

---@param system tecs.analysis.System
---@param entry table
---@param reach tecs.analysis.Reach
function Reporter:fillSystem(system, entry, reach)
    local accesses, queries = reach:of(system)
    entry.phase, entry.dynamic = system.phase and printable(system.phase), system.body == nil
    for _, found in ipairs(accesses) do
        self:link(entry, "systems", found, { access = found.access })
    end
    for _, query in ipairs(queries) do
        local used = self.entries[query]
        entry.dynamic = entry.dynamic or query.isDynamic or false
        if used then
            table.insert(used.systems, { id = entry.id, name = entry.name, at = entry.at })
            -- A scheduled system owns no query by construction, so those that it loops over count.
            used.standalone = used.standalone and query.owner ~= system and system.query ~= nil
        end
    end
end

--- Everything that `tecs explore` shows.
---@return table
function Reporter:everything()
    for _, component in ipairs(self.model.components) do
        if self.isChosen[component.node.file] then
            self:component(component)
        end
    end
    local queries, systems, reach = self:queries(), list(), Reach.new(self.model)
    for _, system in ipairs(self.model.systems) do
        if self.isChosen[system.node.file] then
            self:fillSystem(system, self:addEntry(system, systems), reach)
        end
    end
    return {
        version = REPORT_VERSION,
        root = printable(self.root),
        components = self.components,
        systems = systems,
        queries = queries,
        insights = self:findings(findInsights(self.model), list()),
        errors = self:errors(),
    }
end

---@param model tecs.analysis.Model
---@param root string The working directory.
---@return tecs.analysis.Reporter
function Reporter.new(model, root)
    local isChosen = {}
    for _, file in ipairs(model.values.project.chosen) do
        isChosen[file] = true
    end
    local self =
        { model = model, root = root, isChosen = isChosen, entries = {}, components = list() }
    return (setmetatable(self, Reporter))
end

return Reporter
