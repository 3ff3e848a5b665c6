local t = require("net_harness")
local newClient = tecs.io.http.newClient

local MIB = 1024 * 1024
local server = t.startWebServer()

local function get(client, path)
    return client:send({ url = server.url .. path })
end

local function text(client, path)
    return assert(t.bodyOf(get(client, path)))
end

--- What the server received in the end.
local function echoed(client, request, path)
    request.url = server.url .. (path or "/echo")
    return assert(t.bodyOf(client:send(request)))
end

t.waitingTest("a response has a status, headers, a URL and a body", function(own)
    local client = own(newClient())
    local response = get(client, "/bytes/30")
    t.equal({ response.status, response:ok() }, { 200, true })
    t.equal(response.url, server.url .. "/bytes/30")
    t.equal(response.headers, { ["content-length"] = "30" })
    local reader = response.body:newReader()
    t.equal(reader:read(4), "abcd")
    t.raises("only once", function() response.body:newReader() end)
    t.equal(reader:readAll(), t.alphabet(30):sub(5))
    t.equal(reader:read(4), "")
    t.equal(text(client, "/bytes/0"), "")
end)

t.waitingTest("any status is a response", function(own)
    local client = own(newClient())
    for status, ok in pairs({ [299] = true, [300] = false, [302] = false, [404] = false }) do
        local response = get(client, "/status/" .. status)
        t.equal({ response.status, response:ok() }, { status, ok })
        t.equal(t.bodyOf(response), tostring(status))
    end
end)

t.waitingTest("headers are lower-cased, trimmed and joined", function(own)
    local reply = table.concat({
        "HTTP/1.1 103 Early Hints", "Link: early", "",
        "HTTP/1.1 200 OK", "X-MiXed:  a b \t", "Vary: a", "VARY: b", "Set-Cookie: a=1, 2",
        "Set-Cookie: b=2", "Empty:", "Folded: a", "  b", "", "until the end",
    }, "\r\n")
    local response = own(newClient()):send({
        url = server.url .. "/replay/close", method = "POST", body = reply,
    })
    t.equal(response.headers, {
        ["x-mixed"] = "a b", vary = "a, b", ["set-cookie"] = "a=1, 2\nb=2", empty = "",
        folded = "a b",
    })
    t.equal(t.bodyOf(response), "until the end")
end)

t.waitingTest("a request's headers replace the client's", function(own)
    t.contains(echoed(own(newClient()), {}), "\r\nUser-Agent: tecs/" .. tecs.VERSION .. "\r\n")
    local client = own(newClient({ userAgent = "game/2", headers = { A = "1", B = "2" } }))
    local seen = echoed(client, { headers = { b = "3", Empty = "" } })
    for _, line in ipairs({ "GET /echo HTTP/1.1",
        "User-Agent: game/2", "A: 1", "b: 3", "Empty:" }) do
        t.contains(seen, line .. "\r\n")
    end
    t.lacks(seen, "B: 2")
end)

t.waitingTest("any method can carry a body", function(own)
    local client, body = own(newClient()), "\0" .. t.alphabet(2 * MIB)
    for _, method in ipairs({ "POST", "PUT", "DELETE" }) do
        local seen = echoed(client, { method = method, body = body })
        t.equal(seen:sub(1, #method + 6), method .. " /echo")
        assert(seen:sub(-#body - 4) == "\r\n\r\n" .. body)
    end
    t.contains(echoed(client, { method = "POST" }), "Content-Length: 0\r\n")
    t.contains(echoed(client, { method = "PUT", body = tecs.io.newBuffer("abc") }), "\r\n\r\nabc")

    local head = own(newClient({ maxBytes = 1 })):send({
        url = server.url .. "/bytes/99", method = "HEAD",
    })
    t.equal({ head.headers["content-length"], t.bodyOf(head) }, { "99", "" })
end)

t.waitingTest("a body can be a stream, even one that waits", function(own)
    local client, body = own(newClient()), t.alphabet(MIB)
    local seen = echoed(client, { method = "POST", body = get(client, "/bytes/" .. MIB).body })
    t.contains(seen, "Transfer-Encoding: chunked")
    assert(seen:sub(-#body - 4) == "\r\n\r\n" .. body)

    seen = echoed(client, { body = tecs.io.newStringReader(body), bodySize = 70000 })
    t.contains(seen, "Content-Length: 70000")
    assert(seen:sub(-70004) == "\r\n\r\n" .. body:sub(1, 70000))

    seen = echoed(client, { method = "PUT", body = tecs.io.newFileStream("inheriting.lua") })
    t.contains(seen, assert(tecs.io.files.read("inheriting.lua")))
    t.fails("ended after 3 of its 9 bytes", function()
        echoed(client, { method = "PUT", body = tecs.io.newStringReader("abc"), bodySize = 9 })
    end)
    t.fails("missing.bin", function()
        echoed(client, { method = "PUT", body = tecs.io.newFileStream("missing.bin") })
    end)
end)

t.waitingTest("a server may refuse a body before it has arrived", function(own)
    local client = own(newClient())
    local endless = own(tecs.io.Process.new({ args = { "yes" } })).stdout
    for _, body in ipairs({ ("x"):rep(32 * MIB), endless }) do
        local response = client:send({ url = server.url .. "/refuse", method = "PUT", body = body })
        t.equal({ response.status, t.bodyOf(response) }, { 413, "413" })
    end
end)

t.waitingTest("long bodies arrive whole, plain, in chunks or compressed", function(own)
    local client, size = own(newClient()), 5 * MIB + 7
    for _, route in ipairs({ "/bytes/", "/chunks/", "/gzip/" }) do
        assert(text(client, route .. size) == t.alphabet(size), route)
    end
    t.equal(get(client, "/gzip/10").headers, {})
    t.equal(text(client, "/gzip/0"), "")
    t.contains(echoed(client, {}), "Accept-Encoding: gzip")

    local raw = own(newClient({ compressed = false }))
    t.lacks(echoed(raw, {}), "Accept-Encoding")
    t.equal(get(raw, "/gzip/10").headers["content-encoding"], "gzip")
    t.equal(text(raw, "/gzip/10"):sub(1, 2), "\31\139")
end)

t.waitingTest("a body that is not read holds the server back", function(own)
    local client, size = own(newClient()), 128 * MIB
    local reader = get(own(newClient()), "/bytes/" .. size).body:newReader()
    local sent, before
    repeat
        tecs.io.sleep(0.05)
        sent, before = tonumber(text(client, "/sent")), sent
    until sent == before
    assert(sent < size / 2, sent)
    repeat
        local part = assert(reader:read(65536))
        size = size - #part
    until part == ""
    t.equal(size, 0)
end)

t.waitingTest("connections are reused, and limited", function(own)
    for _, limit in ipairs({ "maxConnections", "maxConnectionsPerHost" }) do
        local client, used, calls = own(newClient({ [limit] = 2 })), {}, {}
        for index = 1, 12 do
            calls[index] = function() used[text(client, "/connection")] = true end
        end
        tecs.batch(calls)
        local count = 0
        for _ in pairs(used) do
            count = count + 1
        end
        assert(count <= 2, count)
    end
end)

t.waitingTest("closing a response frees its connection", function(own)
    local client = own(newClient({ maxConnections = 1 }))
    local unread, events = get(client, "/bytes/" .. 128 * MIB), {}
    tecs.batch({
        function() table.insert(events, text(client, "/bytes/3")) end,
        function()
            tecs.io.sleep(0.02)
            table.insert(events, "closing")
            unread:close()
        end,
    })
    t.equal(events, { "closing", "abc" })
end)

t.waitingTest("redirects are followed up to the limit", function(own)
    local client = own(newClient())
    t.equal(get(client, "/hops/5").url, server.url .. "/echo")
    t.raises("too many redirects; the limit is 5", function() get(client, "/hops/6") end)
    t.raises("too many redirects", function() get(client, "/loop") end)
    t.equal(get(own(newClient({ maxRedirects = 9 })), "/hops/9").status, 200)

    local response = get(own(newClient({ maxRedirects = 0 })), "/hops/1")
    t.equal({ response.status, response.headers.location }, { 302, "../echo" })
    t.equal(t.bodyOf(response), "moved")
end)

t.waitingTest("a redirect keeps the method and body only if it should", function(own)
    local client = own(newClient())
    local function after(status, method, body)
        local request = { method = method, body = body or "DATA" }
        local seen = echoed(client, request, ("/redirect/%d//echo"):format(status))
        return seen:match("^%u+") .. " " .. seen:match("\r\n\r\n(.*)")
    end
    t.equal({ after(301, "POST"), after(302, "POST"), after(303, "PUT") },
        { "GET ", "GET ", "GET " })
    t.equal({ after(302, "PUT"), after(307, "POST"), after(308, "POST") },
        { "PUT DATA", "POST DATA", "POST DATA" })
    t.equal(after(303, "POST", tecs.io.newStringReader("DATA")), "GET ")
    t.fails("cannot be sent again", function()
        after(307, "POST", tecs.io.newStringReader("DATA"))
    end)
end)

t.waitingTest("credentials do not follow a redirect to another origin", function(own)
    local client = own(newClient({ headers = { Authorization = "secret" } }))
    local headers = { cookie = "secret", Kept = "yes" }
    t.equal(select(2, echoed(client, { headers = headers }, "/hops/1"):gsub("secret", "")), 2)
    local seen = echoed(client, { headers = headers },
        "/redirect/302/http://localhost:" .. server.port .. "/echo")
    t.contains(seen, "Kept: yes")
    t.lacks(seen, "secret")
end)

t.waitingTest("a request goes through the proxy that is named", function(own)
    local url = "http://localhost:" .. t.closedPort() .. "/echo"
    local response = own(newClient({ proxy = server.url })):send({ url = url })
    t.contains(t.bodyOf(response), "GET " .. url .. " HTTP/1.1")
end)

t.waitingTest("HTTPS trusts only what it is told to", function(own)
    local path = os.tmpname()
    own({ close = function() os.remove(path) end })
    assert(tecs.io.files.write(path, server.certificate))
    local byNumber = server.secureUrl .. "/bytes/" .. MIB
    local byName = "https://localhost:" .. server.securePort .. "/bytes/1"
    local function fetch(options, url)
        return t.bodyOf(own(newClient(options)):send({ url = url }))
    end

    t.fails("the certificate is not trusted", function() fetch({}, byNumber) end)
    assert(fetch({ caFile = path }, byNumber) == t.alphabet(MIB))
    t.fails("the certificate is not trusted", function() fetch({ caFile = path }, byName) end)

    local lax = { insecureHosts = { "LOCALHOST" } }
    t.equal(fetch(lax, byName), "a")
    t.fails("the certificate is not trusted", function()
        fetch(lax, "https://localhost:" .. server.securePort .. "/redirect/302/" .. byNumber)
    end)
end)

t.waitingTest("a body keeps its response and client from being collected", function()
    local reader = get(newClient(), "/bytes/" .. 8 * MIB).body:newReader()
    t.collect()
    t.equal(#assert(reader:readAll()), 8 * MIB)
end)

server.process:close()
t.finish()
