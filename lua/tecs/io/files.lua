--- Files and directories. A call that fails gives nil or false, and a reason that names the path.
local check = require("tecs.internal.check")
local native = require("tecs.internal.files")

---@class tecs.io.FileInfo
---@field kind "file"|"directory"|"other"
---@field size integer
---@field modifiedAt number Seconds since 1970.

---@class tecs.io.files
local files = {}

--- `name` under `TECS_ASSETS` if that is set, else under the game's content directory.
---@type fun(name?: string): string?, string?
files.assetPath = native.assetPath

--- `name` under the user's directory for this game's saves and settings, which it creates.
---@type fun(name?: string): string?, string?
files.writablePath = native.writablePath

--- The same, for what the game can make again.
---@type fun(name?: string): string?, string?
files.cachePath = native.cachePath

--- Names those two directories.
---@type fun(organization: string?, application: string)
files.setPreferenceIdentity = native.setPreferenceIdentity

--- `kind` tells the file watcher what sort of asset this is.
---@type fun(path: string, kind?: string): string?, string?
files.read = native.read

---@type fun(path: string, bytes: tecs.io.Bytes): boolean, string?
files.write = native.write

---@type fun(path: string, bytes: tecs.io.Bytes): boolean, string?
files.append = native.append

--- A crash, a power cut or a full disk leaves either the old bytes or the new, whole.
---@type fun(path: string, bytes: tecs.io.Bytes): boolean, string?
files.writeAtomic = native.writeAtomic

---@type fun(path: string): tecs.io.Reader?, string?
files.openRead = native.openRead

--- Creates or empties the file.
---@type fun(path: string): tecs.io.Writer?, string?
files.openWrite = native.openWrite

---@type fun(path: string): tecs.io.Writer?, string?
files.openAppend = native.openAppend

---@type fun(path: string): boolean
files.exists = native.exists

---@type fun(path: string): boolean
files.isFile = native.isFile

---@type fun(path: string): boolean
files.isDirectory = native.isDirectory

---@type fun(path: string): tecs.io.FileInfo?, string?
files.info = native.info

--- The names in a directory, sorted.
---@type fun(path: string): string[]?, string?
files.list = native.list

--- The paths under `path` that match, relative to it and sorted. `*` and `?` stop at `/`. With no
--- pattern, everything at any depth.
---@type fun(path: string, pattern?: string): string[]?, string?
files.glob = native.glob

--- Creates its parents too.
---@type fun(path: string): boolean, string?
files.createDirectory = native.createDirectory

--- Removes a file or an empty directory. It succeeds if there is none.
---@type fun(path: string): boolean, string?
files.remove = native.remove

---@type fun(from: string, to: string): boolean, string?
files.rename = native.rename

---@type fun(from: string, to: string): boolean, string?
files.copy = native.copy

--- Iterates over a file's lines, without their endings or a byte-order mark. A failure after the
--- file has opened raises. The file closes at its end or, if the loop is left early, when it is
--- collected.
---@param path string
---@return (fun(): string?)? nextLine
---@return string? reason
function files.lines(path)
    local reader, reason = files.openRead(path)
    if not reader then
        return nil, reason
    end
    local ended = false
    local isFirst = true
    return function()
        if ended then
            return nil
        end
        local line, cause = reader:readLine()
        if not line then
            ended = true
            reader:close()
        end
        if cause then
            check.fail("%s", cause)
        end
        if line and isFirst then
            isFirst = false
            line = line:gsub("^\239\187\191", "")
        end
        return line
    end
end

--- A file that is opened only when a reader or a writer is asked for.
---@class tecs.io.FileStream
---@field path string
local FileStream = {}
FileStream.__index = FileStream

---@return tecs.io.Reader? reader
---@return string? reason
function FileStream:newReader()
    return files.openRead(self.path)
end

--- Creates or empties the file.
---@return tecs.io.Writer? writer
---@return string? reason
function FileStream:newWriter()
    return files.openWrite(self.path)
end

---@param path string
---@return tecs.io.FileStream
function files.newFileStream(path)
    check.name(path, "newFileStream: the path")
    return setmetatable({ path = path }, FileStream)
end

return files
