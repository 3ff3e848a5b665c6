--- What the analysis knows of the engine, which it learns from the engine's own modules.
local ecs = require("tecs.ecs")
local kinds = require("tecs.ecs.kinds")
local simple = require("tecs.simple")

local engine = {}

--- What each of these functions makes.
local makers = {
    [simple.component] = { "component", "simple" },
    [simple.world] = { "world", "simple" },
    [simple.system] = { "system", "simple" },
    [ecs.newWorld] = { "world" },
    [ecs.newComponent] = { "component", "table" },
    [ecs.newFFIComponent] = { "component", "struct" },
    [ecs.newTagComponent] = { "component", "tag" },
    [ecs.newScalarComponent] = { "component", "scalar" },
    [ecs.newRelationship] = { "component", "table", isRelationship = true },
    [ecs.newFFIRelationship] = { "component", "struct", isRelationship = true },
}

---@type table<any, tecs.analysis.Value>
local valueOf = {}

---@param object any
---@param path string
---@return tecs.analysis.Value?
local function describe(object, path)
    if type(object) ~= "table" and type(object) ~= "function" then
        return object ~= nil and { kind = type(object) } or nil
    end
    valueOf[object] = valueOf[object]
        or { kind = kinds.byType[object] and "component" or "engine", object = object, path = path }
    return valueOf[object]
end

---@param name string
---@return tecs.analysis.Value?
function engine.module(name)
    local isPublic = name == "tecs" or name == "tuaecs" or name:find("^tecs%.")
    if not isPublic or name:find("^tecs%.internal") or not package.preload[name] then
        return nil
    end
    local loaded, module = pcall(require, name)
    return loaded and describe(module, name) or nil
end

---@param base tecs.analysis.Value
---@param key string
---@return tecs.analysis.Value?
function engine.member(base, key)
    local found, member = pcall(function()
        return key ~= "internal" and base.object[key] or nil
    end)
    return found and describe(member, base.path .. "." .. key) or nil
end

--- Whether its members are all there before a game starts.
---@param base tecs.analysis.Value
---@return boolean
function engine.isNamespace(base)
    return type(base.object) == "table"
end

---@param callee tecs.analysis.Value
---@param call tecs.analysis.Node
---@return tecs.analysis.Value?
function engine.result(callee, call)
    local made = makers[callee.object]
    return made and {
        kind = made[1],
        node = call,
        storage = made[2],
        isSimple = made[2] == "simple",
        isRelationship = made.isRelationship,
    }
end

return engine
