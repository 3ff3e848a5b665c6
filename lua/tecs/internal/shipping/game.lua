--- The project that is being packaged: its manifest, its executable and its files.
local Project = require("tecs.internal.analysis.project")
local files = require("tecs.io.files")
local system = require("tecs.internal.shipping.system")

local must = system.must

---@class tecs.shipping.Game
---@field folder string Absolute.
---@field name string
---@field identifier string?
---@field entry string? Nil for a game in C.
---@field assets string
---@field hasManifest boolean
---@field resolve tecs.Resolve
local Game = {}
Game.__index = Game

local leftOut = { build = true, out = true, licenses = true }

--- As for `tecs run`, the nearest manifest wins over a main.lua below it.
---@param start string Absolute.
---@return string folder
local function projectAround(start)
    local folder = Project.around(start)
    if not files.isFile(folder .. "/tecs.lua") and not files.isFile(folder .. "/main.lua") then
        system.fail("there is no project in %s: it has no tecs.lua and no main.lua", start)
    end
    return folder
end

---@param manifest table
---@param key string
---@param default string
---@return string
local function pathIn(manifest, key, default)
    local path = tostring(manifest[key] or default):gsub("\\", "/")
    if path:find("^/") or ("/" .. path .. "/"):find("/../", 1, true) then
        system.fail("tecs.lua: to be packaged, %s must be inside the project, and not %s", key,
            path)
    end
    return path
end

---@param start string
---@param resolve tecs.Resolve
---@return tecs.shipping.Game
function Game.open(start, resolve)
    local folder = projectAround(must(resolve(start)))
    local hasManifest = files.isFile(folder .. "/tecs.lua")
    local manifest = { name = system.nameOf(folder), entry = "main.lua", assets = "." }
    if hasManifest then
        manifest = must(loadfile(folder .. "/tecs.lua"))()
    end
    if type(manifest) ~= "table" or type(manifest.name) ~= "string" or manifest.name == "" then
        system.fail("%s/tecs.lua must return a table with a name", folder)
    end
    local entry = pathIn(manifest, "entry", "src/main.lua")
    local isC = not files.isFile(folder .. "/" .. entry)
        and files.isFile(folder .. "/CMakeLists.txt")
    return (setmetatable({
        folder = folder,
        name = manifest.name,
        identifier = manifest.identifier,
        entry = not isC and entry or nil,
        assets = pathIn(manifest, "assets", "assets"),
        hasManifest = hasManifest,
        resolve = resolve,
    }, Game))
end

--- Builds a game in C against the Tecs that is running, and returns its executable.
---@param prefix string
---@return string
function Game:build(prefix)
    local build = self.folder .. "/out/build"
    local configure = {
        "cmake", "-S", self.folder, "-B", build, "-DCMAKE_BUILD_TYPE=Release",
        "-Dtecs_DIR=" .. prefix .. "/lib/cmake/tecs",
        "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=" .. build .. "/bin",
        -- Room for the package's search path, which that of a prefix such as /usr is too short for.
        "-DCMAKE_BUILD_RPATH=$ORIGIN/../lib",
    }
    if not system.try({ args = configure }) then
        -- CMake refuses the cache of a project that has since been moved or copied.
        table.insert(configure, "--fresh")
        must(system.try({ args = configure }))
    end
    must(system.try({ args = { "cmake", "--build", build, "--parallel" } }))
    local programs = files.list(build .. "/bin") or {}
    local named = system.programName(self.name)
    if #programs ~= 1 and not files.isFile(build .. "/bin/" .. named) then
        system.fail("the build made %d programs; name the game's own '%s'", #programs, named)
    end
    return build .. "/bin/" .. (#programs == 1 and programs[1] or named)
end

--- Links are followed, so that the copy stands alone.
---@param from string
---@param to string
---@param above table<string, true> The folders on the way here, to which a link may lead back.
function Game:copyFolder(from, to, above)
    local real = must(self.resolve(from))
    if above[real] or (real .. "/"):find(self.folder .. "/out/", 1, true) == 1 then
        return
    end
    above[real] = true
    must(files.createDirectory(to))
    for _, name in ipairs(must(files.list(from))) do
        local path = from .. "/" .. name
        local isWanted = name:sub(1, 1) ~= "." and not (real == self.folder and leftOut[name])
        if isWanted and files.isDirectory(path) then
            self:copyFolder(path, to .. "/" .. name, above)
        elseif isWanted then
            system.copy(path, to .. "/" .. name)
        end
    end
    above[real] = nil
end

---@param to string
function Game:copyTo(to)
    local assets = self.folder .. "/" .. self.assets
    if self.entry then
        self:copyFolder(self.folder, to, {})
        if files.isDirectory(assets) and not files.isDirectory(to .. "/" .. self.assets) then
            system.fail("tecs.lua: assets is %s, but a package leaves out hidden folders, build, "
                .. "out and licenses; move it", self.assets)
        end
    elseif files.isDirectory(assets) then
        self:copyFolder(assets, to .. "/assets", {})
    end
    must(files.createDirectory(to))
    if not self.hasManifest then
        -- The folder is no longer named for the game, and the name decides where saves go.
        local manifest = 'return { name = %q, entry = "main.lua", assets = "." }\n'
        system.write(to .. "/tecs.lua", manifest:format(self.name))
    end
end

return Game
