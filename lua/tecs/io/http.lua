--- An HTTP and HTTPS client whose calls wait.
local check = require("tecs.internal.check")
local native = require("tecs.internal.http")
local Reader = require("tecs.io.streams").Reader
local waits = require("tecs.io.waits")

local FIRST_SUCCESS, LAST_SUCCESS = 200, 299
local LARGEST_EXACT_INTEGER = 2 ^ 53

---@class tecs.io.HttpOptions
---@field userAgent? string
---@field headers? table<string, string> For every request.
---@field timeoutMs? integer From sending to the end of the body; 30,000. 0 turns any limit off.
---@field connectTimeoutMs? integer 10,000.
---@field stallTimeoutMs? integer For a wait in which nothing moves.
---@field maxRedirects? integer 5. With 0, a redirect is a response like any other.
---@field maxConnections? integer 16.
---@field maxConnectionsPerHost? integer 6.
---@field maxBytes? integer For a body, once decompressed.
---@field compressed? boolean Asks for gzip and decodes it; true.
---@field proxy? string A URL, or "" for none. By default the environment's, except for loopback.
---@field insecureHosts? string[] The certificates of exactly these hosts are not checked.
---@field caFile? string A PEM file of the authorities to trust, in place of the system's.

---@class tecs.io.HttpRequest
---@field url string
---@field method? string "GET".
---@field headers? table<string, string> These replace the client's of the same name.
---@field body? tecs.io.Bytes|tecs.io.Reader|{newReader: fun(self: any): tecs.io.Reader?, string?}
---@field bodySize? integer How much of a stream to send. Without it, all is sent in chunks.

--- A reader that raises, as `send` does, so that part of a body cannot pass for the whole.
local BodyReader = { close = Reader.close }
BodyReader.__index = BodyReader

for _, name in ipairs({ "read", "readAll", "readInto", "readLine" }) do
    local read = Reader[name]
    BodyReader[name] = function(...)
        local result, reason = read(...)
        if reason then
            check.fail("%s", reason)
        end
        return result
    end
end

---@class tecs.io.HttpBody
---@field package _response tecs.io.HttpResponse
local Body = {}

--- The body arrives only as fast as this reads it, and a failure raises. So does a second call.
---@return tecs.io.Reader
function Body:newReader()
    if type(self) ~= "table" or not self._response then
        check.wrongSelf(self, "a response's body")
    end
    local reader = native.openBody(self._response)
    rawset(reader, "_source", self._response)
    return setmetatable(reader, BodyReader)
end

---@class tecs.io.HttpResponse
---@field status integer
---@field headers table<string, string> By lower-case name.
---@field url string After redirects.
---@field body tecs.io.HttpBody
---@field package _source tecs.io.HttpClient Kept from being collected, which would close it.
local Response = {}

--- Whether the status is 2xx.
---@return boolean
function Response:ok()
    return self.status >= FIRST_SUCCESS and self.status <= LAST_SUCCESS
end

--- Ends the transfer, and frees its connection.
---@type fun(self: tecs.io.HttpResponse): true
Response.close = native.closeResponse

---@class tecs.io.HttpClient
local Client = {}

local bodyMetatable, responseMetatable = { __index = Body }, { __index = Response }
local clientMetatable = { __index = Client }

--- Names and values in turn, in an order that does not change from run to run.
---@param headers any
---@param what string
---@return string[]
local function flatten(headers, what)
    if headers == nil then
        return {}
    end
    check.table(headers, what)
    local names, flat = {}, {}
    for name, value in pairs(headers) do
        check.string(name, what .. ": each name")
        check.string(value, what .. ": each value")
        names[#names + 1] = name
    end
    table.sort(names)
    for index, name in ipairs(names) do
        flat[2 * index - 1], flat[2 * index] = name, headers[name]
    end
    return flat
end

local requestChecks = {
    url = check.later,
    method = check.later,
    headers = check.later,
    body = check.later,
    bodySize = function(value, what)
        check.integer(value, what, 1, LARGEST_EXACT_INTEGER)
    end,
}

--- Waits for the headers. Any status is a response, and getting none raises.
---@param request tecs.io.HttpRequest
---@return tecs.io.HttpResponse
function Client:send(request)
    check.options(request, "send", requestChecks)
    local headers = flatten(request.headers, "send: headers")
    local function send(body)
        return native.send(self, request.url, request.method, headers, body, request.bodySize)
    end

    local body = request.body
    local response
    if type(body) == "table" and body.newReader then
        response = waits.scoped("tecs.http.send", function(scope)
            return send(scope:own(body:newReader()))
        end)
    else
        response = send(body)
    end
    response._source = self
    response.body = setmetatable({ _response = response }, bodyMetatable)
    return setmetatable(response, responseMetatable)
end

--- Cancels its transfers.
---@type fun(self: tecs.io.HttpClient): true
Client.close = native.closeClient

---@class tecs.io.http
local http = {}

---@param options? tecs.io.HttpOptions
---@return tecs.io.HttpClient
function http.newClient(options)
    if options == nil then
        options = {}
    end
    check.table(options, "newClient: the options")
    local hosts = options.insecureHosts == nil and {} or options.insecureHosts
    check.list(hosts, "newClient: insecureHosts")
    local client = native.newClient(options, flatten(options.headers, "newClient: headers"), hosts)
    return setmetatable(client, clientMetatable)
end

return http
