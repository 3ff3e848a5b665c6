--- Writes classes as a LuaLS definition file.
local definitions = {}

---@param lines string[]
---@param doc string?
local function addDoc(lines, doc)
    lines[#lines + 1] = doc and "--- " .. doc
end

---@param ... string? Words, of which any may be nil.
---@return string
local function tag(...)
    local words = {}
    for index = 1, select("#", ...) do
        words[#words + 1] = select(index, ...)
    end
    return "---@" .. table.concat(words, " ")
end

---@param slot tecs.types.Slot|tecs.types.Member
---@return string
local function label(slot)
    return slot.name .. (slot.isOptional and "?" or "")
end

--- A method that another class lent takes its new owner as `self`.
---@param member tecs.types.Member
---@param owner string
---@return string
function definitions.typeOf(member, owner)
    local declared = member.type or member.class and member.class.name or "any"
    return (declared:gsub("^fun%(self: [%w.]+", "fun(self: " .. owner))
end

---@param lines string[]
---@param member tecs.types.Member
local function addFunction(lines, member)
    local signature, names = member.signature --[[@as tecs.types.Signature]], {}
    local isMethod = signature.params[1] and signature.params[1].name == "self"
    addDoc(lines, member.doc)
    lines[#lines + 1] = signature.generic and tag("generic", signature.generic)
    for index = isMethod and 2 or 1, #signature.params do
        local param = signature.params[index]
        table.insert(names, param.name)
        table.insert(lines, tag("param", label(param), param.type or "any", param.doc))
    end
    for _, result in ipairs(signature.returns) do
        local doc = result.doc and "# " .. result.doc
        table.insert(lines, tag("return", result.type, result.name, doc))
    end
    for _, overload in ipairs(signature.overloads) do
        table.insert(lines, tag("overload", overload))
    end
    table.insert(lines, ("function class%s%s(%s) end\n")
        :format(isMethod and ":" or ".", member.name, table.concat(names, ", ")))
end

---@param lines string[]
---@param class tecs.types.Class
local function addClass(lines, class)
    local parents = #class.parents > 0 and ": " .. table.concat(class.parents, ", ") or ""
    local functions = {}
    table.insert(lines, tag("class", class.name .. parents))
    for _, member in ipairs(class:publicMembers()) do
        if member.signature then
            addFunction(functions, member)
        else
            addDoc(lines, member.doc)
            addDoc(lines, member.default and ("By default %s."):format(member.default))
            table.insert(lines, tag("field", label(member), definitions.typeOf(member, class.name)))
        end
    end
    for _, overload in ipairs(class.overloads) do
        table.insert(lines, tag("overload", overload))
    end
    if #functions > 0 then
        table.insert(lines, "local class = {}\n\n" .. table.concat(functions, "\n"))
    end
end

---@param classes tecs.types.Class[]
---@return string
function definitions.render(classes)
    local blocks = {}
    for index, class in ipairs(classes) do
        local lines = {}
        addDoc(lines, class.doc)
        if class.alias then
            table.insert(lines, tag("alias", class.name, class.alias))
        else
            addClass(lines, class)
        end
        -- A file may have only 200 locals in scope.
        local text = table.concat(lines, "\n")
        blocks[index] = text:find("\nlocal class") and "do\n" .. text .. "end" or text
    end
    return table.concat(blocks, "\n\n") .. "\n"
end

return definitions
