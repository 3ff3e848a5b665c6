--- Tables whose modules, and the names that they borrow from modules, load when first used.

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
        -- For `tecs types`, which lists every name.
        borrowed = borrowed,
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

return namespace
