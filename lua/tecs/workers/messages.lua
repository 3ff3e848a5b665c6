--- Turns values into the bytes that pass between Lua states, and back.
local check = require("tecs.internal.check")
local encoding = require("tecs.ecs.snapshot.encoding")

local messages = {}

local SENDING = { verb = "send", participle = "sent", depth = 32 }

--- No bytes stand for nil, which only a call or its answer may be.
---@param value any
---@return string
function messages.encode(value)
    return type(value) == "nil" and "" or encoding.encode(value, "message", SENDING)
end

---@param value any
---@return string
function messages.encodeSent(value)
    if type(value) == "nil" then
        check.fail("send: a message cannot be nil, which is what receive gives for none")
    end
    return (messages.encode(value))
end

---@param bytes string
---@return any
function messages.decode(bytes)
    if bytes == "" then
        return nil
    end
    return (encoding.decode(bytes))
end

return messages
