--- Reads one block of LuaLS annotations.

---@class tecs.types.Slot A parameter, a result or a field.
---@field name string?
---@field type string
---@field doc string?
---@field isOptional boolean?
---@field isPrivate boolean?

---@class tecs.types.Heading A class or an alias, as one comment declares it.
---@field name string
---@field doc string?
---@field alias string? The type that an alias stands for.
---@field parents string[]
---@field fields tecs.types.Slot[]
---@field overloads string[]

---@class tecs.types.Comment
---@field doc string?
---@field type string?
---@field generic string?
---@field params tecs.types.Slot[]
---@field returns tecs.types.Slot[]
---@field overloads string[]
---@field headings tecs.types.Heading[]

local comments = {}

local depthChange = { ["("] = 1, ["{"] = 1, ["["] = 1, ["<"] = 1 }
for closer in (")}]>"):gmatch(".") do
    depthChange[closer] = -1
end

---@param first string?
---@param second string?
---@return string?
local function join(first, second)
    second = second ~= "" and second or nil
    return first and second and first .. " " .. second or first or second
end

--- A type ends at the first space outside brackets that no `:`, `,` or `|` bridges.
---@param text string
---@return string type
---@return string rest
local function splitType(text)
    local depth, isQuoted = 0, false
    for index = 1, #text do
        local character = text:sub(index, index)
        isQuoted = isQuoted ~= (character == '"')
        depth = depth + (not isQuoted and depthChange[character] or 0)
        if character == " " and depth == 0 and not isQuoted
            and not text:find("^[:,|]", index - 1) and not text:find("^ |", index) then
            return text:sub(1, index - 1), text:sub(index + 1)
        end
    end
    return text, ""
end

---@param text string A name, a type and a description.
---@param doc string?
---@return tecs.types.Slot
local function readSlot(text, doc)
    local scope, unscoped = text:match("^(%l+) (.*)")
    local isPrivate = scope == "package" or scope == "private"
    local name, mark, rest = (isPrivate and unscoped or text):match("^([^%s?]+)(%??)%s*(.*)")
    local declared, description = splitType(rest)
    return {
        name = name,
        type = declared,
        doc = join(doc, description),
        isOptional = mark == "?",
        isPrivate = isPrivate,
    }
end

---@param comment tecs.types.Comment
---@param name string
---@param description string
---@return tecs.types.Heading
local function addHeading(comment, name, description)
    local heading =
        { name = name, doc = join(comment.doc, description), parents = {}, fields = {} }
    heading.overloads = {}
    table.insert(comment.headings, heading)
    comment.doc = nil
    return heading
end

---@type table<string, fun(comment: tecs.types.Comment, text: string)>
local tags = {}

function tags.class(comment, text)
    local declared, description = splitType(text)
    local heading = addHeading(comment, declared:match("^[^:]+"), description)
    for parent in (declared:match(":(.*)") or ""):gmatch("[^%s,]+") do
        table.insert(heading.parents, parent)
    end
end

function tags.alias(comment, text)
    local name, rest = text:match("^([^%s|]+)[%s|]*(.*)")
    local declared, description = splitType(rest)
    addHeading(comment, name, description).alias = declared
end

function tags.field(comment, text)
    table.insert(comment.headings[#comment.headings].fields, readSlot(text, comment.doc))
    comment.doc = nil
end

function tags.overload(comment, text)
    table.insert((comment.headings[#comment.headings] or comment).overloads, (splitType(text)))
end

function tags.param(comment, text)
    table.insert(comment.params, readSlot(text))
end

tags["return"] = function(comment, text)
    local declared, rest = splitType(text)
    local name, description = rest:match("^([%l.][%w.]*)%s*(.*)")
    table.insert(comment.returns,
        { type = declared, name = name, doc = join(nil, description or rest:match("^[#%s]*(.*)")) })
end

function tags.type(comment, text)
    local declared, description = splitType(text)
    comment.type, comment.doc = declared, join(comment.doc, description)
end

function tags.generic(comment, text)
    comment.generic = text
end

--- A line goes on with the tag before it if it is indented, or if no space follows its dashes.
---@param lines string[]
---@return string[]
local function unwrap(lines)
    local whole = {}
    for _, line in ipairs(lines) do
        local last = whole[#whole]
        if last and last:find("^@") and (line:find("^[^@%s]") or line:find("^%s[%s|]")) then
            local rest = line:match("^%s*(.*)"):gsub("^|%s*", "|")
            whole[#whole] = last .. (rest:find("^|") and "" or " ") .. rest
        else
            table.insert(whole, line)
        end
    end
    return whole
end

---@param lines string[] Each without its three dashes.
---@return tecs.types.Comment
function comments.parse(lines)
    local comment = { params = {}, returns = {}, overloads = {}, headings = {} }
    for _, line in ipairs(unwrap(lines)) do
        local tag, text = line:match("^@(%a+)%s*(.*)")
        if not tag then
            comment.doc = join(comment.doc, line:match("^%s*(.*)"))
        elseif tags[tag] then
            tags[tag](comment, text)
        end
    end
    return comment
end

--- Every block of a file, by the number of the line that follows it.
---@param text string
---@return table<integer, tecs.types.Comment> byLine
---@return tecs.types.Comment[] inOrder
function comments.scan(text)
    local byLine, inOrder, block, number = {}, {}, {}, 0
    for line in (text .. "\n"):gmatch("(.-)\r?\n") do
        number = number + 1
        local annotation = line:match("^%s*%-%-%-(.*)")
        if annotation then
            table.insert(block, annotation)
        elseif #block > 0 then
            byLine[number], block = comments.parse(block), {}
            table.insert(inOrder, byLine[number])
        end
    end
    return byLine, inOrder
end

return comments
