-- Synthesises the effects and the music, and writes them as Ogg Vorbis through libsndfile.
local ffi, noise = require("ffi"), require("lantern.noise")
local exp, floor, min, pi, sin = math.exp, math.floor, math.min, math.pi, math.sin

local RATE, OGG_VORBIS, WRITE = 22050, 0x200060, 0x20

local sndfile = ffi.load("libsndfile.so.1")
ffi.cdef([[
    typedef struct { int64_t frames; int rate, channels, format, sections, seekable; } SF_INFO;
    void *sf_open(const char *, int, SF_INFO *);
    int64_t sf_write_float(void *, const float *, int64_t);
    int sf_close(void *);
]])

local function frequency(note)
    return 440 * 2 ^ ((note - 69) / 12)
end

-- A voice is a function from seconds to a sample.

local function bell(note, decay)
    local speed = 2 * pi * frequency(note)
    return function(t)
        return sin(speed * t + 1.2 * exp(-9 * t) * sin(3 * speed * t)) * exp(-decay * t)
    end
end

local function pad(note, seconds)
    local speed = 2 * pi * frequency(note)
    return function(t)
        return (sin(speed * t) + 0.4 * sin(2.004 * speed * t)) * sin(pi * t / seconds) ^ 2
    end
end

local function sweep(from, rise, decay, wobble)
    return function(t)
        return sin(2 * pi * (from + rise * t) * t + (wobble or 0) * sin(110 * t)) * exp(-decay * t)
    end
end

local function hiss(brightness, decay)
    local level = 0
    return function(t)
        level = level + brightness * (2 * noise(floor(t * RATE), 1) - 1 - level)
        return level * exp(-decay * t)
    end
end

--- Each part is {start, seconds, gain, voice}. What passes the end wraps round, so a loop joins up.
local function write(path, seconds, parts)
    local count = floor(seconds * RATE)
    local samples = ffi.new("float[?]", count)
    for _, part in ipairs(parts) do
        local start, length, gain, voice = unpack(part)
        for index = 0, floor(length * RATE) - 1 do
            local t, at = index / RATE, (floor(start * RATE) + index) % count
            samples[at] = samples[at] + gain * voice(t) * min(t / 0.004, (length - t) / 0.03, 1)
        end
    end
    local file = sndfile.sf_open(path, WRITE, ffi.new("SF_INFO", 0, RATE, 1, OGG_VORBIS))
    assert(file ~= nil, "cannot write " .. path)
    assert(sndfile.sf_write_float(file, samples, count) == count)
    assert(sndfile.sf_close(file) == 0)
end

local function arpeggio(notes, gap, ring, parts)
    for index, note in ipairs(notes) do
        parts[#parts + 1] = { (index - 1) * gap, ring, 0.2, bell(note, 5 / ring) }
    end
    return parts
end

local function music()
    local chords =
        { { 45, 60, 64, 69 }, { 41, 60, 65, 69 }, { 48, 60, 64, 67 }, { 43, 59, 62, 67 } }
    local tune = { 76, 81, 79, 76, 77, 72, 74, 72, 76, 79, 84, 79, 74, 79, 71, 74 }
    local parts = {}
    for bar, chord in ipairs(chords) do
        local start = (bar - 1) * 4.8
        parts[#parts + 1] = { start, 6, 0.12, pad(chord[1], 6) }
        for beat = 0, 11 do
            parts[#parts + 1] = { start + 0.4 * beat, 2, 0.05, bell(chord[2 + beat % 3], 2.5) }
        end
        for index, beat in ipairs({ 0, 3, 5, 6 }) do
            local note = tune[4 * (bar - 1) + index]
            parts[#parts + 1] = { start + 0.4 * beat, 3, 0.11, bell(note, 1.8) }
            parts[#parts + 1] = { start + 0.4 * beat + 0.6, 3, 0.03, bell(note, 1.8) }
        end
    end
    return parts
end

return function(folder)
    write(folder .. "jump.ogg", 0.2, { { 0, 0.2, 0.3, sweep(260, 900, 16) } })
    write(folder .. "land.ogg", 0.12,
        { { 0, 0.12, 0.4, sweep(120, -250, 35) }, { 0, 0.12, 0.4, hiss(0.2, 40) } })
    write(folder .. "spring.ogg", 0.5, { { 0, 0.5, 0.4, sweep(150, 420, 7, 2) } })
    write(folder .. "splash.ogg", 0.6,
        { { 0, 0.6, 0.6, hiss(0.45, 7) }, { 0, 0.25, 0.25, sweep(420, -600, 12) } })
    write(folder .. "select.ogg", 0.15, { { 0, 0.15, 0.2, bell(81, 30) } })
    write(folder .. "firefly.ogg", 0.6, arpeggio({ 88, 93 }, 0.07, 0.5, {}))
    write(folder .. "beacon.ogg", 2,
        arpeggio({ 69, 72, 76, 81 }, 0.1, 1.6, { { 0, 1.5, 0.9, hiss(0.07, 3) } }))
    write(folder .. "dawn.ogg", 4.5,
        arpeggio({ 60, 64, 67, 72, 76, 79, 84 }, 0.2, 3, { { 0, 4.5, 0.15, pad(48, 4.5) } }))
    write(folder .. "music.ogg", 19.2, music())
end
