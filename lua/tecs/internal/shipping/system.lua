--- Files and programs, for tools that stop at the first failure. Each raises only its message.
local Process = require("tecs.io.Process")
local files = require("tecs.io.files")

local system = {}

local CHECKSUM_PRIME = 2147483647

---@param format string
---@param ... any
function system.fail(format, ...)
    error(format:format(...), 0)
end

---@generic T
---@param value T?
---@param reason string?
---@return T
function system.must(value, reason)
    if not value then
        error(reason, 0)
    end
    return value
end

local must = system.must

---@param path string
---@return string
function system.parentOf(path)
    return path:match("^(.*)/[^/]*$") or "."
end

---@param path string
---@return string
function system.nameOf(path)
    return (path:match("[^/]*$"))
end

--- Makes the folders on the way.
---@param path string
---@param bytes string
function system.write(path, bytes)
    must(files.createDirectory(system.parentOf(path)))
    must(files.write(path, bytes))
end

--- Likewise, and the copy has the original's permissions.
---@param from string
---@param to string
function system.copy(from, to)
    must(files.createDirectory(system.parentOf(to)))
    must(files.remove(to))
    must(files.copy(from, to))
end

--- What a program printed, or nil and why it failed.
---@param options tecs.io.ProcessOptions
---@return string? output
---@return string? reason
function system.try(options)
    options.stdin, options.stderr = "null", "stdout"
    local started, result, reason = pcall(function()
        return must(Process.new(options)):communicate()
    end)
    if not started or not result then
        return nil, ("cannot run %s: %s"):format(options.args[1], reason or result)
    elseif result.exit.timedOut or not result.exit:succeeded() then
        local how = result.exit.timedOut and "did not end in time" or "failed"
        return nil, ("%s %s:\n%s"):format(options.args[1], how, result.output)
    end
    return result.output
end

--- It removes a link, and not what that leads to.
---@param path string
function system.removeTree(path)
    must(system.try({ args = { "rm", "-rf", "--", path } }))
end

--- Tells a file that was damaged by accident from the original.
---@param bytes string
---@return integer
function system.checksum(bytes)
    local sum = #bytes
    for index = 1, #bytes do
        sum = (sum * 256 + bytes:byte(index)) % CHECKSUM_PRIME
    end
    return sum
end

--- A game's name as that of a file.
---@param name string
---@return string
function system.programName(name)
    local program = name:gsub("[^%w_.\128-\255]+", "-"):gsub("^[.-]+", ""):gsub("%-$", "")
    return program ~= "" and program or "game"
end

return system
