--- The Lua API as a game meets it: the tables that can be reached from `tecs`, joined to what
--- their modules declare and to the descriptions of their structs.
local Class = require("tecs.internal.types.class")
local Declarations = require("tecs.internal.types.declarations")
local events = require("tecs.ecs.events")
local kinds = require("tecs.ecs.kinds")
local native = require("tecs.internal.native")
local sources = require("tecs.internal.sources")
local structs = require("tecs.internal.types.structs")

---@class tecs.types.Api
---@field classes table<string, tecs.types.Class> Those that are internal too.
---@field modules table<string, string> The class of each module that a game may require.
---@field faults string[] Where the annotations and the program disagree.
---@field typeNames table<table, string> Of each component and event.
---@field package declarations tecs.types.Declarations
local Api = {}
Api.__index = Api

---@param format string
---@param ... any
function Api:fault(format, ...)
    table.insert(self.faults, format:format(...))
end

---@param class tecs.types.Class
---@param name string
---@return tecs.types.Member?
function Api:findMember(class, name)
    local member = class.byName[name]
    for _, parent in ipairs(class.parents) do
        member = member or self.classes[parent] and self:findMember(self.classes[parent], name)
    end
    return member
end

--- The class of a component's or event's values. An event's comment may name it.
---@param member tecs.types.Member
---@param path string
---@param isEvent boolean
---@return string
function Api:valueName(member, path, isEvent)
    local declared = member.class and member.class.name or member.type or ""
    local mentioned = isEvent and (member.doc or ""):match("`(tecs%.[%w.]+)`")
    local short = "tecs." .. path:match("[^.]*$")
    local taken = self.classes[short]
    if self.classes[mentioned] then
        return mentioned --[[@as string]]
    elseif self.classes[declared] and declared ~= "tecs.ComponentType"
        and declared ~= "tecs.EventType" then
        return (declared:gsub("Type$", ""))
    elseif not taken then
        return self.classes[short .. "Type"] and path or short
    end
    local parent = path:match("^(.*)%.")
    local isItsOwn = taken.module and not taken.alias
        and (taken.module .. "."):find(parent .. ".", 1, true)
    return isItsOwn and short or path
end

--- Makes the classes of a component or event, and returns the name of its type.
---@param member tecs.types.Member
---@param value table
---@param path string
---@return string
function Api:describeType(member, value, path)
    local kind, eventId = kinds.byType[value], events.idOfType[value]
    local name = self:valueName(member, path, not kind)
    if kind then
        structs.addComponent(self.classes, name, kind)
    else
        structs.addEvent(self.classes, name, (select(2, native.describeEvent(eventId))))
    end
    local methods = member.class and not member.class.name and member.class.members or {}
    for _, method in ipairs(methods) do
        structs.classNamed(self.classes, name):set(method.name, method)
    end
    return name .. "Type"
end

--- Gives a table whose modules load when first used every member that it would load.
---@param class tecs.types.Class
---@param path string
---@param borrowed table<string, string>
function Api:addLazyMembers(class, path, borrowed)
    local lends = {}
    class:remove("[string]")
    for _, name in ipairs(Class.sortedKeys(borrowed)) do
        local lender = self.declarations:export(borrowed[name])
        local member = lender and lender.class and self:findMember(lender.class, name)
        lends[borrowed[name]] = not (lender and lender.class and lender.class.name)
        class:set(name, member or class.byName[name] or {})
    end
    for _, module in ipairs(Class.sortedKeys(sources)) do
        local name = module:match("^" .. path:gsub("%.", "%%.") .. "%.([^.]+)") or "internal"
        local child = path .. "." .. name
        if module == child and not lends[child] and not kinds.byType[require(child)] then
            class:set(name, self.declarations:export(child) or {})
        elseif name ~= "internal" and not sources[child] then
            class:set(name, { class = self.classes[child] or Class.new() })
        end
    end
end

--- Starts a component's text with a call of its constructor, in place of its bare name.
---@param member tecs.types.Member
---@param usage string?
local function addUsage(member, usage)
    local doc, bare = member.doc or "", ("`%s`"):format(member.name)
    if usage and not doc:find(("^`%s[({]"):format(member.name)) then
        local rest = doc:sub(1, #bare) == bare and doc:sub(#bare + 1) or ". " .. doc
        member.doc = ("`%s(%s)`%s"):format(member.name, usage, rest):gsub(" $", "")
    end
end

---@param member tecs.types.Member
---@param value any
---@param path string
function Api:describe(member, value, path)
    local isMap = (member.type or ""):match("^table<string, (.*)>$")
    if value == nil then
        local isField = member.type and not member.type:find("^fun")
        if not isField then
            self:fault("%s is defined, but nothing is bound to it", path)
        end
    elseif kinds.byType[value] or events.idOfType[value] then
        self.typeNames[value] = self.typeNames[value] or self:describeType(member, value, path)
        member.type, member.class = self.typeNames[value], nil
        addUsage(member, self.classes[member.type].usage)
    elseif type(value) == "table" and (member.class or self.classes[member.type]) then
        local class = member.class or self.classes[member.type]
        local isInstance = not member.class and not sources[path]
        if not isInstance then
            class.doc = class.doc or member.doc
            self:visit(class, value, path)
        end
    elseif type(value) == "table" and isMap and next(value) then
        member.type, member.class = nil, structs.classNamed(self.classes, path)
        member.class.path, member.class.doc = path, member.doc
        for _, key in ipairs(Class.sortedKeys(value)) do
            member.class:set(key, { type = isMap })
        end
    elseif not member.type and type(value) ~= "table" and type(value) ~= "function" then
        member.type = type(value) == "number" and value % 1 == 0 and "integer" or type(value)
    end
end

---@param class tecs.types.Class
---@param object table
---@param path string
function Api:visit(class, object, path)
    class.name = class.name or path
    self.classes[class.name] = class
    self.modules[path] = sources[path] and class.name
    if class.path then
        return
    end
    class.path, class.object = path, object
    local metatable = getmetatable(object)
    if metatable and metatable.borrowed then
        self:addLazyMembers(class, path, metatable.borrowed)
    end
    for _, name in ipairs(Class.sortedKeys(object)) do
        local inherited = self:findMember(class, name) or self:findMember(class, "[string]")
        local isHidden = name == "internal" or metatable and metatable.borrowed
            and sources[path .. "." .. name]
        if not class.byName[name] and not isHidden then
            class:set(name, inherited or {})
        end
    end
    for _, member in ipairs(class:publicMembers()) do
        if not member.name:find("^%[") then
            self:describe(member, object[member.name], path .. "." .. member.name)
        end
    end
    -- The members of its parents are now its own.
    class.parents = {}
end

---@param class tecs.types.Class
---@return string text Everything in it that may name another class.
local function mentionsOf(class)
    local parts = { class.alias or "", table.concat(class.parents, " "), unpack(class.overloads) }
    for _, member in ipairs(class:publicMembers()) do
        local signature = member.signature or { params = {}, returns = {}, overloads = {} }
        table.insert(parts, member.type or member.class and member.class.name or "")
        table.insert(parts, table.concat(signature.overloads, " "))
        for _, slots in ipairs({ signature.params, signature.returns }) do
            for _, slot in ipairs(slots) do
                table.insert(parts, slot.type or "")
            end
        end
    end
    return (table.concat(parts, " "))
end

--- The classes that a game can come upon, by name.
---@return tecs.types.Class[]
function Api:publicClasses()
    local reached, pending = { tecs = true }, { "tecs" }
    for _, current in ipairs(pending) do
        for name in mentionsOf(self.classes[current]):gmatch("tecs%.[%w_.]*%w") do
            if not self.classes[name] then
                self:fault("%s mentions %s, which is not defined", current, name)
            elseif not reached[name] then
                reached[name], self.classes[name].reachedFrom = true, self.classes[current]
                table.insert(pending, name)
            end
        end
    end
    local public = {}
    for index, name in ipairs(Class.sortedKeys(reached)) do
        public[index] = self.classes[name]
    end
    return public
end

--- Loads every module of the engine, but opens no device.
---@return tecs.types.Api
function Api.gather()
    local declarations = Declarations.read()
    local self = setmetatable({ modules = {}, faults = declarations.faults, typeNames = {} }, Api)
    self.declarations, self.classes = declarations, declarations.classes
    self:visit(self.classes.tecs, require("tecs"), "tecs")
    self.modules.tuaecs = self.modules["tecs.simple"]
    return self
end

return Api
