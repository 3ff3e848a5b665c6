--- Sound. An application has a mixer, `app.audio`, which opens its device when it first plays.
local Microphone = require("tecs.audio.microphone")
local clips = require("tecs.internal.audio_clips")
local microphones = require("tecs.internal.microphones")
local mixer = require("tecs.audio.mixer")
local native = require("tecs.internal.mixer")

---@class tecs.AudioConfig
---@field frequency? integer 48000.
---@field channels? integer 2.
---@field maxVoices? integer From 1 to 65535; 32.
---@field streamSeconds? number Longer clips are streamed; 10.
---@field saveSettings? boolean Snapshots keep the master's and the groups' settings.
---@field output? "device"|"simulated"|"manual"|"none"
---@field device? integer An id from `playbackDevices`.

---@class tecs.Sound
---@field clip tecs.ClipName Reads as an id.
---@field playing boolean
---@field gain number
---@field loop boolean
---@field pitch number
---@field spatial boolean
---@field x number
---@field y number
---@field z number
---@field group integer|string Reads as an id.
---@field voice tecs.Voice 0 before it starts, and -1 once it has finished. Writing 0 replays it.

---@class tecs.AudioDevice
---@field id integer
---@field name string
---@field frequency integer
---@field channels integer

---@class tecs.MicrophoneOptions
---@field device? integer The system's default.
---@field deviceName? string Wins over `device`.
---@field frequency? integer 48000.
---@field channels? integer From 1 to 32; 1.
---@field bufferFrames? integer One second.

---@class tecs.audio
local audio = {
    --- `Sound`: a voice that lasts as long as its entity.
    ---@type tecs.ComponentType
    Sound = clips.Sound,
    --- Loads nothing. A `Sound` loads its clip when it first plays.
    ---@type fun(path: string): integer
    clipId = clips.clipId,
    ---@type fun(name: string): integer
    groupId = native.groupId,
    --- The formats that this build reads.
    ---@type fun(): string[]
    decoders = clips.decoders,
    ---@type fun(): tecs.AudioDevice[]
    playbackDevices = microphones.playbackDevices,
    ---@type fun(): tecs.AudioDevice[]
    recordingDevices = microphones.recordingDevices,
}

--- A mixer that no world owns. Keep it for as long as it should play.
---@param config? tecs.AudioConfig
---@return tecs.Audio
function audio.newAudio(config)
    return mixer.adopt(native.create(config))
end

---@param world tecs.World
---@return tecs.Audio? audio Nil unless it is installed.
function audio.of(world)
    local known = type(world) == "table" and rawget(world, "_audio")
    if known then
        return known
    end
    local object = native.borrow(world)
    rawset(world, "_audio", object and mixer.adopt(object))
    return object
end

--- Gives the world a mixer and the system "tecs.PlaySounds". An application has done so.
---@param world tecs.World
---@param config? tecs.AudioConfig
---@return tecs.Audio
function audio.install(world, config)
    native.install(world, config)
    return (assert(audio.of(world)))
end

--- Starts to capture.
---@param options? tecs.MicrophoneOptions
---@return tecs.Microphone? microphone
---@return string? reason
function audio.openMicrophone(options)
    local microphone, reason = microphones.open(options)
    return microphone and setmetatable(microphone, Microphone), reason
end

return audio
