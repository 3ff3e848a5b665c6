--- Finds the licence of each thing that a program carries or links.
local files = require("tecs.io.files")
local system = require("tecs.internal.shipping.system")

---@class tecs.shipping.Dependency
---@field name string
---@field library string? Its file in the folder of libraries. Others are part of the executable.
---@field origin string Where its source can be had.
---@field license string? The file of its terms, in the folder of licences.

local licenses = {}

--- What is compiled into the engine, and into the Lua host, with each one's Debian package.
licenses.embedded = {
    { name = "cglm", package = "libcglm-dev" },
    { name = "DejaVuSans", package = "fonts-dejavu-core" },
    { name = "luacheck", package = "lua-check", isOfHost = true },
    { name = "stb", package = "libstb-dev" },
    { name = "xxHash", package = "libxxhash-dev" },
}

local COMMON_FOLDER = "/usr/share/common-licenses/"

--- Debian's copyright files leave out the long licences, and name them in a common folder.
---@param text string
---@return string
local function withCommonTexts(text)
    local parts, seen = { text }, {}
    for name in text:gmatch("common%-licenses/([%w.-]*%w)") do
        local terms = not seen[name] and files.read(COMMON_FOLDER .. name)
        parts[#parts + 1] = terms and ("\n\n==== %s ====\n\n%s"):format(name, terms) or nil
        seen[name] = true
    end
    return (table.concat(parts))
end

---@class tecs.shipping.Licenses
---@field package folders string[]
---@field package owners table<string, string>? Debian's package for each library's file name.
---@field package sources table<string, string>?
local Finder = {}
Finder.__index = Finder

--- One search for all, since each reads the whole of dpkg's database. It fails if any is unknown.
---@param paths string[]
function Finder:askDebian(paths)
    local args = { "dpkg-query", "--search" }
    for _, path in ipairs(paths) do
        table.insert(args, "*" .. path:gsub("^/usr", ""):gsub("[][*?\\]", "\\%0"))
    end
    local output, reason = system.try({ args = args })
    self.owners, self.sources = {}, {}
    for package, path in (output or reason or ""):gmatch("\n?([%w.+-]+)[:%w]*: (/[^\n]+)") do
        self.owners[path:gsub("^/usr", "")] = package
    end
    local format = "--showformat=${Package} ${source:Package} ${source:Version}\n"
    local listing = system.try({ args = { "dpkg-query", "--show", format } }) or ""
    for package, source in listing:gmatch("(%S+) ([^\n]+)") do
        self.sources[package] = source
    end
end

--- A file NAME.txt in one of the folders wins, and its first line may give the origin.
---@param name string
---@param path string? Of a library, without links.
---@param package string? Debian's, for what is no library.
---@return string text
---@return string origin
function Finder:find(name, path, package)
    local folders = { unpack(self.folders) }
    folders[#folders + 1] = path and system.parentOf(path) .. "/../licenses"
    for _, folder in ipairs(folders) do
        local text = files.read(("%s/%s.txt"):format(folder, name))
        if text and text:find("%S") then
            return text, text:match("^Origin: ([^\r\n]*)") or "its authors"
        end
    end
    package = package or path and self.owners[path:gsub("^/usr", "")]
    local text = package and files.read(("/usr/share/doc/%s/copyright"):format(package))
    if not text then
        system.fail("no licence is known for %s; put its terms in licenses/%s.txt", path or name,
            name)
    end
    local origin = "Debian's source package " .. (self.sources[package] or package)
    return ("Origin: %s\n\n%s"):format(origin, withCommonTexts(text --[[@as string]])), origin
end

---@param folders string[] Where a file NAME.txt may be.
---@param libraries string[] The paths that will be asked about.
---@return tecs.shipping.Licenses
function licenses.newFinder(folders, libraries)
    local finder = setmetatable({ folders = folders }, Finder)
    finder:askDebian(libraries)
    return finder
end

---@param dependencies tecs.shipping.Dependency[]
---@return string
function licenses.notices(dependencies)
    local lines = {
        "# Third-party notices",
        "",
        "This program includes the work listed below, under the terms in `licenses/`. Each shared",
        "library is unchanged but for its search path, and may be replaced by a compatible build.",
        "",
        "| Work | As | Source | Terms |",
        "|---|---|---|---|",
    }
    for _, dependency in ipairs(dependencies) do
        table.insert(lines, ("| %s | %s | %s | licenses/%s |"):format(dependency.name,
            dependency.library or "Part of the executable", dependency.origin, dependency.license))
    end
    return table.concat(lines, "\n") .. "\n"
end

return licenses
