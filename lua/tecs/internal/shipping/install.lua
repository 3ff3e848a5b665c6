--- The last step of `cmake --install`: the command, with its libraries and what links against them.
local bundle = require("tecs.internal.shipping.bundle")
local elf = require("tecs.internal.shipping.elf")
local files = require("tecs.io.files")
local system = require("tecs.internal.shipping.system")

local pkgConfig = [[
prefix=${pcfiledir}/../..

Name: tecs-engine
Description: The Tecs game engine
Version: %s
Requires: tecs-ecs
Libs: -L${prefix}/lib -ltecs_engine -ltecs_ecs -L${prefix}/lib/tecs %s %s
]]
--- One word, since pkg-config loses the quoting of a path when it joins two.
local linkOptions = "-Wl,--disable-new-dtags,-rpath,${prefix}/lib/tecs"

---@param program string
---@param prefix string
---@param resolve tecs.Resolve
return function(program, prefix, resolve)
    bundle.make({
        program = program, root = prefix, name = "tecs", libraryFolder = "lib/tecs",
        licenseFolders = {}, hasLua = true, resolve = resolve,
    })
    -- The engine links what the command does, but for Lua.
    local names, flags = {}, {}
    for _, name in ipairs(system.must(elf.linkageOf(system.must(files.read(program)))).needed) do
        if not bundle.isOfSystem(name) and not name:find("luajit") then
            table.insert(names, name)
            table.insert(flags, "-l:" .. name)
        end
    end
    system.write(prefix .. "/lib/cmake/tecs/tecsLibraries.cmake",
        ("set(_tecs_libraries %s)\n"):format(table.concat(names, " ")))
    system.write(prefix .. "/lib/pkgconfig/tecs-engine.pc",
        pkgConfig:format(require("tecs").VERSION, table.concat(flags, " "), linkOptions))
end
