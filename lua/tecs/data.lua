--- Keys that name a world's resources, and the way to JSON, base64 and UTF-8.
local native = require("tecs.internal.native")

---@class tecs.data.Key
---@field name string
---@field id integer
local Key = {}
Key.__index = Key

---@return string
function Key:__tostring()
    return ("Key(%s)"):format(self.name)
end

---@type table<integer, tecs.data.Key>
local keys = {}

---@param id integer
---@return tecs.data.Key?
local function keyWithId(id)
    local name = native.keyName(id)
    if name and not keys[id] then
        keys[id] = setmetatable({ id = id, name = name }, Key)
    end
    return keys[id]
end

local Store = {}

--- The same key for the same name.
---@param name string
---@return tecs.data.Key
function Store.newKey(name)
    return (assert(keyWithId(native.internKey(name))))
end

---@param name string
---@return tecs.data.Key?
function Store.findKey(name)
    return (keyWithId(native.findKey(name)))
end

--- Every key of the process, oldest first.
---@return tecs.data.Key[]
function Store.listKeys()
    local list = {}
    while keyWithId(#list + 1) do
        list[#list + 1] = keys[#list + 1]
    end
    return list
end

---@class tecs.data
---@field json tecs.data.json
---@field base64 tecs.data.base64
---@field utf8 tecs.data.utf8
local data = { Key = Key, Store = Store }

-- These need the engine, so they load when first used.
return setmetatable(data, {
    __index = function(self, name)
        local module = "tecs.data." .. tostring(name)
        self[name] = package.preload[module] and require(module)
        return rawget(self, name)
    end,
})
