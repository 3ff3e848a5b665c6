--- Builds functions from generated source, so that work on a struct's fields needs no loop.
--- Code without loops compiles into its caller, which can then drop the allocations.

---@class tecs.Code
---@field private lines string[]
---@field private names string[]
---@field private values any[]
local Code = {}
Code.__index = Code

---@param constants table<string, any>? Values that the source uses by name.
---@return tecs.Code
function Code.new(constants)
    local code = setmetatable({ lines = {}, names = {}, values = {} }, Code)
    for name, value in pairs(constants or {}) do
        code:constant(name, value)
    end
    return code
end

---@param name string
---@param value any Not nil.
function Code:constant(name, value)
    self.names[#self.names + 1] = name
    self.values[#self.values + 1] = value
end

---@param format string
---@param ... any
function Code:add(format, ...)
    self.lines[#self.lines + 1] = format:format(...)
end

--- Makes the lines the body of a function.
---@param parameters string
---@return function
function Code:compile(parameters)
    local source = ("local type, _%s = type, ... return function(%s)\n%s\nend"):format(
        #self.names > 0 and ", " .. table.concat(self.names, ", ") or "",
        parameters,
        table.concat(self.lines, "\n"))
    local chunk = assert(load(source, "@tecs:generated", "t", { type = type }))
    return (chunk(nil, unpack(self.values)))
end

--- "v1, v2, v3"
---@param prefix string
---@param count integer
---@param before string? Comes first in the list.
---@return string
function Code.sequence(prefix, count, before)
    local names = { before }
    for index = 1, count do
        names[#names + 1] = prefix .. index
    end
    return table.concat(names, ", ")
end

--- Source text for exactly this number.
---@param number number
---@return string
function Code.number(number)
    if number ~= number then
        return "(0 / 0)"
    elseif math.abs(number) == math.huge then
        return number > 0 and "(1 / 0)" or "(-1 / 0)"
    end
    return ("%.17g"):format(number)
end

return Code
