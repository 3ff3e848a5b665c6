--- The annotations and the program agree.
require("build")
local Class = require("tecs.internal.types.class")
local harness = require("harness")
local kinds = require("tecs.ecs.kinds")
local sources = require("tecs.internal.sources")

local api = require("tecs.internal.types.api").gather()
local classes = api:publicClasses()

--- Runs `body(fault)`, which must find none.
local function faultTest(name, body)
    harness.test(name, function()
        local faults = {}
        body(function(format, ...)
            table.insert(faults, format:format(...))
        end)
        assert(#faults == 0, "\n" .. table.concat(faults, "\n"))
    end)
end

harness.test("what is defined exists, once", function()
    harness.equal(api.faults, {})
end)

faultTest("every member and parameter has a type", function(fault)
    for _, class in ipairs(classes) do
        for _, member in ipairs(class:publicMembers()) do
            if not (member.type or member.signature or member.class and member.class.name) then
                fault("%s.%s has no definition", class.name, member.name)
            end
            for _, param in ipairs(member.signature and member.signature.params or {}) do
                if not param.type and param.name ~= "self" then
                    fault("%s.%s: %s has no type", class.name, member.name, param.name)
                end
            end
        end
    end
end)

local function isWrittenInC(module)
    return module:find("^tecs%.internal%.") and package.preload[module] and not sources[module]
end

--- For each module in C, the members that the modules in Lua name, and where.
local function usesOfBindings()
    local uses = {}
    for user, text in pairs(sources) do
        local function addUses(module, pattern)
            uses[module] = uses[module] or {}
            for name in text:gsub("%-%-[^\n]*", ""):gmatch(pattern) do
                uses[module][name] = user
            end
        end
        for variable, module in text:gmatch('local (%w+) = require%("([%w_.]+)"%)\n') do
            addUses(module, "%f[%w_.\"]" .. variable .. "%.([%a_][%w_]*)")
            -- A helper may look up the name that it is given.
            if text:find(variable .. "[name]", 1, true) then
                addUses(module, '%("(%w+)",%s+{')
            end
        end
        -- The table from C may be a class itself, whose fields are then its definitions.
        for fields, module in text:gmatch('@class (.-)\nlocal %u%w+ = require%("([%w_.]+)"%)\n') do
            uses[module] = uses[module] or {}
            for name in fields:gsub(".*@class", ""):gmatch("@field (%w+) fun") do
                uses[module][name] = user
            end
        end
        for module in text:gmatch('require%("([%w_.]+)"%)%.') do
            addUses(module, '"' .. module:gsub("%.", "%%.") .. '"%)%.([%w_]+)')
        end
    end
    return uses
end

faultTest("each function bound in C is used by a module, and the reverse", function(fault)
    local uses = usesOfBindings()
    for _, module in ipairs(Class.sortedKeys(package.preload)) do
        local bound, used = isWrittenInC(module) and require(module), uses[module] or {}
        bound = not kinds.byType[bound] and bound
        for name, value in pairs(bound or {}) do
            if type(value) == "function" and not used[name] then
                fault("%s.%s is bound, but no module defines or calls it", module, name)
            end
        end
        for name, user in pairs(bound and used or {}) do
            if bound[name] == nil then
                fault("%s names %s.%s, which is not bound", user, module, name)
            end
        end
    end
end)

faultTest("a component's declared fields are in its struct", function(fault)
    for _, kind in pairs(kinds.byId) do
        local name, structure = api.typeNames[kind.type], kind.structure
        local value = name and structure and api.classes[name:gsub("Type$", "")]
        for _, member in ipairs(value and value:publicMembers() or {}) do
            local key = member.name
            local isComputed = structure.properties[key] or structure.getters[key] or kind.type[key]
            local isTarget = kind.relationship and key == "target"
            if not (structure.byName[key] or isComputed or isTarget) then
                fault("%s has no field %s", kind.name, key)
            end
        end
    end
end)

faultTest("a class of options has the fields that the program takes", function(fault)
    local compared = require("options").compare(api, fault)
    assert(compared >= 40, ("only %d classes of options were compared"):format(compared))
end)

harness.finish()
