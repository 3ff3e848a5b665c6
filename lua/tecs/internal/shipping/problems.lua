--- `tecs check-package`: finds what would stop a package from running elsewhere, or from being
--- passed on. It only reads.
local bundle = require("tecs.internal.shipping.bundle")
local elf = require("tecs.internal.shipping.elf")
local ffi = require("ffi")
local files = require("tecs.io.files")
local json = require("tecs.data.json")
local system = require("tecs.internal.shipping.system")

ffi.cdef("int access(const char *path, int mode);")

local MAY_EXECUTE = 1

local compilerPatterns =
    { "^glslc", "^glslang", "^libglslang", "^libshaderc", "^dxc$", "^libdxcomp" }

---@class tecs.shipping.Inspection
---@field root string Absolute.
---@field resolve tecs.Resolve
---@field problems string[]
local Inspection = {}
Inspection.__index = Inspection

---@param format string
---@param ... any
function Inspection:report(format, ...)
    table.insert(self.problems, format:format(...))
end

--- The contents of a file that must be there.
---@param path string
---@param what string
---@return string?
function Inspection:require(path, what)
    local bytes = files.read(self.root .. "/" .. path)
    if not bytes or not bytes:find("%S") then
        return self:report("%s: %s is missing or empty", path, what)
    end
    return bytes
end

---@param path string
---@param what string
---@return table
function Inspection:requireJson(path, what)
    local text = self:require(path, what)
    local value = text and json.decode(text)
    if text and type(value) ~= "table" then
        self:report("%s: %s is damaged", path, what)
    end
    return type(value) == "table" and value or {}
end

---@param build table
function Inspection:shaderPack(build)
    local path = "share/tecs/shaders.pack"
    local pack = self:require(path, "the shader pack")
    local checksum = pack and system.checksum(pack)
    local isAsBuilt = checksum == (build.shaderPackChecksum or checksum)
    if pack and (pack:sub(1, 8) ~= "TECSGLSL" or not isAsBuilt) then
        self:report("%s: the shader pack is damaged, or is not the one that was built", path)
    end
end

---@return table
function Inspection:buildInformation()
    local path, reported = "share/tecs/build.json", #self.problems
    local build = self:requireJson(path, "the build information")
    if #self.problems == reported and type(build.executable) ~= "string" then
        self:report("%s: the build information is damaged", path)
    end
    return build
end

--- Returns the libraries that the inventory declares.
---@return table<string, true>
function Inspection:inventory()
    local notices = self:require("share/tecs/THIRD_PARTY_NOTICES.md", "the notice")
    local listed = self:requireJson("share/tecs/dependencies.json", "the inventory").dependencies
    local declared = {}
    for _, entry in ipairs(type(listed) == "table" and listed or {}) do
        entry = type(entry) == "table" and entry or {}
        local name = tostring(entry.name)
        self:require("share/tecs/licenses/" .. tostring(entry.license), "the licence of " .. name)
        if notices and not notices:find("| " .. name .. " |", 1, true) then
            self:report("share/tecs/THIRD_PARTY_NOTICES.md: it has no notice for %s", name)
        end
        if entry.library then
            declared["lib/" .. tostring(entry.library)] = true
            self:require("lib/" .. tostring(entry.library), "a declared library")
        end
    end
    return declared
end

---@param path string
---@return boolean
function Inspection:holds(path)
    local real = self.resolve(path)
    return real ~= nil and (real .. "/"):sub(1, #self.root + 1) == self.root .. "/"
end

--- The folders of the package in which the file looks for libraries.
---@param path string
---@param linkage tecs.shipping.Linkage
---@return string[]
function Inspection:searchedFolders(path, linkage)
    local folders = {}
    for _, searchPath in ipairs(linkage.paths) do
        for part in (searchPath.text .. ":"):gmatch("([^:]*):") do
            local rest = part:match("^%$ORIGIN(.*)") or part:match("^%${ORIGIN}(.*)")
            local folder = rest and system.parentOf(self.root .. "/" .. path) .. rest
            if folder and self:holds(folder) then
                table.insert(folders, folder)
            else
                self:report("%s: the search path '%s' leaves the package", path, part)
            end
        end
    end
    return folders
end

---@param name string
---@return boolean
local function isCompiler(name)
    for _, pattern in ipairs(compilerPatterns) do
        if name:find(pattern) then
            return true
        end
    end
    return false
end

--- Returns the folders that its libraries inherit.
---@param path string
---@param linkage tecs.shipping.Linkage
---@param inherited string[]
---@return string[]
function Inspection:links(path, linkage, inherited)
    local folders = self:searchedFolders(path, linkage)
    for _, folder in ipairs(linkage.isInherited and inherited or {}) do
        table.insert(folders, folder)
    end
    for _, name in ipairs(linkage.needed) do
        local isFound = bundle.isOfSystem(name)
        for _, folder in ipairs(folders) do
            isFound = isFound or files.isFile(folder .. "/" .. name)
        end
        if name:find("/") and not bundle.isOfSystem(name) then
            self:report("%s: it links %s by path", path, name)
        elseif not isFound then
            self:report("%s: it needs %s, which it cannot reach in the package", path, name)
        end
    end
    return linkage.isInherited and folders or {}
end

---@param path string
---@return tecs.shipping.Linkage?
function Inspection:linkageOf(path)
    return (elf.linkageOf(files.read(self.root .. "/" .. path) or ""))
end

--- Returns the folders that its libraries inherit.
---@return string[]
function Inspection:executable()
    local names = files.list(self.root .. "/bin") or {}
    local linkage = names[1] and self:linkageOf("bin/" .. names[1])
    if #names > 1 then
        self:report("bin: it must hold one executable, but has %s", table.concat(names, ", "))
    elseif not linkage then
        self:report("bin: there is no executable")
    elseif ffi.C.access(self.root .. "/bin/" .. names[1], MAY_EXECUTE) ~= 0 then
        self:report("bin/%s: it lacks the permission to execute", names[1])
    end
    for _, name in ipairs(names) do
        linkage = self:linkageOf("bin/" .. name)
        if linkage then
            return (self:links("bin/" .. name, linkage, {}))
        end
    end
    -- As an executable would have it, so that its absence is not blamed on every library too.
    return { self.root .. "/lib" }
end

---@param path string
---@param declared table<string, true>
---@param inherited string[]
function Inspection:file(path, declared, inherited)
    local name = system.nameOf(path)
    if not self:holds(self.root .. "/" .. path) then
        return self:report("%s: the link leaves the package", path)
    elseif isCompiler(name) and not path:find("^share/tecs/licenses/") then
        self:report("%s: a package must not hold a shader compiler", path)
    end
    if not path:find("^lib/") and not name:find("%.so[.%d]*$") then
        return
    end
    local linkage = self:linkageOf(path)
    if path:find("^game/") then
        local license = ("licenses/%s.txt"):format(name:match("^(.-)%.so"))
        self:require("share/tecs/" .. license, ("the project's %s, for %s,"):format(license, path))
    elseif not declared[path] then
        self:report("%s: this library is not in the inventory, and has no licence", path)
    elseif not linkage then
        self:report("%s: this library is damaged", path)
    end
    if linkage then
        self:links(path, linkage, inherited)
    end
end

---@param root string Absolute, and without links.
---@param resolve tecs.Resolve
---@return string[] problems
return function(root, resolve)
    local self = setmetatable({ root = root, resolve = resolve, problems = {} }, Inspection)
    local inherited = self:executable()
    local build = self:buildInformation()
    self:shaderPack(build)
    if build.entry then
        self:require("game/tecs.lua", "the manifest")
        self:require("game/" .. tostring(build.entry), "the game's entry")
    end
    local declared = self:inventory()
    for _, path in ipairs(files.glob(root) or {}) do
        self:file(path, declared, inherited)
    end
    return self.problems
end
