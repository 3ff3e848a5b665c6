local t = require("net_harness")
local io = tecs.io

local MIB = 1024 * 1024

local function pair(own, address)
    local listener = own(io.listen(0, address))
    local client = own(io.connect(listener.address, listener.port))
    return client, own(listener:accept()), listener
end

local function readExactly(connection, size)
    local parts = {}
    while size > 0 do
        parts[#parts + 1] = assert(connection:read(math.min(size, 65536)))
        size = size - #parts[#parts]
    end
    return table.concat(parts)
end

t.waitingTest("hosts resolve to numeric addresses", function()
    t.equal(io.resolve("localhost"), "127.0.0.1")
    t.equal(io.resolve("127.0.0.2"), "127.0.0.2")
    t.equal(io.resolve("0:0:0:0:0:0:0:1"), "::1")
end)

t.waitingTest("a host that cannot exist raises before any look-up", function()
    t.raises("the limit is 253", function() io.resolve(("a"):rep(254)) end)
    t.raises("there is no such host", function() io.resolve("game.invalid") end)
    t.raises("there is no such host", function() io.connect("game.INVALID.", 80) end)
    t.raises("zero byte", function() io.resolve("localhost\0") end)
    for _, host in ipairs({ "", "a b", "a..b", "127.0.0.256", "localhost:80", ("a"):rep(64) }) do
        t.raises("neither a host name nor an address", function() io.resolve(host) end)
    end
end)

t.waitingTest("a listener is on loopback and tells the port that it took", function(own)
    local listener = own(io.listen(0))
    t.equal(listener.address, "127.0.0.1")
    assert(listener.port > 0)
    t.refused("address already in use", io.listen(listener.port))
    t.equal(listener:wait(), false)
    local client = own(io.connect("localhost", listener.port))
    t.equal(listener:wait(math.huge), true)
    t.equal({ client:peer() }, { "127.0.0.1", listener.port })
    t.equal((own(listener:accept()):peer()), "127.0.0.1")
end)

t.waitingTest("a closed server's port can be taken again at once", function(own)
    local client, server, listener = pair(own)
    server:close()
    t.refused("the peer closed", client:read())
    client:close()
    listener:close()
    own(io.listen(listener.port))
end)

t.waitingTest("bytes go both ways, and a read may be short", function(own)
    local client, server = pair(own)
    t.equal(client:write("hello\0world"), true)
    t.equal(client:write(""), true)
    t.equal(server:read(5), "hello")
    t.equal(server:read(), "\0world")
    assert(server:write(io.newBuffer("back")))
    t.equal(client:read(), "back")
    assert(client:write(t.alphabet(20000)) and client:drain())
    t.equal(#server:read(), 16384)
end)

t.waitingTest("the largest writes arrive whole and unmixed when they overlap", function(own)
    local client, server = pair(own)
    local first, second = t.alphabet(16 * MIB), ("!"):rep(MIB)
    local received
    tecs.batch({
        function() assert(client:write(first)) end,
        function() assert(client:write(second)) end,
        function() received = readExactly(server, #first + #second) end,
    })
    assert(received == first .. second)
end)

t.waitingTest("wait tells whether a read would return", function(own)
    local client, server = pair(own)
    t.equal({ server:wait() }, { false })
    t.equal({ server:wait(5) }, { false })
    tecs.batch({
        function() t.equal(server:wait(60000), true) end,
        function() client:write("x") end,
    })
    t.equal(server:read(), "x")
    client:close()
    t.equal(server:wait(60000), true)
end)

t.waitingTest("a stalled peer times out a read, a write and a drain", function(own)
    local client = pair(own)
    client:setTimeout(20)
    t.refused("timed out", client:read())
    local block = ("x"):rep(16 * MIB)
    local written, reason
    repeat
        written, reason = client:write(block)
    until not written
    t.contains(reason, "timed out")
    t.refused("only partly sent", client:write("more"))
    t.equal({ client:drain(10) }, { false })
end)

t.waitingTest("a line that timed out halfway is whole when read again", function(own)
    local client, server = pair(own)
    local reader = own(client:newReader())
    server:write("first ")
    t.equal(client:wait(60000), true)
    client:setTimeout(20)
    t.refused("timed out", reader:readLine())
    t.refused("timed out", reader:readLine())
    client:setTimeout(60000)
    server:write("half\n")
    t.equal(reader:readLine(), "first half")
end)

t.waitingTest("a refused connection raises", function()
    local port = t.closedPort()
    t.raises("cannot connect to 127.0.0.1:" .. port .. ": connection refused", function()
        io.connect("127.0.0.1", port)
    end)
end)

t.waitingTest("an orderly end differs from a reset", function(own)
    local client, server = pair(own)
    server:write("bye")
    server:close()
    t.equal(client:read(), "bye")
    t.refused("the peer closed the connection", client:read())

    -- Closing with unread bytes resets.
    client, server = pair(own)
    assert(client:write("unread") and server:wait(60000))
    server:close()
    t.refused("connection reset by peer", client:read())
    t.refused("connection reset by peer", client:read())
    t.refused("connection reset by peer", client:drain())
end)

t.waitingTest("writing to a closed peer fails without a signal", function(own)
    local client, server = pair(own)
    server:close()
    repeat
    until not client:write("x")
    t.refused("the other end has closed", client:write("x"))
end)

t.waitingTest("a connection serves as a reader and a writer", function(own)
    local client, server = pair(own)
    local text, writer = t.alphabet(3 * MIB), client:newWriter()
    tecs.batch({
        function()
            assert(io.transfer(io.newStringReader(text), writer))
            assert(writer:close() and client:endOutput())
        end,
        function() assert(server:newReader():readAll() == text) end,
    })
    assert(server:write("thanks"))
    t.equal(client:read(), "thanks")
end)

t.waitingTest("a connection stands for a reader or a writer by itself", function(own)
    local client, server = pair(own)
    local buffer = io.newBuffer()
    t.equal(io.transfer(io.newStringReader("abcdef"), client), 6)
    assert(client:flush() and client:endOutput())
    t.equal({ server:readInto(buffer, 0, 2), server:read(1) }, { 2, "c" })
    t.equal(io.transfer(server, buffer), 3)
    t.equal({ buffer:getString(), server:readInto(buffer) }, { "abdef", 0 })
    server:close()
    t.refused("closed", server:readInto(buffer))
    t.refused("closed", server:flush())
end)

t.waitingTest("closing fails the calls that wait, and all later ones", function(own)
    local client, server, listener = pair(own)
    local reader, block = server:newReader(), ("x"):rep(16 * MIB)
    tecs.batch({
        function() t.refused("closed", listener:accept()) end,
        function() t.refused("closed", client:read()) end,
        function() t.refused("closed", client:wait(60000)) end,
        function() t.refused("closed", reader:read(1)) end,
        function()
            reader:close()
            while client:write(block) do
            end
        end,
        function()
            listener:close()
            client:close()
            t.collect()
        end,
    })
    t.refused("the connection is closed", client:read())
    t.refused("the connection is closed", client:write("x"))
    t.refused("the listener is closed", listener:accept())
    t.equal(client:close(), true)
end)

t.waitingTest("collecting a connection closes it, unless a stream has it", function(own)
    local listener = own(io.listen(0))
    local holder = { io.connect("127.0.0.1", listener.port):newWriter() }
    local server = own(listener:accept())
    t.collect()
    assert(holder[1]:write("alive") and holder[1]:flush())
    t.equal(server:read(), "alive")
    holder[1] = nil
    t.collect()
    t.refused("the peer closed", server:read())
end)

t.test("a socket parks only if it would block", function()
    tecs.scoped("test", function(scope)
        local client, server = pair(function(value) return scope:own(value) end)
        assert(not t.hasToPark(function() assert(client:write("a") and not client:wait()) end))
        assert(server:wait(60000))
        assert(not t.hasToPark(function() t.equal(server:read(), "a") end))

        local received
        local world = t.worldRunning(function() received = server:read() end)
        assert(not world:update(0) and not world:update(0))
        t.collect()
        client:write("b")
        repeat
        until world:update(0)
        t.equal(received, "b")

        -- A cancelled read takes nothing.
        world:update(0)
        world:shutdown()
        client:write("c")
        t.equal({ server:read(), received }, { "c", "b" })
    end)
end)

t.waitingTest("bad arguments raise", function(own)
    local client, _, listener = pair(own)
    t.raises("connect: the port", function() io.connect("127.0.0.1", 0) end)
    t.raises("connect: the address", function() io.connect(nil, 80) end)
    t.raises("listen: the port", function() io.listen(65536) end)
    t.raises("listen: the port", function() io.listen("80") end)
    t.raises("read: max", function() client:read(0) end)
    t.raises("read: max", function() client:read(65537) end)
    t.raises("write: the bytes", function() client:write(7) end)
    t.raises("the limit is 16777216", function() client:write(("x"):rep(16 * MIB + 1)) end)
    t.raises("wait: timeoutMs", function() client:wait(0 / 0) end)
    t.raises("expected a connection", function() client.read(listener) end)
    t.raises("called with ':'", function() listener.accept() end)
end)

t.finish()
