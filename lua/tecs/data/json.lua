--- JSON text to and from Lua values.
local check = require("tecs.internal.check")
local native = require("tecs.internal.json")

local markedArrays = setmetatable(native.markedArrays, { __mode = "k" })

---@class tecs.data.json
local json = {}

--- Stands for JSON's `null`, which a table could not otherwise hold.
---@type lightuserdata
json.null = native.null

--- Gives the value, or nil and the line, column and cause. `name` is for that message.
---@type fun(text: string, name?: string): any, string?
json.decode = native.decode

--- Writes keys in order. Raises, naming the place, for a value that JSON cannot hold.
---@param value any
---@param options? {indent?: integer} Up to 8 spaces a level. By default it writes one line.
---@return string
function json.encode(value, options)
    if options == nil then
        return (native.encode(value))
    end
    check.options(options, "encode", { indent = check.later })
    return (native.encode(value, options.indent))
end

--- Marks a table as an array, so that it is written as `[]` when empty, as a decoded `[]` is.
---@param list? any[]
---@return any[]
function json.array(list)
    if list == nil then
        list = {}
    end
    check.table(list, "array: the list")
    markedArrays[list] = true
    return list
end

return json
