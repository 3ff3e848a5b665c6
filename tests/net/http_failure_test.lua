local t = require("net_harness")
local newClient = tecs.io.http.newClient

local server = t.startWebServer()

local function get(client, path)
    return client:send({ url = server.url .. path })
end

--- Has the server answer with exactly `reply`, and then close, reset or stall.
local function replay(client, ending, reply)
    return client:send({ url = server.url .. "/replay/" .. ending, method = "POST", body = reply })
end

local HALF = "HTTP/1.1 200 OK\r\nContent-Length: 8\r\n\r\nhalf"

t.waitingTest("a host that cannot be reached says why, and keeps secrets out", function(own)
    local client, place = own(newClient()), "127.0.0.1:" .. t.closedPort()
    local message = t.fails("fetch http://" .. place .. "/path: connection refused", function()
        client:send({ url = "http://me:secret@" .. place .. "/path?key=secret" })
    end)
    t.lacks(message, "secret")
    t.raises("there is no such host", function() client:send({ url = "http://game.invalid/" }) end)
end)

t.waitingTest("each bad answer has its own error", function(own)
    local client, longHeader = own(newClient()), "A: " .. ("b"):rep(1000) .. "\r\n"
    for text, case in pairs({
        ["connection reset by peer"] = { "reset", "" },
        ["closed without answering"] = { "close", "" },
        ["the headers were cut off"] = { "close", "HTTP/1.1 200 OK\r\nA: b\r\n" },
        ["not valid HTTP"] = { "close", "SSH-2.0-something\r\n\r\n" },
        ["the headers are over"] = { "stall", "HTTP/1.1 200 OK\r\n" .. longHeader:rep(300) },
        ["over 1024 lines"] = { "stall", "HTTP/1.1 200 OK\r\n" .. ("A: b\r\n"):rep(1024) },
    }) do
        t.fails(text, function() replay(client, case[1], case[2]) end)
    end
    t.equal(get(client, "/echo").status, 200)
end)

t.waitingTest("a body that is cut off gives what came, and then fails", function(own)
    local client = own(newClient())
    local reader = replay(client, "close", HALF).body:newReader()
    t.equal(reader:read(100), "half")
    t.fails("the body was cut off", function() reader:read(100) end)
    t.fails("the body was cut off", function() reader:read(100) end)

    local chunked = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n4\r\nhalf\r\n"
    t.fails("the body was cut off", function() t.bodyOf(replay(client, "close", chunked)) end)
    t.fails("connection reset by peer", function() t.bodyOf(replay(client, "reset", HALF)) end)
end)

t.waitingTest("a compressed body that is cut off or damaged fails", function(own)
    local client = own(newClient())
    t.fails("the compressed body was cut off", function()
        t.bodyOf(get(client, "/gzip-cut/100000"))
    end)
    local head = "HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n"
    t.fails("the compressed body is damaged", function()
        t.bodyOf(replay(client, "close", head .. "plain"))
    end)

    local member = t.bodyOf(get(own(newClient({ compressed = false })), "/gzip/3"))
    t.equal(t.bodyOf(replay(client, "close", head .. member .. member)), "abcabc")
end)

t.waitingTest("maxBytes limits a body, however it is sent", function(own)
    local client = own(newClient({ maxBytes = 100000 }))
    for _, route in ipairs({ "/bytes/", "/chunks/", "/gzip/" }) do
        t.equal(#t.bodyOf(get(client, route .. 100000)), 100000)
    end
    local over = "the body is over the limit of 100000 bytes"
    t.raises(over, function() get(client, "/bytes/100001") end)
    t.fails(over, function() t.bodyOf(get(client, "/chunks/100001")) end)
    t.fails(over, function() t.bodyOf(get(client, "/gzip/10000000")) end)
    t.fails(over, function()
        tecs.io.transfer(get(client, "/chunks/100001").body, tecs.io.newBuffer())
    end)
    t.equal(get(own(newClient({ maxBytes = 0, stallTimeoutMs = 0 })), "/bytes/100001").status, 200)
end)

t.waitingTest("each timeout has its own error", function(own)
    t.fails("timed out after 30 ms", function()
        replay(own(newClient({ timeoutMs = 30 })), "stall", "")
    end)
    t.fails("timed out after 100 ms", function()
        t.bodyOf(get(own(newClient({ timeoutMs = 100 })), "/drip/100000"))
    end)
    local impatient = own(newClient({ stallTimeoutMs = 30, timeoutMs = 0 }))
    t.fails("stalled: nothing moved for 30 ms", function() replay(impatient, "stall", "") end)
    t.fails("stalled", function() t.bodyOf(replay(impatient, "stall", HALF)) end)

    -- Connecting includes the handshake, which this listener never answers.
    local mute = own(tecs.io.listen(0))
    t.raises("timed out while connecting", function()
        own(newClient({ connectTimeoutMs = 30 })):send({ url = "https://127.0.0.1:" .. mute.port })
    end)
end)

t.waitingTest("a request that never gets a connection says what may be keeping it", function(own)
    local client = own(newClient({ maxConnections = 1, timeoutMs = 30 }))
    -- On a busy machine this one may itself time out.
    local answered, unread
    repeat
        answered, unread = pcall(get, client, "/bytes/1000000000")
    until answered or not unread:find("timed out")
    own(unread)
    t.raises("an unread response keeps its own", function() get(client, "/echo") end)
end)

t.waitingTest("a server that does not speak TLS fails the handshake", function(own)
    local listener = own(tecs.io.listen(0))
    tecs.batch({
        function()
            t.raises("the TLS handshake failed", function()
                own(newClient()):send({ url = "https://127.0.0.1:" .. listener.port })
            end)
        end,
        function() own(listener:accept()):write("HTTP/1.1 400 Bad Request\r\n\r\n") end,
    })
end)

t.waitingTest("only http and https are fetched, even through a redirect", function(own)
    local client = own(newClient())
    local other = "127.0.0.1:" .. server.port .. "/echo"
    for _, url in ipairs({ "file:///dev/null", "ftp://" .. other, "gopher://" .. other }) do
        t.raises("is not an http or https URL", function() client:send({ url = url }) end)
        t.raises("the redirect is refused: '" .. url .. "' is not an http or https URL", function()
            get(client, "/redirect/302/" .. url)
        end)
    end
    t.raises("is not an http or https URL", function() client:send({ url = other }) end)
end)

t.waitingTest("nothing can be injected into a request", function(own)
    local client, url, extra = own(newClient()), server.url .. "/echo", "a\r\nInjected: 1"
    t.raises("line break", function() client:send({ url = url, headers = { A = extra } }) end)
    t.raises("line break", function() client:send({ url = url, headers = { A = "a\nb" } }) end)
    t.raises("zero byte", function() client:send({ url = url, headers = { A = "a\0b" } }) end)
    t.raises("a header's name", function()
        client:send({ url = url, headers = { [extra] = "" } })
    end)
    t.raises("a header's name", function()
        client:send({ url = url, headers = { ["A:"] = "" } })
    end)
    t.raises("the method", function() client:send({ url = url, method = "GET / HTTP/1.1" }) end)
    t.raises("not a valid URL", function() client:send({ url = url .. extra }) end)
    t.raises("follows from the body", function()
        client:send({ url = url, headers = { ["content-length"] = "1" } })
    end)
    t.raises("line break", function() newClient({ userAgent = extra }) end)
    t.raises("line break", function() newClient({ headers = { A = extra } }) end)
end)

t.waitingTest("closing a client cancels its transfers", function(own)
    local client = newClient()
    local reader = replay(client, "stall", HALF).body:newReader()
    t.equal(reader:read(4), "half")
    local silent = own(tecs.io.Process.new({ args = { "cat" } }))
    tecs.batch({
        function() t.fails("the client is closed", function() replay(client, "stall", "") end) end,
        function() t.fails("the client is closed", function() reader:read(4) end) end,
        function()
            t.fails("the client is closed", function() replay(client, "stall", silent.stdout) end)
        end,
        function()
            tecs.io.sleep(0.02)
            client:close()
            silent.stdin:close()
            t.collect()
        end,
    })
    t.raises("the client is closed", function() client:send({ url = server.url }) end)
    t.equal(client:close(), true)
end)

t.waitingTest("closing a response or its reader fails the read that waits", function(own)
    local client = own(newClient())
    for _, closesReader in ipairs({ false, true }) do
        local response = replay(client, "stall", HALF)
        local reader = response.body:newReader()
        t.equal(reader:read(4), "half")
        tecs.batch({
            function() t.fails("closed", function() reader:read(4) end) end,
            function() (closesReader and reader or response):close() end,
        })
    end
end)

t.test("bad arguments raise", function()
    local client, url = newClient(), server.url
    t.raises("unknown option 'timeout'", function() newClient({ timeout = 1 }) end)
    t.raises("timeoutMs", function() newClient({ timeoutMs = -1 }) end)
    t.raises("maxConnections", function() newClient({ maxConnections = 0 }) end)
    t.raises("insecureHosts", function() newClient({ insecureHosts = "localhost" }) end)
    t.raises("send: url", function() client:send({}) end)
    t.raises("the options", function() client:send(url) end)
    t.raises("unknown option 'data'", function() client:send({ url = url, data = "" }) end)
    t.raises("body", function() client:send({ url = url, body = {} }) end)
    t.raises("each value", function() client:send({ url = url, headers = { A = 1 } }) end)
    t.raises("HEAD", function() client:send({ url = url, method = "HEAD", body = "" }) end)
    client:close()
end)

server.process:close()
t.finish()
