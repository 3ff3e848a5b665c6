--- The `tecs` table. Its modules load when first used, so a simulation starts no graphics.

--- Names that sit at the root, and the module that each comes from.
local exports = {
    newApplication = "tecs.app",
    Transform2D = "tecs.ecs",
}

local namespace

---@param path string
---@return table? module A module, or a table of the modules under that name.
local function find(path)
    if package.preload[path] then
        return (require(path))
    end
    for name in pairs(package.preload) do
        if name:sub(1, #path + 1) == path .. "." then
            return namespace(path, {})
        end
    end
    return nil
end

---@param path string
---@param borrowed table<string, string>
---@return table
function namespace(path, borrowed)
    return setmetatable({}, {
        __index = function(self, name)
            if type(name) ~= "string" then
                return nil
            end
            local module = borrowed[name]
            local value = module and require(module)[name] or find(path .. "." .. name)
            rawset(self, name, value)
            return value
        end,
    })
end

---@class tecs
---@field VERSION string
---@field ecs tecs.ecs
---@field data tecs.data
---@field gfx tecs.gfx
---@field gpu tecs.gpu
---@field newApplication fun(config?: tecs.ApplicationConfig): tecs.Application
---@field Transform2D tecs.ComponentType
---@field [string] any
local root = namespace("tecs", exports)

root.VERSION = require("tecs.internal.native").VERSION

return root
