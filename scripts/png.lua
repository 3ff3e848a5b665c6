-- Writes PNG files, for the scripts that paint the examples' art.
local ffi = require("ffi")

local zlib = ffi.load("libz.so.1")
ffi.cdef([[
    int compress2(uint8_t *, unsigned long *, const char *, unsigned long, int);
    unsigned long crc32(unsigned long, const char *, unsigned);
]])

local function clamp(value)
    return math.min(math.max(value, 0), 1)
end

local function word(number)
    return ffi.string(ffi.new("int32_t[1]", bit.bswap(number)), 4)
end

local function chunk(kind, data)
    return word(#data) .. kind .. data .. word(tonumber(zlib.crc32(0, kind .. data, #data + 4)))
end

--- `paint(x, y)` gives the red, green, blue and alpha at a pixel's centre.
return function(path, width, height, paint)
    local bytes = {}
    for y = 0, height - 1 do
        bytes[#bytes + 1] = "\0"
        for x = 0, width - 1 do
            local color = { paint(x + 0.5, y + 0.5) }
            for channel = 1, 4 do
                local value = color[4] > 0 and clamp(color[channel]) or 0
                bytes[#bytes + 1] = string.char(math.floor(255 * value + 0.5))
            end
        end
    end
    local raw = table.concat(bytes)
    local packed, size = ffi.new("uint8_t[?]", 2 * #raw), ffi.new("unsigned long[1]", 2 * #raw)
    assert(zlib.compress2(packed, size, raw, #raw, 9) == 0)
    local file = assert(io.open(path, "wb"))
    file:write("\137PNG\r\n\26\n", chunk("IHDR", word(width) .. word(height) .. "\8\6\0\0\0"),
        chunk("IDAT", ffi.string(packed, size[0])), chunk("IEND", ""))
    assert(file:close())
end
