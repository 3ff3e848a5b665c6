--- Reads the declarations of a public header, with their comments.
local headers = {}

local function squeeze(text)
    return (text:gsub("%s+", " "):gsub("^ ", ""):gsub(" $", ""):gsub("%( ", "("))
end

local function join(first, second)
    return first and second and first .. " " .. second or first or second
end

local function depthChange(code)
    return select(2, code:gsub("{", "")) - select(2, code:gsub("}", ""))
end

--- Gives each line's code and comment. It leaves out what only C++ compiles, and joins the lines
--- of a macro.
local function linesOf(text)
    local lines, isForCpp = {}, false
    for line in text:gsub("\\\n", " "):gmatch("(.-)\n") do
        if line:find("^#ifdef __cplusplus") or line:find("^#else") or line:find("^#endif") then
            isForCpp = line:find("^#ifdef") ~= nil
        elseif not isForCpp then
            local code, marks, comment = line:match("^(.-)(//[/<]*) ?(.*)")
            local isDoc = marks and #marks > 2
            table.insert(lines, { code = squeeze(code or line), doc = isDoc and comment or nil })
        end
    end
    return lines
end

--- Splits lines into statements, each with the comments above and beside it. One with a body in
--- braces has the body's lines as `inner`.
local function statementsOf(lines, terminator)
    local statements, current, depth = {}, { code = "" }, 0
    for _, line in ipairs(lines) do
        local after = depth + (line.code:find("^#") and 0 or depthChange(line.code))
        if depth > 0 and after > 0 then
            table.insert(current.inner, line)
        else
            current.code = squeeze(current.code .. " " .. line.code)
            current.doc = join(current.doc, line.doc ~= "" and line.doc or nil)
            current.inner = current.inner or after > 0 and {} or nil
        end
        depth = after
        local code = current.code
        local isWhole = code:find(terminator) or code:find("^#") or code:find("_DECLARATIONS$")
        if depth == 0 and (isWhole or code == "" and not line.doc) then
            statements[#statements + 1] = code ~= "" and current or nil
            current = { code = "" }
        end
    end
    statements[#statements + 1] = current.code ~= "" and current or nil
    return statements
end

--- Nil for what is no part of the API. A name that ends in an underscore is private.
local function present(code)
    local component = code:match("^TECS_[%u_]+_%((tecs_[%w_]+)")
    local macro, parameters = code:match("^#define ([%w_]+)(%b())")
    if component then
        return ("TECS_ID(%s)"):format(component)
    elseif code:find("^#define .*__attribute__") then
        return nil
    elseif macro then
        return not macro:find("_$") and "#define " .. macro .. parameters or nil
    elseif code:find("^#define") then
        local name = code:match("^#define ([%w_]+) ")
        return name and not name:find("_$") and code or nil
    elseif code:find("^#") or code:find("_DECLARATIONS$") or code:find("^[^(]*_%(") then
        return nil
    elseif code:find("^static inline ") then
        return code:match("^static inline (.-%b())")
    end
    return (code:gsub("^TECS_API ", ""):gsub(" TECS_PRINTF%b()", ""):gsub("[;,]$", ""))
end

--- Returns the lines of the opening comment, and a list of `{code, doc, members}`.
function headers.read(text)
    local opening, rest = text:match("^(.-)(#ifndef .*)")
    local declarations = {}
    for _, statement in ipairs(statementsOf(linesOf(rest), "[;}]$")) do
        local code = present(statement.code)
        local hasMembers = code and statement.inner and not statement.code:find("^static")
        local members = {}
        if hasMembers then
            members = statementsOf(statement.inner, code:find("^[%a ]*enum") and ",$" or ";$")
            code = code:match("^(.-) ?{"):gsub("^typedef ", "")
        end
        declarations[#declarations + 1] =
            code and { code = code, doc = statement.doc, members = members }
    end
    return opening:gsub("/// ?", ""), declarations
end

return headers
