--- Generates the constructors of struct and table types.
local ffi = require("ffi")
local check = require("tecs.internal.check")
local Code = require("tecs.internal.code")
local fields = require("tecs.internal.fields")
local layouts = require("tecs.internal.layouts")
local struct = require("tecs.internal.struct")

---@class tecs.Recipe How to build one type's instances.
---@field name string
---@field names string[] The fields, in argument order.
---@field edge boolean? A target comes before them.
---@field newCode fun(): tecs.Code
---@field emit fun(code: tecs.Code, variables: string[]) Declares `self` and fills it.
---@field isByName (fun(first: table): boolean)? Whether `C{...}` names its fields.
---@field finish fun(instance: any)? Checks the finished instance.
---@field open boolean? `new` takes any key.

local constructors = {}

--- More than this would run out of locals.
local MOST_PARAMETERS = 64

--- Adds the lines that name the arguments.
---@param code tecs.Code
---@param recipe tecs.Recipe
---@param passedOn boolean Whether game code gets the arguments too.
---@return string parameters
---@return table variables One for each field, and `extra` for the argument after them.
local function emitArguments(code, recipe, passedOn)
    local count, variables = #recipe.names, {}
    local skipped = recipe.edge and 1 or 0
    if count > MOST_PARAMETERS then
        code:add("local target, list = ..., { ... }")
        for index = 1, count + 1 do
            variables[index] = ("list[%d]"):format(index + skipped)
        end
        variables.extra = table.remove(variables)
        return "class, ...", variables
    end
    for index = 1, count do
        variables[index] = "v" .. index
    end
    variables.extra = "v" .. count + 1
    local names = Code.sequence("v", count + 1, recipe.edge and "target" or nil)
    if passedOn then
        code:add("local %s = ...", names)
    end
    return passedOn and "class, ..." or "class, " .. names, variables
end

---@param recipe tecs.Recipe
---@param hook function? Gets the instance and the arguments.
---@param assigns boolean Whether the arguments go to the fields.
---@return function
local function generate(recipe, hook, assigns)
    local code = recipe.newCode()
    local parameters, variables = emitArguments(code, recipe, hook ~= nil)
    local first = recipe.edge and "target" or variables[1] or variables.extra
    if recipe.open and not hook and not recipe.edge then
        code:add("if class and type(%s) == 'table' then return (class.new(%s)) end", first, first)
    elseif assigns and recipe.isByName then
        local second = recipe.edge and variables[1] or variables[2] or variables.extra
        code:constant("isByName", recipe.isByName)
        code:add("if class and type(%s) == 'table' and %s == nil and isByName(%s) then",
            first, second, first)
        code:add("return (class.new(%s)) end", first)
    end
    code:constant("check", check)
    if not hook then
        code:add("if %s ~= nil then check.fail('%%s takes at most %d arguments', %q) end",
            variables.extra, #recipe.names + (recipe.edge and 1 or 0), recipe.name)
    end
    if recipe.edge then
        code:add("check.entity(target, %q, 1)", recipe.name .. ": the target")
    end
    recipe.emit(code, assigns and variables or {})
    if hook then
        code:constant("hook", hook)
        code:add("hook(self, ...)")
    end
    if recipe.finish then
        code:constant("finish", recipe.finish)
        code:add("finish(self)")
    end
    code:add("return self")
    return code:compile(parameters)
end

---@param recipe tecs.Recipe
---@param positional function
---@return fun(data: table): any
local function generateByName(recipe, positional)
    local names, known = { recipe.edge and "target" or nil }, {}
    for _, name in ipairs(recipe.names) do
        names[#names + 1] = name
    end
    for _, name in ipairs(names) do
        known[name] = true
    end
    local function refuse(key)
        check.fail("%s has no field '%s'; its fields are %s",
            recipe.name, tostring(key), table.concat(names, ", "))
    end
    local code = Code.new({
        positional = positional,
        known = known,
        refuse = refuse,
        check = check,
        pairs = pairs,
        unpack = unpack,
    })
    code:add("check.table(data, %q)", recipe.name .. ".new: the argument")
    if not recipe.open then
        code:add("for key in pairs(data) do if not known[key] then refuse(key) end end")
    end
    local arguments = { "nil" }
    for index, name in ipairs(names) do
        arguments[index + 1] = ("data[%q]"):format(name)
    end
    local list = #names > MOST_PARAMETERS and "unpack({ %s }, 1, %d)" or "%s"
    code:add("local self = positional(" .. list .. ")", table.concat(arguments, ", "), #arguments)
    if recipe.open then
        code:add("for key, item in pairs(data) do if not known[key] then self[key] = item end end")
    end
    code:add("return self")
    return code:compile("data")
end

---@param recipe tecs.Recipe
---@param options {init: function?, __call: function?}
---@return function call For the type's `__call`.
---@return fun(data: table): any new
function constructors.build(recipe, options)
    local positional = generate(recipe, options.init, true)
    local call = options.__call and generate(recipe, options.__call, false) or positional
    return call, generateByName(recipe, positional)
end

---@param code tecs.Code
---@param structure tecs.Structure
---@param member string
local function emitDefault(code, structure, member)
    local value = structure.defaults[member]
    if not structure.members then
        return
    elseif type(value) == "number" then
        code:add("self[%q] = %s", member, Code.number(value))
    else
        code:add("self[%q] = defaults[%q]", member, member)
    end
end

---@param code tecs.Code
---@param structure tecs.Structure
---@param variables string[]
local function emitStruct(code, structure, variables)
    code:add("local self = new(ctype)")
    if not structure.members then
        code:add("copy(self, defaults, %d)", structure.layout.size)
    end
    local optional = {}
    for index, field in ipairs(structure.layout.fields) do
        optional[field.member] = variables[index] and not structure.hasStrings
    end
    for _, member in ipairs(structure.members or {}) do
        if not optional[member] then
            emitDefault(code, structure, member)
        end
    end
    if structure.hasStrings then
        code:add("ownStrings(structure, self)")
    end
    if structure.traits.edge then
        code:add("self[%q] = target", struct.TARGET)
    end
    for index, variable in ipairs(variables) do
        local field = structure.layout.fields[index]
        code:add("if type(%s) == 'nil' then", variable)
        if optional[field.member] then
            emitDefault(code, structure, field.member)
        end
        code:add("else")
        fields.emitAssignment(code, field, index, variable)
        code:add("end")
    end
end

---@param structure tecs.Structure
---@return tecs.Recipe
function constructors.structRecipe(structure)
    local first = not structure.traits.edge and structure.layout.fields[1]
    local takesTable = first and (first.count > 0 or first.structure ~= nil)
    return {
        name = structure.name,
        names = layouts.fieldNames(structure.layout),
        edge = structure.traits.edge,
        newCode = function()
            local code = fields.newCode(structure.layout.fields)
            code:constant("structure", structure)
            code:constant("ctype", structure.ctype)
            code:constant("defaults", structure.defaults)
            code:constant("new", ffi.new)
            code:constant("copy", ffi.copy)
            code:constant("ownStrings", struct.ownStrings)
            return code
        end,
        emit = function(code, variables)
            emitStruct(code, structure, variables)
        end,
        isByName = function(data)
            local namesField = not takesTable or structure.byName[next(data)] ~= nil
            return namesField and getmetatable(data) == nil
        end,
    }
end

---@param name string
---@param names string[]
---@param defaults table In field order.
---@param metatable table
---@param targets table<table, integer>? Where a relationship keeps each edge's target.
---@return tecs.Recipe
function constructors.tableRecipe(name, names, defaults, metatable, targets)
    return {
        name = name,
        names = names,
        edge = targets ~= nil,
        open = #names == 0,
        newCode = function()
            return Code.new({
                defaults = defaults,
                metatable = metatable,
                setmetatable = setmetatable,
                targets = targets,
            })
        end,
        emit = function(code, variables)
            local entries = {}
            for index, field in ipairs(names) do
                local default, variable = ("defaults[%d]"):format(index), variables[index]
                if variable and defaults[index] ~= nil then
                    code:add("if type(%s) == 'nil' then %s = %s end", variable, variable, default)
                end
                entries[index] = ("[%q] = %s"):format(field, variable or default)
            end
            code:add("local self = setmetatable({ %s }, metatable)", table.concat(entries, ", "))
            if targets then
                code:add("targets[self] = target")
            end
        end,
    }
end

--- Makes a table callable, and keeps what else its metatable did.
---@param class table
---@param call function
---@param name string? What `tostring` gives.
function constructors.makeCallable(class, call, name)
    local metatable = {}
    if name then
        function metatable.__tostring()
            return name
        end
    end
    for key, value in pairs(getmetatable(class) or {}) do
        metatable[key] = value
    end
    metatable.__call = call
    setmetatable(class, metatable)
end

return constructors
