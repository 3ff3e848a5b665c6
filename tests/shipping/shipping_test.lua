--- Installs Tecs, moves it, and goes from `tecs new` to a package as a user would.
package.path = "../lua/?.lua;" .. package.path
local harness = require("harness")
local test, equal, files = harness.test, harness.equal, tecs.io.files

local source, build = arg[1], arg[2]
local scratch = os.tmpname()
os.remove(scratch)
assert(files.createDirectory(scratch))
local prefix = scratch .. "/tecs here"
local installed = prefix .. "/bin/tecs"

local function run(folder, ...)
    local environment = {
        XDG_DATA_HOME = scratch, SDL_AUDIO_DRIVER = "dummy", CMAKE_GENERATOR = "Ninja",
        CMAKE_PREFIX_PATH = prefix, PKG_CONFIG_PATH = prefix .. "/lib/pkgconfig",
    }
    local options = { args = { ... }, cwd = folder, env = environment, stderr = "stdout" }
    local result = assert(tecs.io.Process.new(options)):communicate()
    return result.exit.exitCode, result.output
end

local function succeed(...)
    local code, output = run(...)
    assert(code == 0, output)
    return output
end

local function contains(text, part)
    assert(text:find(part, 1, true), ("expected %q in:\n%s"):format(part, text))
end

local function fails(expected, part, ...)
    local code, output = run(...)
    equal(code, expected)
    contains(output, part)
end

local function write(path, text)
    assert(files.createDirectory(path:match("^(.*)/")))
    assert(files.write(path, text))
end

--- Whatever is not the C library's must come from under `root`.
local function assertStandsAlone(program, root)
    for name, path in succeed("/", "ldd", program):gmatch("(%S+) => (/[^\n]*) %(") do
        local isOfSystem = require("tecs.internal.shipping.bundle").isOfSystem(name)
        assert(isOfSystem or path:sub(1, #root) == root, path)
    end
end

local function draws(folder, ...)
    local picture = scratch .. "/picture.png"
    local words = { ... }
    for _, word in ipairs({ "--offscreen", "--frames", "2", "--screenshot", picture }) do
        table.insert(words, word)
    end
    succeed(folder, unpack(words))
    local bytes = assert(files.read(picture))
    assert(files.remove(picture))
    return bytes
end

test("an installation can be moved", function()
    succeed(scratch, "cmake", "--install", build, "--prefix", scratch .. "/first")
    assert(files.rename(scratch .. "/first", prefix))
    assertStandsAlone(installed, prefix)
end)

local project = scratch .. "/My Game"

test("a new project runs and passes its checks, and is not overwritten", function()
    succeed(scratch, installed, "new", "My Game")
    assert(#draws(project .. "/src", installed, "run") > 2000)
    equal({ run(project, installed, "check") }, { 0, "" })
    assert(files.isFile(project .. "/.luarc.json") and files.isFile(project .. "/.gitignore"))
    write(project .. "/src/main.lua", "mine")
    fails(1, "--force", scratch, installed, "new", "My Game")
    equal(files.read(project .. "/src/main.lua"), "mine")
    succeed(project, installed, "new", ".", "--force")
    contains(files.read(project .. "/src/main.lua"), 'title = "My Game"')
    fails(2, "needs a folder", scratch, installed, "new")
end)

test("the tutorial's steps work", function()
    local page, blocks = assert(files.read(source .. "/docs/tutorial.md")), {}
    for code in page:gmatch("```lua\n(.-)```") do
        table.insert(blocks, code)
    end
    local folder = scratch .. "/starlight"
    succeed(scratch, installed, "new", "starlight")
    local before = draws(folder, installed, "run")
    local main, edits = files.read(folder .. "/src/main.lua"), 0
    for index, anchor in pairs({ [2] = '"backOut"%)\n', [3] = "plugin = [^\n]*\n" }) do
        main = main:gsub(anchor, function(line)
            edits = edits + 1
            return line .. blocks[index]
        end)
    end
    equal({ #blocks, edits }, { 3, 2 })
    write(folder .. "/src/spin.lua", blocks[1])
    write(folder .. "/src/main.lua", main)
    for _, command in ipairs({ "check", "types", "package", "check-package" }) do
        succeed(folder, installed, command)
    end
    assert(draws("/", folder .. "/out/package/bin/starlight") ~= before)
end)

local shipped = scratch .. "/a friend's folder"
local game = shipped .. "/bin/My-Game"

test("a package draws what the project does, from elsewhere and with no compiler", function()
    write(project .. "/assets/materials/stripes.glsl", [[
        MaterialOutput material(MaterialInput frag) {
            MaterialOutput result = materialDefaults();
            result.albedo = vec4(step(0.5, fract(frag.uv.x * 4.0)), 0.5, 0.0, 1.0);
            return result;
        }]])
    write(project .. "/src/main.lua", [[
        tecs.gpu.materials.addRoot("materials")
        return tecs.newApplication(
            { watch = true, mcpPort = 0, window = { width = 64, height = 64 },
            plugin = function(world)
                world:spawn(tecs.Transform2D(32, 32), tecs.gfx.Size2D(40, 40),
                    tecs.gfx.Material("stripes"))
                if arg[1] == "probe" then
                    print(pcall(tecs.io.watcher.install))
                    print(pcall(tecs.io.mcp.listen, 0))
                end
            end })]])
    local expected = draws(project, installed, "run")
    write(project .. "/src/module.so", assert(files.read(prefix .. "/lib/tecs/libz.so.1")))
    write(project .. "/licenses/module.txt", "Its terms.")
    succeed(project, "ln", "-s", "out", "latest")
    succeed(project, installed, "package")
    succeed(project, installed, "check-package")
    equal(files.read(project .. "/out/package/share/tecs/licenses/module.txt"), "Its terms.")
    assert(files.rename(project .. "/out/package", shipped))
    assertStandsAlone(game, shipped)
    assert(draws("/", "env", "PATH=/nowhere", game) == expected)
    fails(2, "My-Game: 'run' is not a flag", "/", game, "run")
end)

test("a packaged game neither watches, listens nor compiles", function()
    local output = succeed("/", game, "--headless", "--frames", "1", "--", "probe")
    equal({ select(2, output:gsub("packaged game", "")), output:find("127.0.0.1", 1, true) }, { 2 })
    local extra = shipped .. "/game/assets/materials/extra.glsl"
    assert(files.copy(shipped .. "/game/assets/materials/stripes.glsl", extra))
    fails(1, "shader pack", "/", game, "--headless")
    assert(files.remove(extra))
end)

--- Changes or removes one file, and expects that problem.
local function catches(path, change, problem)
    path = shipped .. "/" .. path
    local original = files.read(path)
    assert(files.rename(path, scratch .. "/aside") or not original)
    if change then
        write(path, change(original))
    end
    fails(1, problem, "/", installed, "check-package", shipped)
    assert(files.remove(path))
    assert(not original or files.rename(scratch .. "/aside", path))
end

local function replacing(old, new)
    return function(bytes)
        return (bytes:gsub(old:gsub("%p", "%%%0") .. "%z", new .. "\0"))
    end
end

test("check-package names each kind of problem", function()
    local function library() return files.read(shipped .. "/lib/libz.so.1") end
    catches("bin/My-Game", nil, "there is no executable")
    catches("lib/libogg.so.0", nil, "needs libogg.so.0")
    catches("lib/libogg.so.0", function(bytes) return bytes:sub(1, 99) end, "is damaged")
    catches("share/tecs/THIRD_PARTY_NOTICES.md", nil, "the notice is missing")
    catches("share/tecs/licenses/libz.txt", nil, "the licence of libz is missing")
    catches("share/tecs/shaders.pack", nil, "the shader pack is missing")
    catches("share/tecs/shaders.pack", function(bytes) return bytes:sub(1, 99) end, "is damaged")
    catches("share/tecs/shaders.pack", function(bytes) return bytes:sub(1, -2) .. "?" end,
        "is damaged")
    catches("share/tecs/build.json", function() return "{}" end, "information is damaged")
    catches("bin/My-Game", function(bytes) return bytes end, "permission to execute")
    catches("share/tecs/dependencies.json", function() return "[" end, "inventory is damaged")
    catches("game/tools/glslc", library, "shader compiler")
    catches("game/native.so", library, "licenses/native.txt, for game/native.so")
    catches("lib/libextra.so.1", library, "not in the inventory")
    catches("bin/My-Game", replacing("$ORIGIN/../lib", "/usr/local/lib"), "leaves the package")
    catches("bin/My-Game", replacing("$ORIGIN/../lib", "$ORIGIN/../../"), "leaves the package")
    catches("bin/My-Game", replacing("libuv.so.1", "/opt/uv.so"), "links /opt/uv.so by path")
    succeed("/", installed, "check-package", shipped)
end)

test("a game that fails leaves the earlier package", function()
    write(project .. "/out/package/kept", "kept")
    write(project .. "/src/main.lua", 'error("not today")')
    fails(1, "not today", project, installed, "package")
    equal(files.list(project .. "/out"), { "package" })
    equal(files.read(project .. "/out/package/kept"), "kept")
end)

test("a package has the project's assets, or is refused", function()
    local folder = scratch .. "/deep"
    local manifest = 'return { name = "deep", entry = "src/game/main.lua", assets = %q }'
    write(folder .. "/src/game/main.lua", "return tecs.newApplication({})")
    write(folder .. "/art/note.txt", "kept")
    write(folder .. "/tecs.lua", manifest:format("art"))
    succeed(folder .. "/src/game", installed, "package")
    equal(files.read(folder .. "/out/package/game/art/note.txt"), "kept")
    assert(files.rename(folder .. "/art", folder .. "/build"))
    write(folder .. "/tecs.lua", manifest:format("build"))
    fails(1, "assets is build", folder, installed, "package")
end)

test("a game in C finds the installation, and is packaged", function()
    local folder = scratch .. "/stars"
    succeed(scratch, installed, "new", "stars", "--c")
    succeed(folder, "cmake", "-B", "build", "-DCMAKE_C_FLAGS=-Wall -Wextra -Werror")
    succeed(folder, "cmake", "--build", "build")
    local expected = draws(folder, folder .. "/build/stars")
    succeed(folder, installed, "package")
    assertStandsAlone(folder .. "/out/package/bin/stars", folder .. "/out/package")
    assert(draws("/", folder .. "/out/package/bin/stars") == expected)
end)

test("a game in C loads its assets and materials by the same paths once packaged", function()
    local folder = scratch .. "/stars"
    assert(files.copy(shipped .. "/game/assets/materials/stripes.glsl",
        folder .. "/assets/stripes.glsl"))
    local main = files.read(folder .. "/src/main.c"):gsub('"rounded"', '"stripes"')
        :gsub("%(void%)app;", '%0 TECS_TRY(tecs_materials_add_root("."));')
    write(folder .. "/src/main.c", main)
    succeed(folder, "cmake", "--build", "build")
    local expected = draws("/", folder .. "/build/stars")
    assert(files.copy(folder .. "/build/stars", scratch .. "/built elsewhere"))
    assert(draws(folder .. "/src", scratch .. "/built elsewhere") == expected)
    succeed(folder, installed, "package")
    assert(draws("/", "env", "PATH=/nowhere", folder .. "/out/package/bin/stars") == expected)
    fails(1, "build it with CMake", folder, installed, "run")
end)

test("a game in C can be packaged again after its folder has moved", function()
    local folder = scratch .. "/stars moved"
    assert(files.rename(scratch .. "/stars", folder))
    succeed(folder, installed, "package")
    contains(files.read(folder .. "/out/build/bin/stars"), "$ORIGIN/../lib")
end)

test("pkg-config gives what the ECS and the engine need", function()
    for module, example in pairs({ ["tecs-ecs"] = "ecs/drift.c", ["tecs-engine"] = "tween.c" }) do
        local flags = succeed(scratch, "pkg-config", "--cflags", "--libs", module)
        succeed(scratch, "sh", "-c", 'cc "$0" -o program ' .. flags,
            source .. "/examples/" .. example)
        succeed(scratch, "./program")
    end
end)

test("the ECS builds alone inside another project", function()
    write(scratch .. "/host/CMakeLists.txt", ([=[
        cmake_minimum_required(VERSION 3.25)
        project(host C)
        include(FetchContent)
        FetchContent_Declare(tecs SOURCE_DIR [[%s]])
        FetchContent_MakeAvailable(tecs)
        add_executable(drift [[%s/examples/ecs/drift.c]])
        target_link_libraries(drift tecs::ecs)
    ]=]):format(source, source))
    succeed(scratch .. "/host", "cmake", "-B", "build",
        "-DCMAKE_DISABLE_FIND_PACKAGE_SDL3=ON", "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON")
    succeed(scratch .. "/host", "cmake", "--build", "build")
    succeed(scratch .. "/host", "build/drift")
end)

succeed("/", "rm", "-rf", scratch)
harness.finish()
