--- The debug server.

---@class tecs.io.mcp
local mcp = {}

return mcp
