--- The C functions that compiled Lua may call, as src/lua/ecs/leaves.c lists them.
---
--- A trace allows only 15 tail calls, so code that calls these writes `return (f(x))`. It also
--- keeps FFI values away from `getmetatable`, which ends a trace.
local ffi = require("ffi")
local native = require("tecs.internal.native")

---@type table<string, function>
local leaves = {}

for name, leaf in pairs(native.leaves) do
    leaves[name] = ffi.cast(leaf.signature, leaf.address) --[[@as function]]
end

return leaves
