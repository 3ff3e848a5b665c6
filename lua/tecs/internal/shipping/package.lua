--- `tecs package`: makes out/package, and replaces an earlier one only once the new one is whole.
local Game = require("tecs.internal.shipping.game")
local bundle = require("tecs.internal.shipping.bundle")
local ffi = require("ffi")
local files = require("tecs.io.files")
local findProblems = require("tecs.internal.shipping.problems")
local json = require("tecs.data.json")
local system = require("tecs.internal.shipping.system")

local must = system.must

local BUILD_INFO_VERSION = 1
local LONGEST_RUN_MS = 10 * 60 * 1000

--- Runs the game for a moment. It keeps each shader that it compiles, and writes them as it exits.
---@param game tecs.shipping.Game
---@param program string
---@param pack string
---@param replay string?
local function gatherShaders(game, program, pack, replay)
    local args = game.entry and { program, "run", game.folder } or { program }
    for _, word in ipairs({ "--offscreen", replay and "--replay" or "--frames", replay or "1" }) do
        table.insert(args, word)
    end
    local saves = game.folder .. "/out/saves.partial"
    local options = {
        args = args,
        cwd = game.folder,
        timeoutMs = LONGEST_RUN_MS,
        env = {
            TECS_SHADER_PACK = pack,
            TECS_ASSETS = game.folder .. "/" .. game.assets,
            SDL_AUDIO_DRIVER = "dummy",
            -- What the game saves must not replace the developer's own saves.
            XDG_DATA_HOME = saves,
        },
    }
    must(files.createDirectory(system.parentOf(pack)))
    local output, reason = system.try(options)
    if not output and reason and reason:find("GPU") then
        args[#args - 2] = "--headless"
        output, reason = system.try(options)
    end
    system.removeTree(saves)
    if not output or not files.isFile(pack) then
        system.fail("the game must start, so that its shaders can be gathered; %s", reason
            or output)
    end
end

---@param game tecs.shipping.Game
---@param root string
local function writeBuildInfo(game, root)
    local libc = system.try({ args = { "getconf", "GNU_LIBC_VERSION" } })
    system.write(root .. "/share/tecs/build.json", json.encode({
        version = BUILD_INFO_VERSION,
        name = game.name,
        identifier = game.identifier,
        executable = system.programName(game.name),
        entry = game.entry,
        tecs = require("tecs").VERSION,
        platform = (ffi.os .. "-" .. ffi.arch):lower(),
        libc = libc and libc:match("[^\n]*"),
        shaderPackChecksum = system.checksum(must(files.read(root .. "/share/tecs/shaders.pack"))),
    }, { indent = 2 }))
end

---@param game tecs.shipping.Game
---@param root string
---@param replay string?
local function assemble(game, root, replay)
    local tecsProgram = must(game.resolve("/proc/self/exe"))
    local prefix = system.parentOf(system.parentOf(tecsProgram))
    local program = game.entry and tecsProgram or game:build(prefix)
    gatherShaders(game, program, root .. "/share/tecs/shaders.pack", replay)
    game:copyTo(root .. "/game")
    bundle.make({
        program = program,
        root = root,
        name = system.programName(game.name),
        libraryFolder = "lib",
        licenseFolders = { game.folder .. "/licenses", prefix .. "/share/tecs/licenses" },
        hasLua = game.entry ~= nil,
        resolve = game.resolve,
    })
    if files.isDirectory(game.folder .. "/licenses") then
        game:copyFolder(game.folder .. "/licenses", root .. "/share/tecs/licenses", {})
    end
    writeBuildInfo(game, root)
    local problems = findProblems(root, game.resolve)
    if #problems > 0 then
        system.fail("the package would not be whole:\n%s", table.concat(problems, "\n"))
    end
end

---@param folder string
---@param options {replay: string?}
---@param resolve tecs.Resolve
return function(folder, options, resolve)
    local game = Game.open(folder, resolve)
    local replay = options.replay and must(resolve(options.replay))
    local root = game.folder .. "/out/package"
    local partial = root .. ".partial"
    system.removeTree(partial)
    local isWhole, reason = pcall(assemble, game, partial, replay)
    system.removeTree(isWhole and root or partial)
    must(isWhole, reason)
    must(files.rename(partial, root))
    print(("%s/bin/%s"):format(root, system.programName(game.name)))
end
