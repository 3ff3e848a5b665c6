--- Host names, TCP and UDP. A call waits only if it would otherwise block.
local native = require("tecs.internal.sockets")

--- A stream keeps its connection from being collected.
---@generic Stream
---@param connection tecs.io.Connection
---@param stream Stream?
---@param reason string?
---@return Stream?
---@return string? reason
local function tied(connection, stream, reason)
    if stream then
        rawset(stream, "_source", connection)
    end
    return stream, reason
end

---@class tecs.io.Connection
---@field package _reader tecs.io.Reader?
local Connection = {}

--- Waits for at least one byte, and gives up to `max`, 16,384 by default and 65,536 at most.
--- Gives nil and the reason once the peer has gone.
---@type fun(self: tecs.io.Connection, max?: integer): string?, string?
Connection.read = native.read

--- Waits until the system has taken all of it, 16 MiB at most.
---@type fun(self: tecs.io.Connection, bytes: tecs.io.Bytes): boolean, string?
Connection.write = native.write

--- Whether `read` would return at once. By default it only looks.
---@type fun(self: tecs.io.Connection, timeoutMs?: number): boolean, string?
Connection.wait = native.waitForBytes

--- Waits until the peer's system has all that was written. False after `timeoutMs`, or 5,000.
---@type fun(self: tecs.io.Connection, timeoutMs?: number): boolean, string?
Connection.drain = native.drain

--- Lets the peer read to an end, while its reply can still be read here.
---@type fun(self: tecs.io.Connection): boolean, string?
Connection.endOutput = native.endOutput

--- Makes a read or write fail once it has made no progress for this long. Nil for never.
---@type fun(self: tecs.io.Connection, timeoutMs?: number): boolean, string?
Connection.setTimeout = native.setTimeout

---@type fun(self: tecs.io.Connection): address: string?, port: integer|string
Connection.peer = native.peer

---@type fun(self: tecs.io.Connection): true
Connection.close = native.closeConnection

--- Closing the reader leaves the connection open.
---@return tecs.io.Reader?
---@return string? reason
function Connection:newReader()
    return tied(self, native.newReader(self))
end

--- Closing the writer leaves the connection open.
---@return tecs.io.Writer?
---@return string? reason
function Connection:newWriter()
    return tied(self, native.newWriter(self))
end

--- As a reader's: it gives the count, which is 0 once the peer has closed.
---@param buffer tecs.io.Buffer
---@param offset? integer
---@param count? integer
---@return integer?
---@return string? reason
function Connection:readInto(buffer, offset, count)
    local reader = type(self) == "table" and self._reader
    if not reader then
        local reason
        reader, reason = Connection.newReader(self)
        if not reader then
            return nil, reason
        end
        self._reader = reader
    end
    return reader:readInto(buffer, offset, count)
end

--- So that a connection can stand for a writer. `write` holds nothing back.
---@return boolean
---@return string? reason
function Connection:flush()
    return native.write(self, "")
end

---@class tecs.io.Listener
---@field address string
---@field port integer
local Listener = {}

--- Whether `accept` would return at once. By default it only looks.
---@type fun(self: tecs.io.Listener, timeoutMs?: number): boolean, string?
Listener.wait = native.waitForPeer

---@type fun(self: tecs.io.Listener): true
Listener.close = native.closeListener

---@class tecs.io.Datagram
---@field address string The sender's.
---@field port integer
---@field bytes tecs.io.Buffer

---@class tecs.io.UdpSocket
---@field address string
---@field port integer
local UdpSocket = {}

--- Sends up to 65,507 bytes.
---@type fun(self: table, address: string, port: integer, bytes: tecs.io.Bytes): boolean, string?
UdpSocket.send = native.send

--- Waits for the next datagram.
---@type fun(self: tecs.io.UdpSocket): tecs.io.Datagram?, string?
UdpSocket.receive = native.receive

--- Whether `receive` would return at once. By default it only looks.
---@type fun(self: tecs.io.UdpSocket, timeoutMs?: number): boolean, string?
UdpSocket.wait = native.waitForDatagram

---@type fun(self: tecs.io.UdpSocket): true
UdpSocket.close = native.closeUdp

---@param methods table
---@return fun(object: table?, reason: string?): any, string?
local function dresser(methods)
    local metatable = { __index = methods }
    return function(object, reason)
        if not object then
            return nil, reason
        end
        return setmetatable(object, metatable), nil
    end
end

local asConnection, asListener, asUdp = dresser(Connection), dresser(Listener), dresser(UdpSocket)

--- Waits for the next connection.
---@return tecs.io.Connection?
---@return string? reason
function Listener:accept()
    return asConnection(native.accept(self))
end

local net = {}

--- The host's numeric address, IPv4 if it has one. Raises if there is none.
---@type fun(host: string): string
net.resolve = native.resolve

--- Raises on failure.
---@param address string Numeric, or a host's name.
---@param port integer
---@param timeoutMs? number 10,000.
---@return tecs.io.Connection
function net.connect(address, port, timeoutMs)
    return (asConnection(native.connect(address, port, timeoutMs)))
end

---@param port integer 0 takes a free one.
---@param address? string Loopback. "0.0.0.0" or "::" serves other machines.
---@return tecs.io.Listener?
---@return string? reason
function net.listen(port, address)
    return asListener(native.listen(port, address))
end

--- Opens a UDP socket.
---@param port integer 0 takes a free one.
---@param address? string Loopback. "0.0.0.0" or "::" reaches other machines.
---@return tecs.io.UdpSocket?
---@return string? reason
function net.bind(port, address)
    return asUdp(native.bind(port, address))
end

return net
