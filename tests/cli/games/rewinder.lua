-- Winds bouncing.lua back through its debug server. The argument is the port.
local client, json = tecs.io.http.newClient({ proxy = "" }), tecs.data.json

local function call(name, arguments)
    local response = client:send({
        url = ("http://127.0.0.1:%s/mcp"):format(arg[1]), method = "POST",
        headers = { ["Content-Type"] = "application/json",
            Accept = "application/json, text/event-stream",
            Authorization = "Bearer " .. os.getenv("TECS_MCP_TOKEN") },
        body = ('{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"%s",'
            .. '"arguments":{%s}}}'):format(name, arguments or ""),
    })
    local reader, text = response.body:newReader(), ""
    repeat
        local piece = assert(reader:read(65536))
        text = text .. piece
    until piece == ""
    local result = assert(json.decode(text).result, text)
    assert(not result.isError, text)
    return result.structuredContent
end

local function hash()
    return call("run_lua", '"code":"return world:hash()"').values[1]
end

local function hashAfterRunningOn()
    assert(call("rewind", '"frame":100').frame == 100)
    call("clock_step", '"frames":30')
    while call("rewind_info").frame < 130 do end
    return hash()
end

-- The replay pauses at its end.
while call("rewind_info").frame < 200 do end
assert(#call("rewind_info").frames == 201)
local last = hash()
call("rewind", '"frame":100')
assert(hash() ~= last and call("rewind_info").frame == 100)
call("rewind", '"frame":200')
assert(hash() == last, "winding forward again gave another world")
assert(hashAfterRunningOn() == hashAfterRunningOn(), "physics went two ways from one frame")
assert(#call("rewind_info").frames == 131)
print("rewound")
