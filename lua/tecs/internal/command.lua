--- The command line of a subcommand that is written in Lua.
local command = {}

local SUCCESS, FAILURE, MISUSE = 0, 1, 2

---@alias tecs.Resolve fun(path: string): string?, string? Gives a path's absolute form.

---@class tecs.CommandOptions
---@field paths string[]
---@field [string] any Each flag that was given, without its dashes.

---@class tecs.CommandDescription
---@field name string
---@field usage string
---@field switches table<string, true>?
---@field values table<string, true>? The flags that take one.
---@field leastPaths integer?
---@field mostPaths integer?
---@field misuse (fun(options: tecs.CommandOptions): string?)?
---@field run fun(options: tecs.CommandOptions, resolve: tecs.Resolve): boolean? True if it failed.

---@param description tecs.CommandDescription
---@param words string[]
---@return tecs.CommandOptions options
---@return string? misuse
local function readOptions(description, words)
    ---@type tecs.CommandOptions
    local options = { paths = {} }
    local index = 1
    while words[index] do
        local word = words[index]
        local flag, value = word:match("^%-%-([^=]+)") or "", word:match("=(.*)") or ""
        if word == "-h" or flag == "help" then
            return { paths = {}, help = true }
        elseif (description.switches or {})[flag] and value == "" then
            options[flag] = true
        elseif (description.values or {})[flag] then
            index = index + (value == "" and 1 or 0)
            options[flag] = value == "" and words[index] or value
            if options[flag] == "" then
                return options, word .. " needs a file"
            end
        elseif word:sub(1, 1) == "-" then
            return options, "unknown flag " .. word
        else
            table.insert(options.paths, word)
        end
        index = index + 1
    end
    if #options.paths < (description.leastPaths or 0) then
        return options, "it needs a folder"
    elseif #options.paths > (description.mostPaths or math.huge) then
        return options, "it takes one folder, but was given " .. #options.paths
    end
    return options, description.misuse and description.misuse(options)
end

--- An error that `run` raises is printed as the reason for a failure.
---@param description tecs.CommandDescription
---@return fun(words: string[], resolve: tecs.Resolve): integer exitCode
function command.define(description)
    local name = description.name
    return function(words, resolve)
        local options, misuse = readOptions(description, words)
        if misuse then
            io.stderr:write(("tecs %s: %s\nTry 'tecs %s --help'.\n"):format(name, misuse, name))
            return MISUSE
        elseif options.help then
            io.stdout:write(description.usage)
            return SUCCESS
        end
        local finished, failure = pcall(description.run, options, resolve)
        if not finished then
            io.stderr:write(("tecs %s: %s\n"):format(name, failure))
        end
        return finished and not failure and SUCCESS or FAILURE
    end
end

return command
