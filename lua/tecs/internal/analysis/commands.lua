--- `tecs check` and `tecs explore`.
local Model = require("tecs.internal.analysis.model")
local Project = require("tecs.internal.analysis.project")
local Reporter = require("tecs.internal.analysis.report")
local command = require("tecs.internal.command")
local files = require("tecs.io.files")
local text = require("tecs.internal.analysis.text")

local commands = {}

---@param paths string[]
---@param resolve tecs.Resolve
---@return tecs.analysis.Reporter
local function analyse(paths, resolve)
    -- Nearly all that is made is kept, so collecting often would only cost time.
    collectgarbage("setpause", 800)
    local root = resolve(".") or "/"
    paths = #paths > 0 and paths or { Project.around(root) }
    local project, reason = Project.open(paths, resolve)
    if not project or #project.chosen == 0 then
        error(reason or ("there is no Lua file in " .. paths[1]), 0)
    end
    return (Reporter.new(Model.build(project), root))
end

---@param stream file*
---@param errors {at: tecs.analysis.Position, message: string}[]
local function writeErrors(stream, errors)
    for _, found in ipairs(errors) do
        stream:write(text.position(found.at), ": ", found.message, "\n")
    end
end

commands.check = command.define({
    name = "check",
    usage = [[
usage: tecs check [PATH...]

Reports unknown components, and values and fields that do not fit a component's schema. It reads
Lua files, by default those of the project that holds the working directory, and runs none.
]],
    run = function(options, resolve)
        local errors = analyse(options.paths, resolve):errors()
        writeErrors(io.stdout, errors)
        return #errors > 0
    end,
})

commands.explore = command.define({
    name = "explore",
    usage = [[
usage: tecs explore [PATH] [--json | --html FILE]

Lists components, systems and queries, how each system uses each component, and what may be slow.
]],
    switches = { json = true },
    values = { html = true },
    misuse = function(options)
        return options.json and options.html and "give only one of --json and --html"
    end,
    run = function(options, resolve)
        local report = analyse(options.paths, resolve):everything()
        writeErrors(io.stderr, report.errors)
        if options.html then
            local page = require("tecs.internal.analysis.page")(report)
            local written, reason = files.writeAtomic(options.html, page)
            return not written and error(reason, 0)
        elseif options.json then
            io.stdout:write(require("tecs.data.json").encode(report, { indent = 2 }), "\n")
        else
            io.stdout:write(text.report(report))
        end
    end,
})

return commands
