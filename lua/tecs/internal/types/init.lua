--- `tecs types`: writes LuaLS definitions of the engine, and of a project's own components.
local Api = require("tecs.internal.types.api")
local Model = require("tecs.internal.analysis.model")
local Project = require("tecs.internal.analysis.project")
local definitions = require("tecs.internal.types.definitions")
local files = require("tecs.io.files")
local game = require("tecs.internal.types.game")

local types = {}

local SUCCESS, FAILURE, MISUSE = 0, 1, 2
local FOLDER = ".tecs/types"
local NOTICE = "-- Written by `tecs types`, which will write over any change.\n\n"

local USAGE = [[
usage: tecs types [DIR]

Writes lua-language-server definitions of the engine, and of the components of the project that
holds the working directory. They go into DIR. Without DIR they go into the project's .tecs/types,
and the project gets a .luarc.json that names them, unless it has one.
]]

local SETTINGS = ([[
{
  "runtime.version": "LuaJIT",
  "workspace.library": ["%s"],
  "workspace.ignoreDir": ["build", "out"],
  "workspace.checkThirdParty": false
}
]]):format(FOLDER)

---@param name string
---@param class string
---@return string
local function global(name, class)
    return ("\n---@type %s\n%s = nil\n"):format(class, name)
end

---@param project tecs.analysis.Project
---@return table<string, string> texts By file name.
local function render(project)
    local api, model = Api.gather(), Model.build(project)
    local public = api:publicClasses()
    game.captureNames(api)
    local texts = {
        ["engine.lua"] = "---@meta _\n" .. NOTICE .. definitions.render(public)
            .. global("tecs", "tecs"),
        ["game.lua"] = "---@meta _\n" .. NOTICE .. definitions.render(game.classes(model, project))
            .. (model.values:hasSimpleGlobal() and global("ecs", "tecs.simple") or ""),
    }
    for module, class in pairs(api.modules) do
        texts[("modules/%s.lua"):format(module)] =
            ("---@meta %s\n%s---@type %s\nlocal module\nreturn module\n"):format(module, NOTICE, class)
    end
    return texts
end

---@param projectFolder string
---@param folder string
---@param resolve tecs.analysis.Resolve
---@return boolean written
---@return string? reason
local function writeInto(projectFolder, folder, resolve)
    local project, unreadable = Project.open({ projectFolder }, resolve)
    if not project then
        return false, unreadable
    end
    for _, file in ipairs(project.files) do
        if file.failure then
            io.stderr:write(("%s:%d:%d: %s; its components are left out\n")
                :format(file.path, file.failure.line, file.failure.column, file.failure.message))
        end
    end
    local written, reason = files.createDirectory(folder .. "/modules")
    for name, text in pairs(written and render(project) or {}) do
        -- An editor reads a file again whenever it is written.
        if written and files.read(folder .. "/" .. name) ~= text then
            written, reason = files.write(folder .. "/" .. name, text)
        end
    end
    return written, reason
end

--- Writes the definitions into the project, and a .luarc.json unless there is one.
---@param projectFolder string
---@param resolve tecs.analysis.Resolve
---@return boolean written
---@return string? reason
function types.write(projectFolder, resolve)
    local written, reason = writeInto(projectFolder, projectFolder .. "/" .. FOLDER, resolve)
    local settings = projectFolder .. "/.luarc.json"
    if written and not files.exists(settings) and not files.exists(settings .. "c") then
        return files.write(settings, SETTINGS)
    end
    return written, reason
end

---@param message string?
---@param code integer
---@return integer
local function complain(message, code)
    local hint = code == MISUSE and "; see tecs types --help" or ""
    io.stderr:write(("tecs types: %s%s\n"):format(message, hint))
    return code
end

---@param words string[]
---@param resolve tecs.analysis.Resolve
---@return integer exitCode
function types.types(words, resolve)
    for _, word in ipairs(words) do
        if word == "--help" or word == "-h" then
            io.stdout:write(USAGE)
            return SUCCESS
        elseif word:find("^%-") then
            return (complain("unknown flag " .. word, MISUSE))
        end
    end
    if #words > 1 or words[1] == "" then
        return (complain("give one folder, or none", MISUSE))
    end
    local project = Project.around(resolve(".") or "/")
    local written, reason
    if words[1] then
        written, reason = writeInto(project, words[1], resolve)
    else
        written, reason = types.write(project, resolve)
    end
    if not written then
        return (complain(reason, FAILURE))
    end
    io.stdout:write(("wrote %s\n"):format(words[1] or project .. "/" .. FOLDER))
    return SUCCESS
end

return types
