--- Finds what the binding knows about a component, from its type, an instance or an id.
local ffi = require("ffi")
local check = require("tecs.internal.check")

local typeof = ffi.typeof

---@alias tecs.Entity integer

--- It passes for an array of its columns, which is how an editor knows what `get` returns.
---@class tecs.ComponentType
---@field componentName string
---@field componentId integer
---@field componentType tecs.ComponentType
---@field new fun(data: table): any
---@field targeting fun(self: tecs.ComponentType, target: tecs.Entity): tecs.ComponentType
---@field [string] any
---@overload fun(...: any): any

---@class tecs.Kind The binding's side of a component type.
---@field id integer
---@field name string
---@field type tecs.ComponentType
---@field storage "struct"|"table"|"tag"|"scalar"
---@field size integer Of a stored value.
---@field relationship boolean?
---@field exclusive boolean?
---@field sparse boolean?
---@field transient boolean?
---@field validated boolean? C has a hook that checks its values.
---@field isValid (fun(instance: any): boolean)? Passes the structs that such a hook accepts.
---@field plain boolean? Its values are only bytes, which Lua may write straight into a row.
---@field structure tecs.Structure? Of a struct or scalar.
---@field fieldNames string[]? Of a table.
---@field metatable table? Of the instances that are tables.
---@field scratch ffi.cdata*? Where `stage` writes.
---@field lender any? Keeps the strings that `scratch` points to from being collected.
---@field stage function? Puts an instance in stored form. For a table, also gives an index.
---@field read fun(world: tecs.World, address: number): any
---@field fresh (fun(): any)? Builds a default, where that takes a constructor.
---@field copy (fun(instance: table): table)? Makes a shallow copy of a table.
---@field bare table? Stands for the bare type in a spawn's signature.
---@field terms table<tecs.Entity, table>? What `targeting` has given out.
---@field termMetatable table?
---@field serialize function?
---@field deserialize function?
---@field saver tecs.Saver? Unless C saves it by field.

local kinds = {}

---@type table<any, tecs.Kind>
local byType, byCtype, byMetatable = {}, {}, {}

---@type table<integer, tecs.Kind>
kinds.byId = {}
kinds.byType = byType

---@param kind tecs.Kind
---@param target tecs.Entity
---@return table term
function kinds.targeting(kind, target)
    if kind.sparse then
        check.fail("%s is sparse, so no archetype or query can name its target", kind.name)
    end
    local term = kind.terms[target]
    if not term then
        term = setmetatable({ target = target }, kind.termMetatable)
        kind.terms[target] = term
    end
    return term
end

---@param kind tecs.Kind
local function addTargeting(kind)
    kind.terms = setmetatable({}, { __mode = "v" })
    kind.termMetatable = {
        __index = kind.type,
        __instance = function(term)
            return (kind.type(term.target))
        end,
        __tostring = function(term)
            return ("%s(%.0f)"):format(kind.name, term.target)
        end,
    }
    function kind.type.targeting(self, target)
        if not rawequal(self, kind.type) then
            check.wrongSelf(self, "the relationship " .. kind.name)
        end
        check.entity(target, "targeting: the target", 1)
        return (kinds.targeting(kind, target))
    end
end

---@param kind tecs.Kind
function kinds.register(kind)
    local class = kind.type
    class.componentName, class.componentId, class.componentType = kind.name, kind.id, class
    byType[class], kinds.byId[kind.id] = kind, kind
    if kind.metatable then
        byMetatable[kind.metatable] = kind
    end
    if kind.storage == "struct" then
        local ctype = kind.structure.ctype
        byCtype[tonumber(ctype)] = kind
        byCtype[tonumber(typeof("$ &", ctype))] = kind
    end
    if kind.relationship then
        addTargeting(kind)
    else
        kind.bare = { kind = kind }
    end
end

--- The kind of a type, an instance or a term. Nil for anything else.
---@param value any
---@return tecs.Kind?
function kinds.of(value)
    if type(value) == "cdata" then
        return byCtype[tonumber(typeof(value))]
    end
    return type(value) == "table" and byType[value.componentType] or nil
end

--- What tells one spawn's arguments from another's. Nil for a value that needs more care.
---@param value any
---@return table?
function kinds.signature(value)
    if type(value) == "cdata" then
        return byCtype[tonumber(typeof(value))]
    end
    -- An instance that is used as a key has to be allocated, so its metatable is asked first.
    return byMetatable[getmetatable(value)] or byType[value] and byType[value].bare
end

--- Reads a type, or what names one edge of a relationship.
---@param value any
---@param what string
---@return tecs.Kind kind
---@return tecs.Entity target 0 for a type.
function kinds.term(value, what)
    local kind = byType[value]
    if kind then
        return kind, 0
    end
    kind = kinds.of(value) --[[@as tecs.Kind]]
    if not kind then
        check.refuse(value, what, "a component type")
    elseif not kind.relationship then
        check.fail("%s must be a component type, got an instance of %s", what, kind.name)
    end
    local target = value.target
    check.entity(target, "the target of an edge", 1)
    return kind, target
end

---@param value any
---@param what string
---@return tecs.Kind
function kinds.relationship(value, what)
    local kind = byType[value]
    if not kind then
        check.refuse(value, what, "a relationship")
    elseif not kind.relationship then
        check.fail("%s must be a relationship, but %s is not one", what, kind.name)
    end
    return kind
end

--- Reads a value to store.
---@param value any
---@param what string
---@param lazy boolean? Leaves every default to the engine, and so runs no constructor.
---@return tecs.Kind kind
---@return any instance Nil for the engine's default.
function kinds.resolve(value, what, lazy)
    local metatable = type(value) == "table" and getmetatable(value)
    if byMetatable[metatable] then
        return byMetatable[metatable], value
    end
    local kind = kinds.of(value)
    if not kind then
        check.refuse(value, what, "a component or a component type")
    end
    ---@cast kind tecs.Kind
    if type(value) == "cdata" then
        return kind, value
    elseif rawequal(value, kind.type) or kind.storage == "tag" then
        if kind.relationship then
            check.fail("%s: relationship %s needs a target, as in %s(entity)",
                what, kind.name, kind.name)
        end
        return kind, not lazy and kind.fresh and kind.fresh() or nil
    end
    if type(metatable) == "table" and metatable.__instance then
        return kind, (metatable.__instance(value))
    elseif kind.storage == "struct" then
        check.refuse(value, what, "made by the constructor of " .. kind.name)
    end
    return kind, value
end

--- What to give the engine for a value that it copies to many rows. It cannot run a struct's
--- constructor, so that runs here, once. One that needs arguments leaves the declared defaults.
---@param value any
---@return any
function kinds.pattern(value)
    local kind = byType[value]
    if kind and kind.storage == "struct" and kind.fresh and not kind.relationship then
        local built, instance = pcall(kind.fresh)
        return built and instance or value
    end
    return value
end

--- Reads the arguments of a setter: a value to store, or a type and its value.
---@param component any
---@param value any
---@param what string
---@return tecs.Kind kind
---@return any instance
function kinds.resolvePair(component, value, what)
    if type(value) ~= "nil" then
        local kind, given = byType[component], kinds.of(value)
        if not kind then
            check.refuse(component, what, "a component type when a value follows it")
        elseif given == kind then
            component = value
        elseif given then
            check.fail("%s is %s, but the value is a %s", what, kind.name, given.name)
        elseif kind.storage == "scalar" then
            component = kind.type(value)
        elseif kind.storage == "table" and type(value) == "table" and not kind.relationship then
            return kind, getmetatable(value) and value or setmetatable(value, kind.metatable)
        elseif kind.storage ~= "tag" and type(value) == "table" then
            component = kind.type.new(value)
        elseif kind.storage ~= "tag" or value ~= true then
            check.refuse(value, what .. "'s value", "an instance of " .. kind.name)
        end
    end
    local kind, instance = kinds.resolve(component, what)
    return kind, instance
end

return kinds
