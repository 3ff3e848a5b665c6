--- Buffers, readers and writers.
local buffers = require("tecs.internal.buffers")
local check = require("tecs.internal.check")
local ffi = require("ffi")
local native = require("tecs.internal.streams")
local waits = require("tecs.io.waits")

---@alias tecs.io.Bytes string|tecs.io.Buffer|string.buffer

--- Growable bytes. Offsets count from 0.
---@class tecs.io.Buffer
local Buffer = {}
Buffer.__index = Buffer

---@type fun(self: tecs.io.Buffer): integer
Buffer.length = buffers.length

--- New bytes are zero.
---@type fun(self: tecs.io.Buffer, size: integer)
Buffer.resize = buffers.resize

--- By default, all of it.
---@type fun(self: tecs.io.Buffer, offset?: integer, count?: integer): string
Buffer.getString = buffers.getString
Buffer.__tostring = buffers.getString

--- Overwrites from `offset` (0), and grows to fit.
---@type fun(self: tecs.io.Buffer, bytes: tecs.io.Bytes, offset?: integer)
Buffer.setString = buffers.setString

--- Reads a copy of the bytes as they are now.
---@type fun(self: tecs.io.Buffer): tecs.io.Reader
Buffer.newReader = native.newStringReader

--- Appends to the buffer.
---@type fun(self: tecs.io.Buffer): tecs.io.Writer
Buffer.newWriter = buffers.newWriter

--- Frees the bytes now rather than when it is collected.
---@type fun(self: tecs.io.Buffer): true
Buffer.close = buffers.close

--- A `uint8_t *` to the bytes, good until the buffer grows, is closed or is collected.
---@return ffi.cdata*
function Buffer:pointer()
    return ffi.cast("uint8_t *", buffers.address(self))
end

---@class tecs.io.Reader
---@field package _line tecs.io.Buffer?
local Reader = {}
Reader.__index = Reader

--- Waits for up to `count` (16384) bytes. It gives "" at the end.
---@type fun(self: tecs.io.Reader, count?: integer): string?, string?
Reader.read = native.read

--- The same, into `buffer` at `offset` (0), which grows to fit. It gives the count, 0 at the end.
---@type fun(self: table, buffer: table, offset?: integer, count?: integer): integer?, string?
Reader.readInto = native.readInto

--- All that is left. More than `limit` bytes (1 GiB) fail.
---@type fun(self: tecs.io.Reader, limit?: integer): string?, string?
Reader.readAll = native.readAll

---@type fun(self: tecs.io.Reader): boolean, string?
Reader.close = native.closeReader

--- The next line without its "\n" or "\r\n". It gives nil at the end, with no reason.
---@return string? line
---@return string? reason
function Reader:readLine()
    if type(self) ~= "table" then
        check.wrongSelf(self, "a reader")
    end
    -- Taken for the call, so that a second caller, who is refused, cannot disturb it.
    local scratch = self._line or buffers.new()
    self._line = nil
    local line, reason = native.readLine(self, scratch)
    self._line = scratch
    return line, reason
end

---@class tecs.io.Writer
local Writer = {}
Writer.__index = Writer

---@type fun(self: tecs.io.Writer, bytes: tecs.io.Bytes): boolean, string?
Writer.write = native.write

---@type fun(self: tecs.io.Writer): boolean, string?
Writer.flush = native.flush

--- Writes out what is held, so check the result.
---@type fun(self: tecs.io.Writer): boolean, string?
Writer.close = native.closeWriter

local streams = {
    Buffer = Buffer,
    Reader = Reader,
    Writer = Writer,
    ---@type fun(sizeOrString?: integer|string): tecs.io.Buffer
    newBuffer = buffers.new,
    ---@type fun(bytes: tecs.io.Bytes): tecs.io.Reader
    newStringReader = native.newStringReader,
}

local PIECE_SIZE = 65536

--- For endpoints written in Lua, and others that only have the methods.
---@param reader table
---@param writer table
---@return integer? total
---@return string? reason
local function transferByMethods(reader, writer)
    local total = 0
    while true do
        local piece, reason = reader:read(PIECE_SIZE)
        if not piece then
            return nil, reason
        end
        local done = true
        if piece ~= "" then
            done, reason = writer:write(piece)
        elseif writer.flush then
            done, reason = writer:flush()
        end
        if done == false or (done == nil and reason ~= nil) then
            return nil, reason
        elseif piece == "" then
            return total
        end
        total = total + #piece
    end
end

--- An endpoint as it is, or one opened on a stream, buffer or connection for as long as the scope
--- lasts. A connection's own `read` would report its end as a failure.
---@param scope tecs.Scope
---@param value table
---@param opener string
---@return table? endpoint
---@return string? reason
local function endpointOf(scope, value, opener)
    if not value[opener] then
        return value
    end
    local endpoint, reason = value[opener](value)
    return endpoint and scope:own(endpoint), reason
end

--- Copies until the reader ends, flushes, and gives the number of bytes. It closes neither.
--- A stream or a buffer may stand for either, and is opened and closed here.
---@param from table
---@param to table
---@return integer? total
---@return string? reason
function streams.transfer(from, to)
    if type(from) ~= "table" or not (from.read or from.newReader) then
        check.refuse(from, "transfer: the source", "a reader or a stream")
    elseif type(to) ~= "table" or not (to.write or to.newWriter) then
        check.refuse(to, "transfer: the destination", "a writer or a stream")
    elseif from.newReader and to.newWriter and from.path and from.path == to.path then
        check.fail("transfer: '%s' is both ends, and opening it to write would empty it", from.path)
    end
    return waits.scoped("transfer", function(scope)
        local reader, reason = endpointOf(scope, from, "newReader")
        if not reader then
            return nil, reason
        end
        local writer
        writer, reason = endpointOf(scope, to, "newWriter")
        if not writer then
            return nil, reason
        end
        local plain = getmetatable(reader) == Reader and getmetatable(writer) == Writer
        local total
        total, reason = (plain and native.transfer or transferByMethods)(reader, writer)
        if total then
            return total
        elseif writer ~= to then
            -- Its close would only fail again, and hide the cause.
            writer:close()
        end
        return nil, reason
    end)
end

return streams
