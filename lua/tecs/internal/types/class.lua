--- A class or alias of the API, and its members.

---@class tecs.types.Signature
---@field generic string?
---@field params tecs.types.Slot[] A method's start with `self`.
---@field returns tecs.types.Slot[]
---@field overloads string[]

---@class tecs.types.Member It has a type, a signature or a class, unless it lacks annotations.
---@field name string?
---@field doc string?
---@field type string?
---@field isOptional boolean?
---@field signature tecs.types.Signature?
---@field class tecs.types.Class? Of a table whose members are declared.
---@field default string? Of a struct's field.

---@class tecs.types.Class
---@field name string? A table without `@class` is named after its place in the API.
---@field doc string?
---@field alias string?
---@field module string? The one that declares it.
---@field hasFields boolean? Whether that module lists any.
---@field path string? Of a table that a game reaches from `tecs`.
---@field object table? That table.
---@field reachedFrom tecs.types.Class? The first public class that mentions it.
---@field usage string? Of a component type: its fields in order, with their defaults.
---@field parents string[]
---@field overloads string[]
---@field members tecs.types.Member[]
---@field byName table<string, tecs.types.Member>
local Class = {}
Class.__index = Class

---@param name string?
---@param ... string Its parents.
---@return tecs.types.Class
function Class.new(name, ...)
    local class = { name = name, parents = { ... }, overloads = {}, members = {}, byName = {} }
    return (setmetatable(class, Class))
end

--- Stores a copy of the member, in the place of any that had the name.
---@param name string
---@param member tecs.types.Member|tecs.types.Slot
---@return tecs.types.Member
function Class:set(name, member)
    local position, copy = #self.members + 1, {}
    for index, other in ipairs(self.members) do
        position = other.name == name and index or position
    end
    for key, value in pairs(member) do
        copy[key] = value
    end
    copy.name = name
    self.members[position], self.byName[name] = copy, copy
    return copy
end

---@param name string
function Class:remove(name)
    for index = #self.members, 1, -1 do
        if self.members[index].name == name then
            table.remove(self.members, index)
        end
    end
    self.byName[name] = nil
end

--- Without those whose names start with an underscore, but for the option `__call`.
---@return tecs.types.Member[]
function Class:publicMembers()
    local public = {}
    for _, member in ipairs(self.members) do
        local isPublic = not member.name:find("^_") or member.name == "__call" and member.type
        public[#public + 1] = isPublic and member or nil
    end
    return public
end

---@param map table
---@return string[] keys Those that are strings, in order.
function Class.sortedKeys(map)
    local keys = {}
    for key in pairs(map) do
        keys[#keys + 1] = type(key) == "string" and key or nil
    end
    table.sort(keys)
    return keys
end

return Class
