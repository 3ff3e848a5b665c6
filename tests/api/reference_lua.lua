--- The Lua reference: a page for each module under `tecs`.
local definitions = require("tecs.internal.types.definitions")

--- `T[]` beside a component or event type is only there for the editor's inference.
local function plain(declared)
    return (declared:gsub("|T[%[%]]+$", ""))
end

local function slotsOf(slots, notes)
    local parts = {}
    for _, slot in ipairs(slots) do
        local label = slot.name and slot.name .. (slot.isOptional and "?: " or ": ") or ""
        parts[#parts + 1] = slot.name ~= "self" and label .. plain(slot.type or "any") or nil
        notes[#notes + 1] = slot.doc and (slot.name and "`" .. slot.name .. "`: " or "") .. slot.doc
    end
    return table.concat(parts, ", ")
end

local function describeFunction(member, notes)
    local signature = member.signature
    local isMethod = signature.params[1] and signature.params[1].name == "self"
    local params, results = slotsOf(signature.params, notes), slotsOf(signature.returns, notes)
    for _, overload in ipairs(signature.overloads) do
        table.insert(notes, ("Also `%s`."):format(overload))
    end
    results = results ~= "" and ": " .. results or ""
    return ("%s%s(%s)%s"):format(isMethod and ":" or "", member.name, params, results)
end

local function describe(member, class)
    local notes, declared = { member.doc }, definitions.typeOf(member, class.name)
    local code
    if member.signature then
        code = describeFunction(member, notes)
    elseif declared:find("^fun%(self") and not member.isOptional then
        code = ":" .. member.name .. "(" .. declared:match("^fun%(self[^,)]*,? ?(.*)")
    elseif declared:find("^fun%(") and class.path then
        code = member.name .. declared:sub(#"fun(")
    else
        code = ("%s%s: %s%s"):format(member.name, member.isOptional and "?" or "", declared,
            member.default and " = " .. member.default or "")
    end
    return table.concat({ "- `" .. code .. "`", unpack(notes) }, " ")
end

local function section(class)
    local title = class.path or class.name
    local lines = { ("%s %s\n"):format(class.path and "##" or "###", title) }
    lines[#lines + 1] = class.doc and class.doc .. "\n"
    lines[#lines + 1] = class.alias and ("`%s`\n"):format(class.alias)
    if #class.parents > 0 then
        table.insert(lines, ("Extends `%s`.\n"):format(table.concat(class.parents, "`, `")))
    end
    for _, overload in ipairs(class.overloads) do
        table.insert(lines, ("- Called as `%s`"):format(overload))
    end
    for _, member in ipairs(class:publicMembers()) do
        table.insert(lines, describe(member, class))
    end
    return (table.concat(lines, "\n"):gsub("\n*$", "\n"))
end

local function pageOf(class)
    local home = class.path or class.module
    if home and not home:find("^tecs%.internal") then
        return home:match("^tecs%.([^.]+)") or "app"
    end
    return pageOf(class.reachedFrom)
end

--- Returns the sections of each page, by its name. Tables come first, and then other classes.
return function(api)
    local pages, classes = {}, api:publicClasses()
    for _, wantsTables in ipairs({ true, false }) do
        for _, class in ipairs(classes) do
            -- Where a component is listed, so is its constructor.
            local isGeneratedType = not class.module and class.byName["[integer]"]
            if (class.path ~= nil) == wantsTables and not isGeneratedType then
                local page = pageOf(class)
                pages[page] = pages[page] or {}
                table.insert(pages[page], section(class))
            end
        end
    end
    return pages
end
