--- Writes a report as one HTML page that needs nothing else.
local frame = require("tecs.internal.analysis.page_frame")
local text = require("tecs.internal.analysis.text")

local entities =
    { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&#39;" }

---@param words string
---@return string
local function escape(words)
    return (words:gsub("[&<>\"']", entities))
end

---@param character string
---@return string
local function percentEncode(character)
    return (("%%%02X"):format(character:byte()))
end

---@class tecs.analysis.Page
---@field root string
local Page = {}
Page.__index = Page

---@param at tecs.analysis.Position?
---@return string
function Page:link(at)
    if not at then
        return '<span class="at">built in</span>'
    end
    local path = at.file:sub(1, 1) == "/" and at.file or self.root .. "/" .. at.file
    return (('<a class="at" href="vscode://file%s:%d:%d">%s</a>'):format(
        path:gsub("[^%w/._~-]", percentEncode), at.line, at.column, escape(text.position(at))))
end

---@param title string
---@param tab string Where the names lead.
---@param uses table[]
---@return string
function Page:uses(title, tab, uses)
    local rows = {}
    for index, use in ipairs(uses) do
        local name, how = escape(use.name), text.use(use)
        if use.id then
            name = ('<a href="#%s-%d">%s</a>'):format(tab, use.id, name)
        end
        rows[index] = ('<tr><td>%s<td><span class="use %s">%s</span><td>%s'):format(
            name, how:gsub("%A", ""), how, self:link(use.at))
    end
    return #rows > 0
        and ("<table><caption>%s</caption>%s</table>"):format(title, table.concat(rows)) or ""
end

---@param tab string
---@param entry table
---@param remark string
---@param body string
---@return string
function Page:card(tab, entry, remark, body)
    return (('<article id="%s-%d"><h2>%s</h2>%s<p>%s</p>%s</article>\n'):format(
        tab, entry.id, escape(entry.name), self:link(entry.at), escape(remark), body))
end

---@param tab "components"|"systems"|"queries"|"insights"
---@param entry table
---@return string
function Page:entry(tab, entry)
    if tab == "insights" then
        return (("<article><h2>%s</h2>%s<p>%s</p></article>\n"):format(
            entry.kind or "error", self:link(entry.at), escape(entry.message)))
    elseif tab == "components" then
        return (self:card(tab, entry, text.schema(entry),
            self:uses("Systems", "systems", entry.systems) .. self:uses("Queries", "queries",
                entry.queries)))
    end
    return (self:card(tab, entry, text.remark(entry),
        self:uses("Components", "components", entry.components)))
end

---@param report table
---@return string
return function(report)
    local self = setmetatable({ root = report.root }, Page)
    local tabs, sections = {}, {}
    for index, title in ipairs({ "Components", "Systems", "Queries", "Insights" }) do
        local tab, cards = title:lower(), {}
        for _, entries in ipairs({ tab == "insights" and report.errors or {}, report[tab] }) do
            for _, entry in ipairs(entries) do
                table.insert(cards, self:entry(tab, entry))
            end
        end
        tabs[index] = ('<a href="#%s">%s <b>%d</b></a>'):format(tab, title, #cards)
        sections[index] = ('<section id="%s">\n%s</section>\n'):format(
            tab, #cards > 0 and table.concat(cards) or "<p>None.</p>")
    end
    local parts = { TABS = table.concat(tabs), SECTIONS = table.concat(sections) }
    return (frame:gsub("{{(%u+)}}", parts))
end
