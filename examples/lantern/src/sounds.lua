-- Sounds go straight to the mixer. They are not in the world, so the music plays on over a load.
local NAMES = { "jump", "land", "spring", "splash", "select", "firefly", "beacon", "dawn", "music" }

local sounds = {}
local audio
local clips = {}

function sounds.play(name, options)
    audio:play(clips[name], options)
end

function sounds.install(_, app)
    audio = app.audio
    for _, name in ipairs(NAMES) do
        local clip, problem = audio:load("sounds/" .. name .. ".ogg")
        assert(not problem, problem)
        clips[name] = clip
    end
    sounds.play("music", { loop = true, fadeIn = 2 })
end

return sounds
