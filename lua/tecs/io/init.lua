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
---@field watcher tecs.io.watcher
---@field [string] any
local io = require("tecs.internal.namespace")("tecs.io", exports)

return io
