--- Writes a TrueType font of rectangles, whose every measure is known. An em is 1,000 units, of
--- which 800 lie above the baseline. A space is 250 wide.
local function bigEndian(value, size)
    local bytes = {}
    for index = 1, size do
        bytes[index] = math.floor(value / 256 ^ (size - index)) % 256
    end
    return string.char(unpack(bytes))
end

local function shorts(...)
    local parts = { ... }
    for index, value in ipairs(parts) do
        parts[index] = bigEndian(value, 2)
    end
    return table.concat(parts)
end

--- Each rectangle is left, bottom, right and top. The first one's left is 0.
local function glyphOf(rectangles)
    if #rectangles == 0 then
        return ""
    end
    local ends, xs, ys, x, y = "", "", "", 0, 0
    for index, box in ipairs(rectangles) do
        local left, bottom, right, top = unpack(box)
        ends = ends .. shorts(4 * index - 1)
        xs = xs .. shorts(left - x, 0, right - left, 0)
        ys = ys .. shorts(bottom - y, top - bottom, 0, bottom - top)
        x, y = right, bottom
    end
    local onCurve = ("\1"):rep(4 * #rectangles)
    return shorts(#rectangles, 0, 0, 1000, 1000) .. ends .. shorts(0) .. onCurve .. xs .. ys
end

local function fileOf(tables)
    local directory, body = shorts(1, 0, #tables, 0, 0, 0), ""
    for _, entry in ipairs(tables) do
        local start = 12 + 16 * #tables + #body
        directory = directory .. entry[1] .. shorts(0, 0, 0, start, 0, #entry[2])
        body = body .. entry[2] .. ("\0"):rep(-#entry[2] % 4)
    end
    return directory .. body
end

--- "A" is a square of 500 on the baseline, and "B" is the same square as two parts that overlap.
--- Every other character gets the missing glyph, a bar 500 by 100.
---@param advance? integer Of each of those, by default 600.
return function(advance)
    advance = advance or 600
    local glyphs = {
        { { 0, 0, 500, 100 } },
        {},
        { { 0, 0, 500, 500 } },
        { { 0, 0, 300, 500 }, { 200, 0, 500, 500 } },
    }
    local outlines, places, widths = "", shorts(0), ""
    for _, rectangles in ipairs(glyphs) do
        outlines = outlines .. glyphOf(rectangles)
        places = places .. shorts(#outlines / 2)
        widths = widths .. shorts(#rectangles == 0 and 250 or advance, 0)
    end
    local groups = shorts(0, 32, 0, 32, 0, 1) .. shorts(0, 65, 0, 66, 0, 2)
    return fileOf({
        { "cmap", shorts(0, 1, 3, 10, 0, 12) .. shorts(12, 0, 0, 40, 0, 0, 0, 2) .. groups },
        { "glyf", outlines },
        { "head", shorts(1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1000) .. ("\0"):rep(16)
            .. shorts(0, 0, 1000, 1000, 0, 8, 2, 0, 0) },
        { "hhea", shorts(1, 0, 800, -200, 0, advance) .. ("\0"):rep(22) .. shorts(#glyphs) },
        { "hmtx", widths },
        { "loca", places },
        { "maxp", shorts(1, 0, #glyphs, 8, 2) .. ("\0"):rep(22) },
    })
end
