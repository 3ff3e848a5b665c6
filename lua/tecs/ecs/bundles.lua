--- Bundles: named lists of components to spawn with.
local check = require("tecs.internal.check")
local Code = require("tecs.internal.code")
local kinds = require("tecs.ecs.kinds")
local native = require("tecs.internal.native")
local world = require("tecs.ecs.world")

---@class tecs.World
local World = world.World

---@class tecs.BundleOptions
---@field required tecs.ComponentType[]? What each spawn must give, in order.
---@field with table<tecs.ComponentType, true|fun(): any>? What the bundle supplies.

---@class tecs.Bundle
---@field name string
---@field required string[] Component names.
---@field defaulted string[] Component names.
---@field _world tecs.World
---@field _spawn function
local Bundle = {}
Bundle.__index = Bundle

local MOST_COMPONENTS = 64

---@param value any
---@param kind tecs.Kind
---@param what string
---@return any value
local function expect(value, kind, what)
    local given = kinds.of(value)
    if not given then
        check.refuse(value, what, "a " .. kind.name)
    elseif given ~= kind then
        check.fail("%s must be a %s, got a %s", what, kind.name, given.name)
    end
    return value
end

--- Without a loop, a bundle spawns as fast as the call that it stands for.
---@param name string
---@param required tecs.Kind[]
---@param defaulted tecs.Kind[]
---@param with table
---@return function
local function generateSpawn(name, required, defaulted, with)
    local makers = {}
    local code = Code.new({ required = required, defaulted = defaulted, makers = makers })
    code:constant("expect", expect)
    local arguments = {}
    for index in ipairs(required) do
        local what = ("bundle '%s': argument %d"):format(name, index)
        code:add("expect(v%d, required[%d], %q)", index, index, what)
        arguments[index] = "v" .. index
    end
    for index, kind in ipairs(defaulted) do
        makers[index] = with[kind.type]
        local what = ("bundle '%s': the result of a factory"):format(name)
        arguments[#arguments + 1] = makers[index] == true and ("defaulted[%d].type"):format(index)
            or ("expect(makers[%d](), defaulted[%d], %q)"):format(index, index, what)
    end
    code:add("return (world:spawn(%s))", table.concat(arguments, ", "))
    return code:compile(Code.sequence("v", #required, "world"))
end

--- Takes exactly the required instances, in order.
---@param ... any
---@return tecs.Entity
function Bundle:spawn(...)
    if getmetatable(self) ~= Bundle then
        check.wrongSelf(self, "a bundle")
    elseif select("#", ...) ~= #self.required then
        check.fail("bundle '%s' takes %d components (%s), got %d",
            self.name, #self.required, table.concat(self.required, ", "), select("#", ...))
    end
    return (self._spawn(self._world, ...))
end

---@param component any
---@param seen table<tecs.Kind, true>
---@return tecs.Kind
local function claim(component, seen)
    local kind = kinds.byType[component]
    if not kind then
        check.refuse(component, "newBundle: each component", "a component type")
    elseif seen[kind] then
        check.fail("newBundle: %s is listed twice", kind.name)
    end
    seen[kind] = true
    return kind
end

---@param with table
---@param seen table<tecs.Kind, true>
---@return tecs.Kind[] kinds By name, since a table's own order differs from run to run.
local function readDefaulted(with, seen)
    local defaulted = {}
    for component, maker in pairs(with) do
        local kind = claim(component, seen)
        if maker ~= true and type(maker) ~= "function" then
            check.refuse(maker, ("newBundle: with[%s]"):format(kind.name), "true or a function")
        elseif maker == true and kind.relationship then
            check.fail("newBundle: relationship %s has no default; give a factory", kind.name)
        end
        defaulted[#defaulted + 1] = kind
    end
    table.sort(defaulted, function(first, second)
        return first.name < second.name
    end)
    return defaulted
end

---@param list tecs.Kind[]
---@return string[]
local function namesOf(list)
    local names = {}
    for index, kind in ipairs(list) do
        names[index] = kind.name
    end
    return names
end

---@param name string
---@param options tecs.BundleOptions?
---@return tecs.Bundle
function World:newBundle(name, options)
    native.checkWorld(self)
    check.name(name, "newBundle: the name")
    options = options == nil and {} or options
    check.options(options, "newBundle", { required = check.list, with = check.table })
    ---@cast options tecs.BundleOptions
    if self._bundles[name] then
        check.fail("newBundle: a bundle named '%s' already exists", name)
    end
    local required, seen, with = {}, {}, options.with or {}
    for index, component in ipairs(options.required or {}) do
        required[index] = claim(component, seen)
    end
    local defaulted = readDefaulted(with, seen)
    if #required + #defaulted > MOST_COMPONENTS then
        check.fail("newBundle: '%s' has over %d components", name, MOST_COMPONENTS)
    end
    self._bundles[name] = setmetatable({
        name = name,
        required = namesOf(required),
        defaulted = namesOf(defaulted),
        _world = self,
        _spawn = generateSpawn(name, required, defaulted, with),
    }, Bundle)
    return self._bundles[name]
end

---@param name string
---@return tecs.Bundle?
function World:getBundle(name)
    world.handleOf(self)
    check.string(name, "the name of a bundle")
    return self._bundles[name]
end

--- A new map from names to bundles.
---@return table<string, tecs.Bundle>
function World:getBundles()
    world.handleOf(self)
    local bundles = {}
    for name, bundle in pairs(self._bundles) do
        bundles[name] = bundle
    end
    return bundles
end

---@param name string
---@param ... any
---@return tecs.Entity
function World:spawnBundle(name, ...)
    local bundle = World.getBundle(self, name)
    if not bundle then
        check.fail("spawnBundle: there is no bundle named '%s'", name)
    end
    return (Bundle.spawn(bundle --[[@as tecs.Bundle]], ...))
end
