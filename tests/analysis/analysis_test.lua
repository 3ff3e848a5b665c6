--- Runs `tecs check` and `tecs explore` as a user does, and the simple module under other hosts.
package.path = "../lua/?.lua;" .. package.path
local harness = require("files_harness")
local projects = require("projects")
local equal, folderTest, files = harness.equal, harness.folderTest, tecs.io.files

local executable, source = arg[1], arg[2]

local function run(folder, ...)
    local result = assert(tecs.io.Process.new({ args = { ... }, cwd = folder })):communicate()
    return result.exit.exitCode, tostring(result.output), tostring(result.errorOutput)
end

local function write(folder, project, change)
    for name, text in pairs(project) do
        assert(files.createDirectory((folder .. name):match("^(.*)/")))
        harness.write(folder .. name, change and change(text) or text)
    end
end

local function contains(text, part)
    assert(text:find(part, 1, true), ("expected %q in:\n%s"):format(part, text))
end

local function plantedFaults(project)
    local faults = {}
    for name, text in pairs(project) do
        local number = 0
        for line in text:gmatch("([^\n]*)\n?") do
            number = number + 1
            faults[name .. ":" .. number] = line:match("%-%-! (.*)")
        end
    end
    return faults
end

local function reportedFaults(output)
    local faults = {}
    for place, message in output:gmatch("([^\n]-:%d+):%d+: ([^\n]*)") do
        faults[place] = faults[place] and faults[place] .. " AND " .. message or message
    end
    return faults
end

local function asWindowsSaves(text)
    return "\239\187\191" .. text:gsub("\n", "\r\n")
end

folderTest("check finds each planted fault, and nothing else", function(folder)
    for _, change in ipairs({ false, asWindowsSaves }) do
        write(folder, projects.faulty, change)
        local code, output = run(folder, executable, "check")
        equal({ code, reportedFaults(output) }, { 1, plantedFaults(projects.faulty) })
        contains(output, "src/main.lua:6:15: unknown")
        contains(output, "src/broken.lua:2:7: cannot")
    end
    local _, output = run(folder .. "src", executable, "check", "scheduled.lua")
    equal(reportedFaults(output),
        plantedFaults({ ["scheduled.lua"] = projects.faulty["src/scheduled.lua"] }))
end)

folderTest("what is dynamic gives no error", function(folder)
    write(folder, projects.dynamic)
    equal({ run(folder, executable, "check") }, { 0, "", "" })
    equal({ run(folder, executable, "check", "main.lua") }, { 0, "", "" })
end)

harness.test("check is silent on the examples and the engine's own Lua", function()
    equal({ run(source, executable, "check", "examples", "bench", "lua") }, { 0, "", "" })
end)

local function byName(entries, detail)
    local found = {}
    for _, entry in ipairs(entries) do
        found[entry.name] = detail and entry[detail] or not detail and entry
    end
    return found
end

folderTest("explore maps systems, queries and components", function(folder)
    write(folder, projects.mapped)
    local code, output = run(folder, executable, "explore", "--json")
    local report = assert(tecs.data.json.decode(output))
    local systems, components = byName(report.systems), byName(report.components)
    equal(code, 0)
    equal(byName(systems.wide.components, "access"), {
        A = "filter", B = "read", C = "write", D = "read + write", ['<script>&"E'] =
            "unknown mutation",
    })
    equal(byName(systems.passing.components, "access"),
        { A = "unknown mutation", ["?"] = "unresolved", B = "filter" })
    equal(byName(systems.Move.components, "access"),
        { Transform2D = "read + write", Paused = "filter", Tint = "write" })
    equal(byName(systems.Report.components, "access"), { Armour = "filter", Score = "read" })
    equal(byName(systems.Strip.components, "access"), { Armour = "write", Score = "filter" })
    equal(byName(report.queries, "standalone"),
        { wide = false, passing = false, lone = true, moving = false, armoured = false })
    equal(components.A.schema, { { name = "n", type = "number" } })
    equal(byName(components.B.queries, "at").lone, { file = "main.lua", line = 10, column = 28 })
    equal(byName(components.B.systems, "at").wide, { file = "main.lua", line = 4, column = 37 })

    local insights = {}
    for index, insight in ipairs(report.insights) do
        insights[index] = insight.at.line .. " " .. insight.message:match("%S+ %S+")
    end
    equal(insights, { "4 this query", "7 a table", "7 a closure", "7 a string",
        "7 love.graphics.newImage makes", "12 tecs.gfx.images.load makes" })
    equal({ run(folder, executable, "check") }, { 0, "", "" })
    contains(select(2, run(folder, executable, "explore")), "Move  scheduled.lua:7:5  Update")
end)

folderTest("the page escapes names, and links to the editor", function(folder)
    write(folder .. "a b#/", projects.mapped)
    equal({ run(folder, executable, "explore", "--html", "map.html") }, { 0, "", "" })
    local page = assert(files.read(folder .. "map.html"))
    contains(page, "&lt;script&gt;&amp;&quot;E")
    contains(page, '/a%20b%23/main.lua:4:37"')
    contains(page, 'href="vscode://file/')
    equal({ select(2, page:gsub("<script", "")), page:find("http") }, { 1 })
end)

folderTest("misuse and odd files are named", function(folder)
    local function fails(code, part, ...)
        local got, output, errors = run(folder, executable, ...)
        equal(got, code)
        contains(output .. errors, part)
    end
    fails(1, "no Lua file", "check")
    fails(1, "absent.lua", "check", "absent.lua")
    fails(2, "unknown flag --json", "check", "--json")
    fails(2, "needs a file", "explore", "--html")
    write(folder, { ["deep.lua"] = "return " .. ("{"):rep(100000), ["binary.lua"] = "\0\255" })
    fails(1, "deep.lua:1:1: cannot be parsed", "check")
    fails(1, "no/such.html", "explore", "--html", "no/such.html")
end)

folderTest("a manifest can turn the global off", function(folder)
    write(folder, {
        ["tecs.lua"] = 'return { name = "bare", ecs = { enabled = false } }',
        ["src/main.lua"] = 'print(ecs, type(require("tuaecs")))',
    })
    equal({ run(folder, executable, "run") }, { 0, "nil\ttable\n", "" })
end)

folderTest("the simple module is one file that runs in LÖVE", function(folder)
    write(folder, {
        ["tuaecs.lua"] = assert(files.read(source .. "/lua/tecs/simple.lua")),
        ["main.lua"] = assert(files.read(source .. "/examples/simple.lua")) .. "love.event.quit()",
        ["conf.lua"] = [[function love.conf(options)
            local modules = options.modules
            modules.window, modules.graphics, modules.audio = false, false, false
        end]],
    })
    local code, output = run(folder, "env", "SDL_VIDEODRIVER=dummy", "love", ".")
    equal({ code, output }, { 0, "2 balls are still rolling\n" })
end)

harness.finish()
