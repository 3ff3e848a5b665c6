--- Reads the pages of the manual. A page's path starts at the root of the repository.
local files = tecs.io.files
local pages = {}

function pages.list(root)
    local paths = { "README.md" }
    for _, path in ipairs(assert(files.glob(root .. "/docs"))) do
        if path:find("%.md$") then
            table.insert(paths, "docs/" .. path)
        end
    end
    return paths
end

--- Gives the `blocks` between fences, and the lines of `prose`, where a block's lines are empty.
function pages.read(root, path)
    local page = { path = path, blocks = {}, prose = {} }
    local block
    for line in assert(files.lines(root .. "/" .. path)) do
        local language = line:match("^%s*```%s*(%S*)")
        table.insert(page.prose, (block or language) and "" or line)
        if language and block then
            block = nil
        elseif language then
            block = { page = path, line = #page.prose + 1, language = language:lower(), code = "" }
            block.place = path .. ":" .. block.line
            table.insert(page.blocks, block)
        elseif block then
            block.code = block.code .. line .. "\n"
        end
    end
    assert(not block, path .. " has a fence that is never closed")
    return page
end

--- The file that supplies what a page takes for granted, or nil if it needs none.
function pages.contextOf(root, path, extension)
    local name = path:gsub("^docs/", ""):gsub("%.md$", "")
    local file = ("%s/tests/docs/context/%s.%s"):format(root, name, extension)
    return files.isFile(file) and file or nil
end

return pages
