--- The C reference: a page for each folder of public headers.
local headers = require("headers")

local function bullet(indent, code, doc)
    return ("%s- `%s`%s"):format(indent, code, doc and " " .. doc or "")
end

--- Members without a comment share a line, which keeps a long enum short.
local function addMembers(lines, members)
    local bare = {}
    local function flush()
        lines[#lines + 1] = #bare > 0 and bullet("  ", table.concat(bare, " ")) or nil
        bare = {}
    end
    for _, member in ipairs(members) do
        if member.doc then
            flush()
            table.insert(lines, bullet("  ", member.code, member.doc))
        else
            table.insert(bare, member.code)
        end
    end
    flush()
end

local function section(name, text)
    local opening, declarations = headers.read(text)
    local lines = { ("## [tecs/%s](../../../include/tecs/%s)\n"):format(name, name), opening }
    for _, declaration in ipairs(declarations) do
        table.insert(lines, bullet("", declaration.code, declaration.doc))
        addMembers(lines, declaration.members)
    end
    return (table.concat(lines, "\n"):gsub("\n*$", "\n"))
end

--- Returns the sections of each page, by its name.
return function(include)
    local files, pages = tecs.io.files, {}
    local names = assert(files.glob(include))
    table.sort(names)
    for _, name in ipairs(names) do
        if name:find("%.h$") then
            local folder = name:match("^[^/.]+")
            local page = files.isDirectory(include .. "/" .. folder) and folder
                or (name == "tiled.h" or name == "tmx.h") and "tiled" or "base"
            pages[page] = pages[page] or {}
            table.insert(pages[page], section(name, assert(files.read(include .. "/" .. name))))
        end
    end
    return pages
end
