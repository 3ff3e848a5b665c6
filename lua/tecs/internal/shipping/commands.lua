--- `tecs new`, `tecs package` and `tecs check-package`.
local command = require("tecs.internal.command")
local files = require("tecs.io.files")
local system = require("tecs.internal.shipping.system")

local commands = {}

commands.new = command.define({
    name = "new",
    usage = [[
usage: tecs new DIR [--c] [--force]

Writes a small game that can be played at once, with settings for editors.

  --c       In C with CMake, and not in Lua
  --force   Overwrite files that are there
]],
    switches = { c = true, force = true },
    leastPaths = 1,
    mostPaths = 1,
    run = function(options, resolve)
        require("tecs.internal.shipping.new")(options.paths[1], options, resolve)
    end,
})

commands.package = command.define({
    name = "package",
    usage = [[
usage: tecs package [DIR] [--replay FILE]

Makes out/package in the project: the game with all that it needs but a Vulkan driver. The game runs
for one frame meanwhile, and the shaders that it compiles are kept.

  --replay FILE   Play that recording instead, to reach shaders that are loaded later
]],
    values = { replay = true },
    mostPaths = 1,
    run = function(options, resolve)
        require("tecs.internal.shipping.package")(options.paths[1] or ".", options, resolve)
    end,
})

commands["check-package"] = command.define({
    name = "check-package",
    usage = [[
usage: tecs check-package [DIR]

Lists every problem of a package. DIR is the package, or the project that has it in out/package.
]],
    mostPaths = 1,
    run = function(options, resolve)
        local root = system.must(resolve(options.paths[1] or "."))
        if files.isFile(root .. "/tecs.lua") or files.isDirectory(root .. "/out/package") then
            root = system.must(resolve(root .. "/out/package"))
        end
        local problems = require("tecs.internal.shipping.problems")(root, resolve)
        print(#problems > 0 and table.concat(problems, "\n") or root .. " has no problems")
        return #problems > 0
    end,
})

return commands
