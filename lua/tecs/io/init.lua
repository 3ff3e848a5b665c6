--- Input and output that wait without callbacks. Its parts load when first used.

--- Names that sit in `tecs.io`, and the module that each comes from.
local exports = {
    bind = "tecs.io.net",
    connect = "tecs.io.net",
    listen = "tecs.io.net",
    newBuffer = "tecs.io.streams",
    newFileStream = "tecs.io.files",
    newStringReader = "tecs.io.streams",
    poll = "tecs.io.waits",
    resolve = "tecs.io.net",
    sleep = "tecs.io.waits",
    transfer = "tecs.io.streams",
}

---@class tecs.io
---@field files tecs.io.files
---@field http tecs.io.http
---@field Process tecs.io.Process
---@field bind fun(port: integer, address?: string): tecs.io.UdpSocket?, string?
---@field connect fun(address: string, port: integer, timeoutMs?: number): tecs.io.Connection
---@field listen fun(port: integer, address?: string): tecs.io.Listener?, string?
---@field resolve fun(host: string): string
---@field watcher tecs.io.watcher
---@field newBuffer fun(sizeOrString?: integer|string): tecs.io.Buffer
---@field newFileStream fun(path: string): tecs.io.FileStream
---@field newStringReader fun(bytes: tecs.io.Bytes): tecs.io.Reader
---@field poll fun(seconds?: number)
---@field sleep fun(seconds: number)
---@field transfer fun(from: table, to: table): integer?, string?
---@field [string] any
local io = require("tecs.internal.namespace")("tecs.io", exports)

return io
