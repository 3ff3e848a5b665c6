--- Compares each class of options with the struct description that reads it. A function that is
--- given an unknown option lists those that it takes, so this calls each one that way.
local options = {}

local UNKNOWN = "noSuchOption"

--- What these do reaches outside the process, if a check ever fails to stop them.
local untried = { "^tecs%.io", "^tecs%.platform", "^tecs%.workers", "^tecs%.utils" }

--- Each parameter as its name, type and whether it may be nil, however the function is annotated.
local function paramsOf(member)
    local list = member.type and member.type:match("^fun(%b())")
    local params = member.signature and member.signature.params or {}
    for part in (list or "()"):sub(2, -2):gsub("%b()", ""):gsub("%b{}", "table"):gmatch("[^,]+") do
        table.insert(params, { name = part:match("%w+"), type = part:match(": (.*)") })
    end
    return params
end

local function addFields(api, class, fields)
    for _, member in ipairs(class:publicMembers()) do
        fields[member.name] = member
    end
    for _, parent in ipairs(class.parents) do
        addFields(api, api.classes[parent], fields)
    end
    return fields
end

--- The class of a plain table that the type allows, if there is one.
local function optionsClass(api, declared, samples)
    for name in (declared or ""):gmatch("[^|?]+") do
        local class = api.classes[name]
        if class and not class.alias and not samples[name] and #class.overloads == 0 then
            return class
        end
    end
end

local function messageOf(call, name)
    return tostring(select(2, pcall(call, { [name] = print })))
end

local function compareWith(state, class, call)
    local listed = messageOf(call, UNKNOWN):match(UNKNOWN .. "'; the options are ([^\n]*)")
    if not listed then
        return
    end
    local fields = addFields(state.api, class, {})
    state.compared[class] = true
    for name in listed:gmatch("[%w_]+") do
        if not fields[name] and not messageOf(call, name):find("takes no " .. name) then
            state.fault("%s takes '%s', which %s lacks", state.caller, name, class.name)
        end
    end
    for name, field in pairs(fields) do
        local isListed = listed:find("%f[%w_]" .. name .. "%f[^%w_]")
        -- A wrapper in Lua may take an option before C sees it.
        local isTaken = isListed or not messageOf(call, name):find("unknown option")
        state.isTaken[field] = state.isTaken[field] or isTaken or false
        state.owners[field] = class.name
        local inner = isListed and optionsClass(state.api, field.type, state.samples)
        if inner and inner ~= class then
            compareWith(state, inner, function(value)
                call({ [name] = value })
            end)
        end
    end
end

local function tryFunction(state, object, member)
    local params, arguments = paramsOf(member), {}
    for index, param in ipairs(params) do
        local class = param.name ~= "self" and optionsClass(state.api, param.type, state.samples)
        if class then
            compareWith(state, class, function(value)
                arguments[index] = value
                object[member.name](unpack(arguments, 1, index))
            end)
        end
        arguments[index] = param.name == "self" and object
            or state.samples[(param.type or ""):match("^[%w.]*")]
    end
end

--- Calls `fault` for each difference, and returns how many classes were compared.
function options.compare(api, fault)
    local app = tecs.newApplication({ headless = true })
    assert(app:start())
    tecs.physics.install(app.world)
    tecs.ui.install(app.world)
    local samples = {
        integer = 1, number = 1, string = "sample", ["tecs.Entity"] = app.world:spawn(),
        ["tecs.Application"] = app, ["tecs.World"] = app.world, ["tecs.Input"] = app.input,
        ["tecs.Audio"] = app.audio,
    }
    app.world:commit()
    local state = { api = api, fault = fault, samples = samples, compared = {} }
    -- Several functions may share a class, of which each takes a part.
    state.isTaken, state.owners = {}, {}
    for _, class in ipairs(api:publicClasses()) do
        local object = samples[class.name] or class.object
        for _, pattern in ipairs(untried) do
            object = not (class.path or ""):find(pattern) and object
        end
        for _, member in ipairs(object and class:publicMembers() or {}) do
            state.caller = class.name .. "." .. member.name
            tryFunction(state, object, member)
        end
    end
    assert(app:stop())
    for field, isTaken in pairs(state.isTaken) do
        if not isTaken then
            fault("%s.%s is an option that nothing takes", state.owners[field], field.name)
        end
    end
    local count = 0
    for _ in pairs(state.compared) do
        count = count + 1
    end
    return count
end

return options
