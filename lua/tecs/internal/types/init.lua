--- `tecs types`: writes LuaLS definitions of the engine, and of a project's own components.
local Api = require("tecs.internal.types.api")
local Model = require("tecs.internal.analysis.model")
local Project = require("tecs.internal.analysis.project")
local command = require("tecs.internal.command")
local definitions = require("tecs.internal.types.definitions")
local files = require("tecs.io.files")
local game = require("tecs.internal.types.game")

local types = {}

local FOLDER = ".tecs/types"
local NOTICE = "-- Written by `tecs types`, which will write over any change.\n\n"
local MODULE = "---@meta %s\n%s---@type %s\nlocal module\nreturn module\n"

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
        texts[("modules/%s.lua"):format(module)] = MODULE:format(module, NOTICE, class)
    end
    return texts
end

---@param projectFolder string
---@param folder string
---@param resolve tecs.Resolve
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
---@param resolve tecs.Resolve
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

types.types = command.define({
    name = "types",
    usage = USAGE,
    mostPaths = 1,
    misuse = function(options)
        return options.paths[1] == "" and "the folder's name is empty" or nil
    end,
    run = function(options, resolve)
        local project, folder = Project.around(resolve(".") or "/"), options.paths[1]
        local written, reason
        if folder then
            written, reason = writeInto(project, folder, resolve)
        else
            written, reason = types.write(project, resolve)
        end
        if not written then
            error(reason, 0)
        end
        io.stdout:write(("wrote %s\n"):format(folder or project .. "/" .. FOLDER))
    end,
})

return types
