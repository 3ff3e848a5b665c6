-- Lists of whole numbers between two peers, of which only the newest counts.
local log = tecs.log.get("pong")

local SILENT_SECONDS, MOST_PER_STEP = 3, 256

local Link = {}
Link.__index = Link

local function open(socket, fields)
    fields.socket, fields.port, fields.sent, fields.newest = socket, socket.port, 0, 0
    return setmetatable(fields, Link)
end

--- Its peer is whoever speaks first.
function Link.host(port, address)
    return open(assert(tecs.io.bind(port, address)), { isHost = true })
end

function Link.join(port, host)
    local address = tecs.io.resolve(host)
    local anywhere = address:find(":") and "::" or "0.0.0.0"
    local socket = assert(tecs.io.bind(0, address ~= "127.0.0.1" and anywhere or nil))
    return open(socket, { peerAddress = address, peerPort = port })
end

function Link:send(numbers)
    self.sent = self.sent + 1
    local text = ("pong %d %s"):format(self.sent, table.concat(numbers, " "))
    self.socket:send(self.peerAddress, self.peerPort, text)
end

--- Anyone can send anything to a port, so this gives nil for all but a well-formed message.
local function parse(text, count)
    local numbers = { text:match("^pong" .. (" (%-?%d+)"):rep(count + 1) .. "$") }
    for index, digits in ipairs(numbers) do
        if #digits > 9 then
            return nil
        end
        numbers[index] = tonumber(digits)
    end
    return table.remove(numbers, 1), numbers
end

function Link:isFromPeer(datagram)
    if self.isHost and not self.connected then
        self.peerAddress, self.peerPort = datagram.address, datagram.port
    end
    return datagram.address == self.peerAddress and datagram.port == self.peerPort
end

--- The newest list of `count` numbers since the last call, if any. It never waits.
function Link:receive(count)
    local news
    for _ = 1, MOST_PER_STEP do
        local datagram = self.socket:wait() and self.socket:receive()
        if not datagram then
            break
        end
        local serial, numbers = parse(datagram.bytes:getString(), count)
        if serial and serial > self.newest and self:isFromPeer(datagram) then
            if not self.connected then
                log:info("playing with %s port %d", datagram.address, datagram.port)
            end
            self.connected, self.newest, self.heardAt, news = true, serial, os.time(), numbers
        end
    end
    if self.connected and os.time() - self.heardAt > SILENT_SECONDS then
        log:info("the other player has gone")
        self.connected, self.newest = false, 0
    end
    return news
end

return Link
