--- Finds, reads and parses the Lua files of a project. It runs none of them.
local files = require("tecs.io.files")
local syntax = require("tecs.internal.analysis.syntax")

local LARGEST_FILE = 16 * 2 ^ 20
local skippedFolders = { build = true, node_modules = true, out = true }

---@class tecs.analysis.Project
---@field files tecs.analysis.File[] All that were read.
---@field chosen tecs.analysis.File[] Those that the user asked about.
---@field globals table<string, tecs.analysis.Variable>
---@field manifest tecs.analysis.File?
---@field modules table<tecs.analysis.Node, tecs.analysis.File> What each `require` loads.
---@field package byPath table<string, tecs.analysis.File>
---@field package resolve fun(path: string): string?, string?
local Project = {}
Project.__index = Project

---@param path string
---@return string? parent Empty for the root, and nil above it.
local function parentOf(path)
    return (path:match("^(.*)/[^/]*$"))
end

---@param path string
---@return string? text
---@return string? reason
local function read(path)
    local info = files.info(path)
    if info and info.size > LARGEST_FILE then
        return nil, "it is larger than 16 MiB"
    end
    return files.read(path)
end

---@param path string Absolute, and without links.
---@return tecs.analysis.File
function Project:load(path)
    if not self.byPath[path] then
        local text, reason = read(path)
        local file = syntax.parse(path, text or "", self.globals)
        file.failure = file.failure or reason and { line = 1, column = 1, message = reason } or nil
        self.byPath[path] = file
        table.insert(self.files, file)
    end
    return self.byPath[path]
end

---@param folder string
---@param found tecs.analysis.File[]
---@param visited table<string, true> A link may lead back to a folder above.
function Project:loadFolder(folder, found, visited)
    visited[folder] = true
    for _, name in ipairs(files.list(folder) or {}) do
        local path = name:sub(1, 1) ~= "." and self.resolve(folder .. "/" .. name)
        if path and name:find("%.lua$") and files.isFile(path) then
            table.insert(found, self:load(path))
        elseif path and not visited[path] and not skippedFolders[name]
            and files.isDirectory(path) then
            self:loadFolder(path, found, visited)
        end
    end
end

--- The files around a path may define its globals, so the game that holds it is read as well.
---@param path string
function Project:loadSurroundings(path)
    local start = files.isDirectory(path) and path or parentOf(path)
    local folder = start
    while folder and not files.isFile(folder .. "/tecs.lua") do
        folder = parentOf(folder)
    end
    if folder then
        self.manifest = self.manifest or self:load(folder .. "/tecs.lua")
    elseif files.isFile(start .. "/main.lua") then
        folder = start
    end
    if folder and folder ~= path and folder ~= "" then
        self:loadFolder(folder, {}, {})
    end
end

--- Looks beside the nearest entry first, as `tecs run` does, and then in each folder above.
---@param from tecs.analysis.File
---@param name string
---@return string?
function Project:findModule(from, name)
    local stem, fallback = name:gsub("%.", "/"), nil
    local folder = parentOf(from.path)
    while folder do
        for _, pattern in ipairs({ "%s/%s.lua", "%s/%s/init.lua" }) do
            local path = pattern:format(folder, stem)
            if files.isFile(path) and files.isFile(folder .. "/main.lua") then
                return (self.resolve(path))
            end
            fallback = fallback or files.isFile(path) and self.resolve(path) or nil
        end
        folder = not files.isFile(folder .. "/tecs.lua") and parentOf(folder) or nil
    end
    return fallback
end

--- The name that a call of `require` gives, if it is one and the name is written out.
---@param call tecs.analysis.Node
---@return string?
function Project.requiredName(call)
    local variable = call.tag == "Call" and call[1].variable
    local isRequire = variable and variable.isGlobal and variable.name == "require"
    return isRequire and syntax.textOf(call[2]) or nil
end

--- Files that are loaded meanwhile join the end of the list, so each is visited once.
function Project:followRequires()
    local found = {}
    for _, file in ipairs(self.files) do
        for _, call in ipairs(file.calls) do
            local name = Project.requiredName(call)
            if name and not package.preload[name] and not name:find("%z") then
                local key = parentOf(file.path) .. "\0" .. name
                if found[key] == nil then
                    found[key] = self:findModule(file, name) or false
                end
                self.modules[call] = found[key] and self:load(found[key]) or nil
            end
        end
    end
end

--- The nearest folder with a tecs.lua, at or above this one; failing that, this one.
---@param folder string
---@return string
function Project.around(folder)
    local above = folder
    while above and not files.isFile(above .. "/tecs.lua") do
        above = above:match("^(.+)/[^/]*$")
    end
    return above or folder
end

---@param paths string[] Files and folders.
---@param resolve fun(path: string): string?, string? Gives a path's absolute form.
---@return tecs.analysis.Project? project
---@return string? reason
function Project.open(paths, resolve)
    local self = setmetatable(
        { files = {}, chosen = {}, globals = {}, modules = {}, byPath = {}, resolve = resolve },
        Project)
    local found = {}
    for _, given in ipairs(paths) do
        local path, reason = resolve(given)
        if not path then
            return nil, reason
        elseif files.isDirectory(path) then
            self:loadFolder(path, found, {})
        else
            table.insert(found, self:load(path))
        end
        self:loadSurroundings(path)
    end
    local isChosen = {}
    for _, file in ipairs(found) do
        self.chosen[#self.chosen + 1] = not isChosen[file] and file or nil
        isChosen[file] = true
    end
    self:followRequires()
    return self
end

return Project
