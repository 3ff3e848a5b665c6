-- Every sound of the board, as a function from time to a sample.
local RATE = 44100
local random = math.random

local function sine(cycles)
    return math.sin(2 * math.pi * cycles)
end

--- A few odd harmonics: the colour of a square wave without its harshness.
local function hollow(cycles)
    return sine(cycles) + sine(3 * cycles) / 3 + sine(5 * cycles) / 5
end

local function note(semitones)
    return 220 * 2 ^ (semitones / 12)
end

local function pluck(time, hertz, decay)
    return math.min(time * 400, 1) * math.exp(-decay * time)
        * (sine(hertz * time) + 0.3 * sine(2 * hertz * time))
end

local rumble = 0
local TUNE = { 0, 7, 12, 15, -4, 3, 8, 12, -2, 5, 10, 14, -5, 2, 7, 11 }

local sounds = {
    { name = "Kick", seconds = 0.35, wave = function(time)
        return 0.9 * math.exp(-9 * time) * sine(45 * time + 4 * (1 - math.exp(-30 * time)))
    end },
    { name = "Snare", seconds = 0.25, wave = function(time)
        return math.exp(-18 * time) * (random() - 0.5 + 0.35 * sine(190 * time))
    end },
    { name = "Coin", seconds = 0.45, wave = function(time)
        return 0.4 * math.exp(-6 * time) * hollow(988 * time + 331 * math.max(time - 0.08, 0))
    end },
    { name = "Jump", seconds = 0.3, wave = function(time)
        return 0.45 * (1 - time / 0.3) * hollow(260 * time + 900 * time * time)
    end },
    { name = "Laser", seconds = 0.3, wave = function(time)
        return 0.45 * math.exp(-8 * time) * hollow(190 * (1 - math.exp(-11 * time)))
    end },
    { name = "Blast", seconds = 1.1, wave = function(time)
        rumble = rumble + 0.05 * (2 * random() - 1 - rumble)
        return 3 * math.exp(-4 * time) * rumble
    end },
    { name = "Bell", seconds = 1.8, wave = function(time)
        return 0.4 * pluck(time, 660, 2.5) + 0.2 * pluck(time, 1822, 5)
    end },
    { name = "Tune", seconds = 4, loop = true, wave = function(time)
        local step, since = math.floor(time * 4), time % 0.25
        return 0.4 * pluck(since, note(TUNE[step + 1]), 7) * math.min((0.25 - since) * 50, 1)
    end },
}

for _, sound in ipairs(sounds) do
    local samples, count = {}, math.floor(sound.seconds * RATE)
    for index = 1, count do
        -- The last 10 ms fade, so that no sound ends on a click.
        samples[index] = sound.wave((index - 1) / RATE) * math.min((count - index) / 441, 1)
    end
    sound.samples, sound.frequency = samples, RATE
end

return sounds
