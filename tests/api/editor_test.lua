--- Runs `tecs types` as a user does, and then lua-language-server on what it wrote.
local build = require("build")
local harness = require("files_harness")
local equal, folderTest, files = harness.equal, harness.folderTest, tecs.io.files

local function findServer()
    local own = build.source .. "/.deps/tools/libexec/lua-language-server/bin/lua-language-server"
    return files.isFile(own) and own or "lua-language-server"
end

local function isProject(folder)
    return files.isFile(folder .. "/tecs.lua")
end

--- Leaves out hidden folders, and the projects inside.
local function copyLua(from, to)
    for _, name in ipairs(assert(files.glob(from))) do
        local isHidden = ("/" .. name):find("/%.")
        local isApart = isProject(from .. "/" .. name:match("^[^/]*"))
        if name:find("%.lua$") and not isHidden and not isApart then
            assert(files.createDirectory((to .. name):match("^(.*)/")))
            assert(files.copy(from .. "/" .. name, to .. name))
        end
    end
end

local function writeTypes(folder, ...)
    local code, _, errors = build.run(folder, build.tecs, "types", ...)
    equal({ code, errors }, { 0, "" })
end

--- The problems that the server finds in `folder`/game, by file and line.
local function diagnose(folder, describe)
    local report = folder .. "report.json"
    local _, output = build.run(folder, findServer(), "--check=" .. folder .. "game",
        "--checklevel=Warning", "--check_format=json", "--check_out_path=" .. report,
        "--logpath=" .. folder .. "log", "--metapath=" .. folder .. "meta")
    assert(output:find("Diagnosis complete"), output)
    local found = {}
    for uri, problems in pairs(assert(tecs.data.json.decode(files.read(report) or "{}"))) do
        for _, problem in ipairs(problems) do
            local place = ("%s:%d"):format(uri:match("/game/(.*)"), problem.range.start.line + 1)
            found[place] = problem[describe]
        end
    end
    return found
end

-- The small examples share one run of the server, and each project has its own.
local workspaces = { "examples" }
for _, name in ipairs(assert(files.list(build.source .. "/examples"))) do
    local path = "examples/" .. name
    workspaces[#workspaces + 1] = isProject(build.source .. "/" .. path) and path or nil
end
for _, path in ipairs(workspaces) do
    folderTest("the server passes " .. path, function(folder)
        copyLua(build.source .. "/" .. path, folder .. "game/")
        writeTypes(folder .. "game")
        equal(diagnose(folder, "message"), {})
    end)
end

folderTest("each planted fault is flagged, and nothing else", function(folder)
    copyLua("faulty", folder .. "game/")
    writeTypes(folder .. "game")
    local planted, number = {}, 0
    for line in files.lines("faulty/main.lua") do
        number = number + 1
        planted["main.lua:" .. number] = line:match("%-%-! (%S+)$")
    end
    harness.write(folder .. "game/newer.lua", [[
        local Mana = tecs.ecs.newFFIComponent({ name = "Mana", fields = { { "left", "float" } } })
        local world = tecs.ecs.newWorld()
        local wizard = world:spawn(Mana(1))
        print(world:has(wizard, Mana), world:get(wizard, Mana).left)
        for archetype in world:newQuery({ include = { Mana } }):iter() do
            print(archetype:get(Mana)[1].left)
        end
    ]])
    equal(diagnose(folder, "code"), planted)
end)

folderTest("it finds the project above, and keeps its settings", function(folder)
    harness.write(folder .. "tecs.lua", "return {}")
    harness.write(folder .. ".luarc.json", "{}")
    harness.write(folder .. "main.lua",
        '\239\187\191tecs.ecs.newComponent({\r\nname = "Bag", fields = { "items", "a b" } })\r\n')
    assert(files.createDirectory(folder .. "odd é folder"))
    writeTypes(folder .. "odd é folder")
    equal(files.read(folder .. ".luarc.json"), "{}")
    local written = files.read(folder .. ".tecs/types/game.lua")
    assert(written:find("@class game.Bag\n---@field items", 1, true))
end)

folderTest("with a folder, it writes only there", function(folder)
    harness.write(folder .. "broken.lua", "local = 1")
    local code, _, errors = build.run(folder, build.tecs, "types", "my types")
    equal(code, 0)
    assert(errors:find("broken.lua:1:7: ", 1, true), errors)
    equal(files.list(folder), { "broken.lua", "my types" })
    assert(files.isFile(folder .. "my types/engine.lua"))
end)

folderTest("it refuses what it cannot do", function(folder)
    harness.write(folder .. "taken", "")
    local code, _, errors = build.run(folder, build.tecs, "types", "taken")
    equal(code, 1)
    assert(errors:find("taken", 1, true), errors)
    equal((build.run(folder, build.tecs, "types", "one", "two")), 2)
    equal((build.run(folder, build.tecs, "types", "--json")), 2)
end)

harness.finish()
