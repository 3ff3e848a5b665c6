--- Argument checks. Their errors point at the nearest line of game code.
local native = require("tecs.internal.native")

local floor = math.floor

local check = {}

--- Above this a number skips integers. It is also the largest entity id.
local LARGEST_EXACT = 2 ^ 53 - 1
check.LARGEST_EXACT = LARGEST_EXACT

---@param format string
---@param ... any
function check.fail(format, ...)
    native.fail(format:format(...))
end

--- Raises "`what` must be `expected`, got ...".
---@type fun(value: any, what: string, expected: string)
check.refuse = native.refuse

---@param value any
---@param what string
---@param lowest number
---@param highest number
function check.integer(value, what, lowest, highest)
    if type(value) ~= "number" or value < lowest or value > highest or floor(value) ~= value then
        native.refuse(value, what, ("a whole number from %.0f to %.0f"):format(lowest, highest))
    end
end

---@param value any
---@param what string
function check.number(value, what)
    if type(value) ~= "number" or value - value ~= 0 then
        native.refuse(value, what, "a finite number")
    end
end

---@param value any
---@param what string
---@param lowest integer? 1 where 0, which is no entity, makes no sense.
function check.entity(value, what, lowest)
    local inRange = type(value) == "number" and value >= (lowest or 0) and value <= LARGEST_EXACT
    if not inRange or floor(value) ~= value then
        native.refuse(value, what, "an entity id")
    end
end

---@param value any
---@param what string
function check.string(value, what)
    if type(value) ~= "string" then
        native.refuse(value, what, "a string")
    elseif value:find("\0", 1, true) then
        check.fail("%s must not contain a zero byte", what)
    end
end

---@param value any
---@param what string
function check.name(value, what)
    check.string(value, what)
    if value == "" then
        check.fail("%s must not be empty", what)
    end
end

---@param value any
---@param what string
function check.boolean(value, what)
    if type(value) ~= "boolean" then
        native.refuse(value, what, "true or false")
    end
end

---@param value any
---@param what string
function check.table(value, what)
    if type(value) ~= "table" then
        native.refuse(value, what, "a table")
    end
end

---@param value any
---@param what string
function check.callable(value, what)
    if type(value) ~= "function" then
        local metatable = getmetatable(value)
        if type(metatable) ~= "table" or not metatable.__call then
            native.refuse(value, what, "a function")
        end
    end
end

--- Refuses holes and named keys, so that neither a misspelt variable nor a lone item goes unseen.
---@param value any
---@param what string
function check.list(value, what)
    if type(value) ~= "table" then
        native.refuse(value, what, "a list")
    end
    local count = 0
    for key in pairs(value) do
        if type(key) ~= "number" then
            check.fail("%s must be a list, such as {a, b}", what)
        end
        count = count + 1
    end
    for index = 1, count do
        if value[index] == nil then
            check.fail("%s has nil at position %d", what, index)
        end
    end
end

--- The keys of `set`, sorted and joined.
---@param set table<string, any>
---@return string
function check.names(set)
    local names = {}
    for name in pairs(set) do
        names[#names + 1] = name
    end
    table.sort(names)
    return table.concat(names, ", ")
end

--- Accepts anything, for an option that is checked where it is used.
function check.later() end

--- Runs each given option's check, and refuses an option that has none.
---@param options any
---@param owner string
---@param checks table<string, fun(value: any, what: string)>
function check.options(options, owner, checks)
    if type(options) ~= "table" then
        native.refuse(options, owner .. ": the options", "a table")
    end
    for name, value in pairs(options) do
        if not checks[name] then
            check.fail("%s: unknown option '%s'; the options are %s",
                owner, tostring(name), check.names(checks))
        end
        checks[name](value, owner .. ": " .. name)
    end
end

--- The text of a caught error, to raise again at the game's line.
---@param cause any
---@return string
function check.withoutPosition(cause)
    return (tostring(cause):gsub("^.-:%d+: ", ""))
end

--- For a method whose `self` is something else.
---@param value any
---@param expected string
function check.wrongSelf(value, expected)
    check.fail("expected %s, got %s; methods are called with ':', not '.'", expected, type(value))
end

return check
