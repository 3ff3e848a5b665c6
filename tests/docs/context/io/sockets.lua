return {
    setUp = function(page)
        -- Any free port stands in for the one that is named, and has a datagram waiting.
        local bind = tecs.io.bind
        page.peer = assert(bind(0))
        rawset(tecs.io, "bind", function()
            local socket = assert(bind(0))
            assert(page.peer:send(socket.address, socket.port, "ping"))
            assert(socket:wait(60000))
            return socket
        end)
    end,
    check = function(page)
        assert(page.peer:wait(60000) and page.peer:receive().bytes:getString() == "ping")
    end,
}
