--- Metatables for objects with fields that the engine keeps up to date.
local check = require("tecs.internal.check")

local live = {}

--- Such a field cannot be set, since the stored value would hide the engine's from then on.
---@param name string For messages.
---@param methods table
---@param getField fun(object: table, key: any): any Nil for a key that is not one of them.
---@return metatable
function live.metatable(name, methods, getField)
    return {
        __index = function(object, key)
            return methods[key] or getField(object, key)
        end,
        __newindex = function(object, key, value)
            if getField(object, key) ~= nil then
                check.fail("%s.%s is read-only", name, key)
            end
            rawset(object, key, value)
        end,
    }
end

return live
