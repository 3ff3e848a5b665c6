--- Runs the Lua, GLSL and C in the manual as it stands. Each page has a process, because the names
--- of components, images and programs belong to one. `PAGE=text` picks pages by their path.
package.path = "../lua/?.lua;" .. package.path
local harness = require("harness")
local cSource, notRun, pages = require("c_source"), require("not_run"), require("pages")
local test, files = harness.test, tecs.io.files

local root, build, command, compiler, sanitizers = arg[1], arg[2], arg[3], arg[4], arg[5] or ""
local here, scratch = root .. "/tests/docs", build .. "/tests/docs/scratch"
local game = scratch .. "/game"

local function run(...)
    local environment = {
        XDG_DATA_HOME = scratch, XDG_CACHE_HOME = scratch, TECS_ASSETS = game,
        SDL_AUDIO_DRIVER = "dummy", CMAKE_GENERATOR = "Ninja", TECS_COMMAND = command,
        -- Fragments leave it to the reader to free what they make.
        LSAN_OPTIONS = "detect_leaks=0",
    }
    local options = { args = { ... }, cwd = game, env = environment, stderr = "stdout" }
    local result = assert(assert(tecs.io.Process.new(options)):communicate())
    assert(result.exit:succeeded(), result.output)
    return result.output
end

--- Some calls log a mistake and carry on. The pages' applications log only warnings and worse.
local function runQuietly(...)
    local output = run(...)
    assert(not output:find("tecs%.[%w.]+: "), output)
end

local function has(page, language)
    for _, block in ipairs(page.blocks) do
        if block.language == language then
            return true
        end
    end
    return false
end

local manual, only = {}, os.getenv("PAGE")
for _, path in ipairs(pages.list(root)) do
    -- The reference is generated, and tests/shipping follows the tutorial.
    local isExempt = path:find("^docs/reference/") or path == "docs/tutorial.md"
    if not isExempt and path:find(only or "", 1, true) then
        table.insert(manual, pages.read(root, path))
    end
end

assert(files.createDirectory(game))
run("rm", "-rf", scratch)
assert(files.createDirectory(scratch .. "/pages"))
require("assets")(root, game)

for _, page in ipairs(manual) do
    if has(page, "lua") or has(page, "glsl") then
        test("the Lua of " .. page.path, function()
            runQuietly(command, "run", here .. "/run_page.lua", "--", root, page.path)
        end)
    end
end

local built = {}

test("the C compiles and links", function()
    local sources, runnable = cSource.generate(root, manual)
    for name, text in pairs(sources) do
        assert(files.write(scratch .. "/pages/" .. name, text))
    end
    run("cmake", "-S", here .. "/program", "-B", scratch .. "/build",
        "-DPAGES=" .. scratch .. "/pages", "-DCMAKE_PREFIX_PATH=" .. build,
        "-DCMAKE_C_COMPILER=" .. compiler,
        "-DCMAKE_C_FLAGS=" .. (sanitizers ~= "" and "-fsanitize=" .. sanitizers or ""))
    run("cmake", "--build", scratch .. "/build", "--", "-k", "0", "--quiet")
    built = runnable
end)

for _, page in ipairs(manual) do
    if built[page.path] then
        test("the C of " .. page.path, function()
            runQuietly(scratch .. "/build/manual", page.path)
        end)
    end
end

test("each block that is listed as not run is still there", function()
    for _, entry in ipairs(notRun.list) do
        local isFound = false
        for _, block in ipairs(pages.read(root, entry.page).blocks) do
            isFound = isFound or notRun.entryOf(block) == entry
        end
        assert(isFound, ("%s has no block with %s"):format(entry.page, entry.text))
    end
end)

harness.finish()
