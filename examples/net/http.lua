-- Fetches a URL, and prints its status, headers and size.
--
--     tecs run examples/net/http.lua [-- URL]
--
-- With no URL it serves a page to itself over TCP, at the same time.
local function fetch(url)
    tecs.scoped("fetch", function(scope)
        local client = scope:own(tecs.io.http.newClient({ stallTimeoutMs = 5000 }))
        local response = client:send({ url = url })
        print(response.status, response.url)
        for name, value in pairs(response.headers) do
            print("", name .. ": " .. value)
        end

        -- However long the body is, only one piece is in memory at a time.
        local body, size = response.body:newReader(), 0
        repeat
            local piece = assert(body:read())
            size = size + #piece
        until piece == ""
        print(size .. " bytes")
    end)
end

local function serveOnce(listener)
    tecs.scoped("serve", function(scope)
        local connection = scope:own(listener:accept())
        local request = assert(connection:newReader())
        repeat
            local line = assert(request:readLine())
        until line == ""
        assert(connection:write("HTTP/1.1 200 OK\r\nContent-Length: 6\r\n\r\nHello\n"))
    end)
end

if arg[1] then
    fetch(arg[1])
else
    local listener = assert(tecs.io.listen(0))
    tecs.batch({
        function() serveOnce(listener) end,
        function() fetch("http://127.0.0.1:" .. listener.port) end,
    })
    listener:close()
end
