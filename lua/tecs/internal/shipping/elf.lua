--- Reads and changes how a 64-bit little-endian ELF file finds its libraries. It runs nothing.
local elf = {}

local LOAD, DYNAMIC = 1, 2
local NEEDED, STRING_TABLE, RPATH, RUNPATH = 1, 5, 15, 29
local SEGMENT_SIZE, ENTRY_SIZE = 56, 16

---@class tecs.shipping.SearchPath
---@field text string
---@field tagAt integer
---@field textAt integer

---@class tecs.shipping.Linkage
---@field needed string[]
---@field paths tecs.shipping.SearchPath[]
---@field isInherited boolean Its libraries search its paths as well.

---@param bytes string
---@param offset integer From 0.
---@param size integer
---@return integer
local function numberAt(bytes, offset, size)
    local number = 0
    for index = size, 1, -1 do
        number = number * 256 + assert(bytes:byte(offset + index))
    end
    return number
end

---@param bytes string
---@return {kind: integer, offset: integer, address: integer, size: integer}[]
local function segmentsOf(bytes)
    local segments, first = {}, numberAt(bytes, 32, 8)
    for index = 1, numberAt(bytes, 56, 2) do
        local at = first + (index - 1) * SEGMENT_SIZE
        segments[index] = {
            kind = numberAt(bytes, at, 4),
            offset = numberAt(bytes, at + 8, 8),
            address = numberAt(bytes, at + 16, 8),
            size = numberAt(bytes, at + 32, 8),
        }
    end
    return segments
end

--- The dynamic entries, and where in the file their strings start.
---@param bytes string
---@return {tag: integer, value: integer, at: integer}[]
---@return integer?
local function entriesOf(bytes)
    local segments, entries, address = segmentsOf(bytes), {}, -1
    for _, segment in ipairs(segments) do
        local last = segment.kind == DYNAMIC and segment.offset + segment.size - ENTRY_SIZE or -1
        for at = segment.offset, last, ENTRY_SIZE do
            local entry =
                { tag = numberAt(bytes, at, 8), value = numberAt(bytes, at + 8, 8), at = at }
            address = entry.tag == STRING_TABLE and entry.value or address
            table.insert(entries, entry)
        end
    end
    for _, segment in ipairs(segments) do
        local inside = address - segment.address
        if segment.kind == LOAD and inside >= 0 and inside < segment.size then
            return entries, segment.offset + inside
        end
    end
    return entries, nil
end

---@param bytes string
---@return tecs.shipping.Linkage
local function read(bytes)
    local linkage = { needed = {}, paths = {}, isInherited = true }
    local entries, strings = entriesOf(bytes)
    for _, entry in ipairs(entries) do
        if entry.tag == NEEDED or entry.tag == RPATH or entry.tag == RUNPATH then
            local at = strings + entry.value
            local text = assert(bytes:match("^(%Z*)%z", at + 1))
            table.insert(entry.tag == NEEDED and linkage.needed or linkage.paths,
                entry.tag == NEEDED and text or { text = text, tagAt = entry.at, textAt = at })
            linkage.isInherited = linkage.isInherited and entry.tag ~= RUNPATH
        end
    end
    return linkage
end

--- Nil for any other kind of file, or a damaged one.
---@param bytes string
---@return tecs.shipping.Linkage?
function elf.linkageOf(bytes)
    if bytes:sub(1, 6) ~= "\127ELF\2\1" then
        return nil
    end
    local isWhole, linkage = pcall(read, bytes)
    return isWhole and linkage or nil
end

---@param bytes string
---@param offset integer
---@param replacement string
---@return string
local function overwrite(bytes, offset, replacement)
    return bytes:sub(1, offset) .. replacement .. bytes:sub(offset + #replacement + 1)
end

--- Writes `path` over the search path, as the old kind, which holds for the libraries' own
--- libraries too. Nil if the file has no path that is as long.
---@param bytes string
---@param path string
---@return string?
function elf.withSearchPath(bytes, path)
    local linkage = elf.linkageOf(bytes)
    if not linkage or #linkage.paths == 0 then
        return nil
    end
    for _, old in ipairs(linkage.paths) do
        if #old.text < #path then
            return nil
        end
        bytes = overwrite(bytes, old.textAt, path .. "\0")
        bytes = overwrite(bytes, old.tagAt, string.char(RPATH))
    end
    return bytes
end

return elf
