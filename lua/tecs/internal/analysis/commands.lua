--- `tecs check` and `tecs explore`. Each takes its words, and returns the exit code.
local Model = require("tecs.internal.analysis.model")
local Project = require("tecs.internal.analysis.project")
local Reporter = require("tecs.internal.analysis.report")
local files = require("tecs.io.files")
local text = require("tecs.internal.analysis.text")

---@alias tecs.analysis.Resolve fun(path: string): string?, string?

local commands = {}

local SUCCESS, FAILURE, MISUSE = 0, 1, 2

local usages = {
    check = [[
usage: tecs check [PATH...]

Reports unknown components, and values and fields that do not fit a component's schema. It reads
Lua files, by default those of the project that holds the working directory, and runs none.
]],
    explore = [[
usage: tecs explore [PATH] [--json | --html FILE]

Lists components, systems and queries, how each system uses each component, and what may be slow.
]],
}

---@param command string
---@param message string?
---@param code integer
---@return integer
local function complain(command, message, code)
    local hint = code == MISUSE and ("; see tecs %s --help"):format(command) or ""
    io.stderr:write(("tecs %s: %s%s\n"):format(command, message, hint))
    return code
end

---@param command string
---@param words string[]
---@return {paths: string[], help: boolean?, json: boolean?, html: string?}? options
---@return string? reason
local function readOptions(command, words)
    local options, explores, index = { paths = {} }, command == "explore", 1
    while words[index] do
        local word = words[index]
        if word == "--help" or word == "-h" then
            options.help = true
        elseif explores and word == "--json" then
            options.json = true
        elseif explores and (word == "--html" and words[index + 1] or word:find("^%-%-html=.")) then
            index = index + (word == "--html" and 1 or 0)
            options.html = word:match("=(.*)") or words[index]
        elseif word:sub(1, 1) == "-" then
            return nil, word == "--html" and "--html needs a file" or ("unknown flag " .. word)
        else
            table.insert(options.paths, word)
        end
        index = index + 1
    end
    if options.json and options.html then
        return nil, "give only one of --json and --html"
    end
    return options
end

---@param command string
---@param present fun(reporter: tecs.analysis.Reporter, options: table): integer
---@return fun(words: string[], resolve: tecs.analysis.Resolve): integer
local function define(command, present)
    return function(words, resolve)
        local options, misuse = readOptions(command, words)
        if not options then
            return (complain(command, misuse, MISUSE))
        elseif options.help then
            io.stdout:write(usages[command])
            return SUCCESS
        end
        -- Nearly all that is made is kept, so collecting often would only cost time.
        collectgarbage("setpause", 800)
        local root = resolve(".") or "/"
        local paths = #options.paths > 0 and options.paths or { Project.around(root) }
        local project, reason = Project.open(paths, resolve)
        if not project or #project.chosen == 0 then
            return (complain(command, reason or ("there is no Lua file in " .. paths[1]), FAILURE))
        end
        return (present(Reporter.new(Model.build(project), root), options))
    end
end

---@param stream file*
---@param errors {at: tecs.analysis.Position, message: string}[]
local function writeErrors(stream, errors)
    for _, found in ipairs(errors) do
        stream:write(text.position(found.at), ": ", found.message, "\n")
    end
end

commands.check = define("check", function(reporter)
    local errors = reporter:errors()
    writeErrors(io.stdout, errors)
    return #errors == 0 and SUCCESS or FAILURE
end)

commands.explore = define("explore", function(reporter, options)
    local report = reporter:everything()
    writeErrors(io.stderr, report.errors)
    if options.html then
        local page = require("tecs.internal.analysis.page")(report)
        local written, reason = files.writeAtomic(options.html, page)
        return written and SUCCESS or complain("explore", reason, FAILURE)
    elseif options.json then
        io.stdout:write(require("tecs.data.json").encode(report, { indent = 2 }), "\n")
    else
        io.stdout:write(text.report(report))
    end
    return SUCCESS
end)

return commands
