--- Writes a report as text.
local text = {}

---@param at tecs.analysis.Position
---@return string
function text.position(at)
    return (("%s:%d:%d"):format(at.file, at.line, at.column))
end

---@param component table
---@return string
function text.schema(component)
    if not component.schema then
        return component.storage == "tag" and "a tag" or "no known schema"
    end
    local fields = {}
    for index, field in ipairs(component.schema) do
        fields[index] = field.name .. ": " .. field.type
    end
    return "{" .. table.concat(fields, ", ") .. "}"
end

--- What there is to say about a system or a query besides its components.
---@param entry table
---@return string
function text.remark(entry)
    local remarks = { entry.phase }
    if entry.standalone ~= nil then
        local names = {}
        for index, system in ipairs(entry.standalone and {} or entry.systems) do
            names[index] = system.name
        end
        remarks[1] = entry.standalone and "standalone" or "of " .. table.concat(names, ", ")
    end
    remarks[#remarks + 1] = entry.dynamic and "partly unresolved" or nil
    return (table.concat(remarks, "; "))
end

--- How a component is used.
---@param use table
---@return string
function text.use(use)
    return use.resolved == false and "unresolved" or use.access or use.role
end

---@param report table
---@return string
function text.report(report)
    local lines = {}
    local function add(format, ...)
        lines[#lines + 1] = format:format(...):gsub(" +$", "")
    end
    local function addUses(prefix, uses)
        for _, use in ipairs(uses) do
            add("    %-28s %-17s %s", prefix .. use.name, text.use(use), text.position(use.at))
        end
    end
    add("Components (%d)", #report.components)
    for _, component in ipairs(report.components) do
        add("  %s %s  %s", component.name, text.schema(component),
            component.at and text.position(component.at) or "built in")
        addUses("system ", component.systems)
        addUses("query ", component.queries)
    end
    for _, title in ipairs({ "Systems", "Queries" }) do
        add("\n%s (%d)", title, #report[title:lower()])
        for _, entry in ipairs(report[title:lower()]) do
            add("  %s  %s  %s", entry.name, text.position(entry.at), text.remark(entry))
            addUses("", entry.components)
        end
    end
    add("\nInsights (%d)", #report.insights)
    for _, insight in ipairs(report.insights) do
        add("  %s: %s", text.position(insight.at), insight.message)
    end
    return table.concat(lines, "\n") .. "\n"
end

return text
