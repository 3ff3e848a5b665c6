--- Takes the place of LuaJIT's `jit.zone`, so that a game's zones nest in the engine's.
local ffi = require("ffi")
local check = require("tecs.internal.check")
local native = require("tecs.internal.native")

local pushAddress, popAddress = native.zoneFunctions()
local push = ffi.cast("void (*)(const char *)", pushAddress) --[[@as function]]
local pop = ffi.cast("const char *(*)(void)", popAddress) --[[@as function]]

--- The engine borrows a name, and ends zones without telling Lua, so each is kept for good.
---@type table<string, true>
local names = {}

---@class jit.zone
---@overload fun(name: string?): string? With a name it opens a zone. Without, it ends one.
local zone = {}

--- The innermost zone.
---@return string?
function zone:get()
    local open = native.openZones()
    return open[#open]
end

--- Ends the zones that were opened inside the engine's innermost one.
function zone:flush()
    repeat
        local ended = pop()
    until ended == nil
end

--- The thread's zones outlive this state, and must not keep its strings.
zone._closer = ffi.gc(ffi.new("char[1]"), function()
    repeat
        local ended = names[zone:get() or false] and pop()
    until ended == nil
end)

---@param name string?
---@return string? ended
local function call(_, name)
    if name == nil then
        local ended = pop()
        if ended == nil then
            check.fail("zone: there is no zone of the game's to end")
        end
        return (ffi.string(ended))
    elseif not names[name] then
        check.name(name, "zone: the name")
        names[name] = true
    end
    push(name)
end

return setmetatable(zone --[[@as table]], { __call = call })
