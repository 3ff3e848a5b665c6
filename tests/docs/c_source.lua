--- Turns the C blocks of the manual into the sources of one program, with a file for each page.
---
--- A block's definitions go to file scope, and its statements into a function that has `world` and
--- `scope`. Any other name comes from the page's header in context/. That may also define `set_up`
--- and `check`, which run before and after the statements of each block.
local notRun, pages = require("not_run"), require("pages")
local cSource = {}

local DEFINITIONS = { "^#", "^static ", "^typedef ", "^int main%(", "^TECS_COMPONENT", "^TECS_TAG" }

local function startsDefinition(line)
    for _, pattern in ipairs(DEFINITIONS) do
        if line:find(pattern) then
            return true
        end
    end
    return false
end

local function count(text, pattern)
    return select(2, text:gsub(pattern, ""))
end

--- Both halves keep every line in its place, so that the compiler's messages point at the page.
local function split(block)
    local origin = ('#line %d "%s"'):format(block.line, block.page)
    local definitions, statements = { origin }, { origin }
    local depth, defining = 0, false
    for line in block.code:gmatch("(.-)\n") do
        defining = defining or (depth == 0 and startsDefinition(line))
        table.insert(definitions, defining and line or "")
        table.insert(statements, defining and "" or line)
        local code = line:gsub('%b""', '""'):gsub("%s*//.*", "")
        depth = depth + count(code, "{") - count(code, "}")
        if depth == 0 and (code:find("[;}]$") or code:find("^#")) then
            defining = false
        end
    end
    return table.concat(definitions, "\n"), table.concat(statements, "\n")
end

local FUNCTION = [[
tecs_result %s(tecs_world *world, tecs_scope *scope)
{
%s
{
%s
}
%s
return TECS_OK;
}]]

local function sourceOf(root, page, name, entries)
    local file = pages.contextOf(root, page.path, "h")
    local context = file and assert(tecs.io.files.read(file)) or ""
    local before = context:find(" set_up(", 1, true) and "TECS_TRY(set_up(world));" or ""
    local after = context:find(" check(", 1, true) and "TECS_TRY(check(world));" or ""
    local parts = { '#include "program.h"', file and ('#include "%s"'):format(file) or "" }
    for _, block in ipairs(page.blocks) do
        if block.language == "c" then
            local symbol = ("%s_line%d"):format(name, block.line)
            local definitions, statements = split(block)
            if definitions:find("\nint main%(") then
                statements = ("if (%s_main(argc, argv) != 0) { return TECS_ERR_CALLBACK; }")
                    :format(symbol)
            end
            table.insert(parts, ("#undef main\n#define main %s_main"):format(symbol))
            table.insert(parts, definitions)
            table.insert(parts, FUNCTION:format(symbol, before, statements, after))
            if notRun.allows(block) then
                table.insert(entries, { block = block, symbol = symbol })
            end
        end
    end
    return #parts > 2 and table.concat(parts, "\n") .. "\n" or nil
end

local function tableOf(entries)
    local declarations, rows = { '#include "program.h"' }, { "const manual_block blocks[] = {" }
    for _, entry in ipairs(entries) do
        local block = entry.block
        local isProgram = block.code:find("tecs_app_main", 1, true) ~= nil
        table.insert(declarations, ("manual_statements %s;"):format(entry.symbol))
        table.insert(rows, ('{"%s", %d, %s, %s},')
            :format(block.page, block.line, entry.symbol, isProgram))
    end
    return ("%s\n%s\n{0}};\n"):format(table.concat(declarations, "\n"), table.concat(rows, "\n"))
end

--- Gives each file's text by its name, and the set of pages that have a block to run.
function cSource.generate(root, manual)
    local sources, entries, runnable = {}, {}, {}
    for _, page in ipairs(manual) do
        local name = page.path:gsub("%W", "_")
        sources[name .. ".c"] = sourceOf(root, page, name, entries)
    end
    sources["blocks.c"] = tableOf(entries)
    for _, entry in ipairs(entries) do
        runnable[entry.block.page] = true
    end
    return sources, runnable
end

return cSource
