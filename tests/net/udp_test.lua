local t = require("net_harness")
local io = tecs.io

local function received(socket)
    local datagram = assert(socket:receive())
    return { datagram.address, datagram.port, datagram.bytes:getString() }
end

t.waitingTest("datagrams keep their bounds and name their sender", function(own)
    local first, second = own(io.bind(0)), own(io.bind(0, "127.0.0.2"))
    t.equal(first.address, "127.0.0.1")
    local messages = { "one\0two", "", t.alphabet(65507) }
    for _, bytes in ipairs(messages) do
        t.equal(first:send("127.0.0.2", second.port, bytes), true)
    end
    for _, bytes in ipairs(messages) do
        t.equal(received(second), { "127.0.0.1", first.port, bytes })
    end
    assert(second:send("localhost", first.port, io.newBuffer("reply")))
    t.equal(received(first), { "127.0.0.2", second.port, "reply" })
end)

t.waitingTest("receive waits, and wait only looks", function(own)
    local socket = own(io.bind(0))
    t.equal({ socket:wait() }, { false })
    t.equal({ socket:wait(5) }, { false })
    tecs.batch({
        function() t.equal(received(socket)[3], "late") end,
        function() socket:send("127.0.0.1", socket.port, "late") end,
    })
    socket:send("127.0.0.1", socket.port, "again")
    t.equal(socket:wait(60000), true)
end)

t.waitingTest("a peer that has gone does not disturb the socket", function(own)
    local socket, gone = own(io.bind(0)), assert(io.bind(0))
    gone:close()
    assert(socket:send("127.0.0.1", gone.port, "lost"))
    assert(socket:send("127.0.0.1", socket.port, "kept"))
    t.equal(received(socket)[3], "kept")
end)

t.waitingTest("failures give their reasons", function(own)
    local socket = own(io.bind(0))
    t.refused("address already in use", io.bind(socket.port))
    t.refused("no such host", socket:send("game.invalid", 9, "x"))
    t.refused("for IPv6 too", socket:send("::1", socket.port, "x"))
    t.raises("the limit is 65507", function()
        socket:send("127.0.0.1", socket.port, ("x"):rep(65508))
    end)
    t.raises("send: the port", function() socket:send("127.0.0.1", 0, "x") end)
    t.raises("neither a host name nor an address", function() io.bind(0, "not here") end)
end)

t.waitingTest("closing fails a receive, and a send that is still resolving", function(own)
    local socket = own(io.bind(0))
    tecs.batch({
        function() t.refused("closed", socket:receive()) end,
        function() t.refused("closed", socket:send("localhost", socket.port, "x")) end,
        function() socket:close() end,
    })
    t.refused("the UDP socket is closed", socket:receive())
end)

t.finish()
