--- The methods of a mixer. Times are seconds, and gains are linear.
local check = require("tecs.internal.check")
local clips = require("tecs.internal.audio_clips")
local live = require("tecs.internal.live")
local log = require("tecs.log")
local native = require("tecs.internal.mixer")
local voices = require("tecs.internal.voices")

---@alias tecs.Voice integer 0 is no voice. A stale one does nothing.
---@alias tecs.ClipName tecs.AudioClip|integer|string A clip, its id or its path.

---@class tecs.AudioClip
---@field path string
---@field id integer
---@field status "ready"|"failed"|"released"
---@field error string? Why it failed.
---@field duration number
---@field resident boolean Decoded once for all its voices, rather than streamed.
---@field package _audio tecs.Audio

---@class tecs.SoundSamples
---@field samples number[]|string|tecs.io.Buffer Interleaved, from -1 to 1. Bytes are float32.
---@field frequency? integer 48000.
---@field channels? integer 1.

---@class tecs.PlayOptions
---@field gain? number 1.
---@field pitch? number A rate; 1.
---@field pitchVariance? number From 0 to 1. The pitch is scaled by a draw from 1 ± this.
---@field loop? boolean
---@field loopStart? number Where later passes begin.
---@field start? number
---@field fadeIn? number
---@field group? string
---@field key? string See `setLimit`.
---@field spatial? boolean Places it at `x`, `y`, `z`. Wins over `stereo`.
---@field x? number
---@field y? number
---@field z? number
---@field stereo? boolean Applies `left` and `right`.
---@field left? number 1.
---@field right? number 1.

---@class tecs.Audio
---@field available boolean Whether there is a device. Reading it opens the device.
---@field package _clips table<integer, tecs.AudioClip>
---@field package _warned table<string, boolean> The paths that `play` has warned of.
local Audio = {}

local CLIP_FIELDS = { status = 1, error = 2, duration = 3, resident = 4, path = 5 }

local clipMetatable = live.metatable("clip", {}, function(clip, key)
    local position = CLIP_FIELDS[key]
    return position and (select(position, clips.describe(clip._audio, clip.id)))
end)

---@param audio tecs.Audio
---@param path string
---@return tecs.AudioClip
local function clipOf(audio, path)
    local id = clips.clipId(path)
    local clip = audio._clips[id]
    if not clip then
        clip = setmetatable({ id = id, _audio = audio }, clipMetatable)
        audio._clips[id] = clip
    end
    return clip
end

--- Waits, and gives the one clip for the path, even if it failed: that one plays as silence.
---@param path string
---@param options? { stream?: boolean } Overrides the choice by `streamSeconds`.
---@return tecs.AudioClip clip
---@return string? reason
function Audio:load(path, options)
    check.options(options or {}, "load", { stream = check.boolean })
    local _, reason = clips.load(self, path, options and options.stream)
    return clipOf(self, path), reason
end

--- The same as `tecs.audio.clipId`: ids hold for every mixer.
---@param path string
---@return integer
function Audio:clipId(path)
    return clips.clipId(path)
end

--- The same as `tecs.audio.groupId`.
---@param name string
---@return integer
function Audio:groupId(name)
    return native.groupId(name)
end

--- Makes or replaces a clip from samples.
---@param name string
---@param sound tecs.SoundSamples
---@return tecs.AudioClip
function Audio:upload(name, sound)
    clips.upload(self, name, sound)
    return clipOf(self, name)
end

--- Reads the file again. Voices that have started keep the old sound, as does a failure.
---@type fun(self: tecs.Audio, path: string): boolean, string?
Audio.reload = clips.reload
--- Frees the clip's memory once its voices have ended.
---@type fun(self: tecs.Audio, clip: tecs.ClipName)
Audio.release = clips.release
---@type fun(): string[]
Audio.decoders = clips.decoders

--- Silence alone would not tell a misspelt path from a broken loudspeaker.
---@param audio tecs.Audio
---@param clip tecs.ClipName
local function warnIfNotReady(audio, clip)
    local status, reason, _, _, path = clips.describe(audio, clip)
    if status ~= "ready" and path and not audio._warned[path] then
        audio._warned[path] = true
        log.get("tecs.audio"):warn("cannot play '%s': %s", path, reason or "load it first")
    end
end

--- 0 if the clip is not ready, there is no device, every voice is in use or a limit refuses.
---@param clip tecs.ClipName
---@param options? tecs.PlayOptions
---@return tecs.Voice
function Audio:play(clip, options)
    -- In `audio:play(audio:load(path))`, the reason of a failed load lands on the options.
    if type(options) == "string" and type(clip) == "table" and options == clip.error then
        options = nil
    end
    local voice = voices.play(self, clip, options)
    if voice == 0 then
        warnIfNotReady(self, clip)
    end
    return voice
end

---@type fun(self: tecs.Audio, voice: tecs.Voice, fadeOut?: number)
Audio.stop = voices.stop
---@type fun(self: tecs.Audio, fadeOut?: number)
Audio.stopAll = voices.stopAll
--- How many of `maxVoices` are in use.
---@type fun(self: tecs.Audio): integer
Audio.sounding = voices.sounding
--- A voice that is fading out cannot be paused.
---@type fun(self: tecs.Audio, voice: tecs.Voice)
Audio.pause = voices.pause
---@type fun(self: tecs.Audio, voice: tecs.Voice)
Audio.resume = voices.resume
--- It has not ended, and is not paused.
---@type fun(self: tecs.Audio, voice: tecs.Voice): boolean
Audio.playing = voices.playing
--- By itself or with its group.
---@type fun(self: tecs.Audio, voice: tecs.Voice): boolean
Audio.paused = voices.paused
---@type fun(self: tecs.Audio, voice: tecs.Voice, gain: number)
Audio.setGain = voices.setGain
---@type fun(self: tecs.Audio, voice: tecs.Voice, pitch: number)
Audio.setPitch = voices.setPitch
--- Turning it off lets the pass finish.
---@type fun(self: tecs.Audio, voice: tecs.Voice, loop: boolean)
Audio.setLoop = voices.setLoop
---@type fun(self: tecs.Audio, voice: tecs.Voice): boolean
Audio.looping = voices.looping
---@type fun(self: tecs.Audio, voice: tecs.Voice, seconds: number)
Audio.seek = voices.seek
---@type fun(self: tecs.Audio, voice: tecs.Voice): number
Audio.tell = voices.tell
--- Relative to the listener: x right, y up, z behind.
---@type fun(self: tecs.Audio, voice: tecs.Voice, x: number, y: number, z?: number)
Audio.setPosition = voices.setPosition
---@type fun(self: tecs.Audio, voice: tecs.Voice, left: number, right: number)
Audio.setStereo = voices.setStereo
--- Undoes `setPosition` or `setStereo`.
---@type fun(self: tecs.Audio, voice: tecs.Voice)
Audio.clearSpatial = voices.clearSpatial

---@type fun(self: tecs.Audio, gain: number)
Audio.setMasterGain = native.setMasterGain
---@type fun(self: tecs.Audio): number
Audio.masterGain = native.masterGain
---@type fun(self: tecs.Audio, muted: boolean)
Audio.setMuted = native.setMuted
---@type fun(self: tecs.Audio): boolean
Audio.muted = native.muted

--- A group's gain, mute and pause also bind the voices that start later.
---@type fun(self: tecs.Audio, group: string, gain: number)
Audio.setGroupGain = native.setGroupGain
---@type fun(self: tecs.Audio, group: string, muted: boolean)
Audio.setGroupMuted = native.setGroupMuted
---@type fun(self: tecs.Audio, group: string, fadeOut?: number)
Audio.stopGroup = native.stopGroup

---@param group string
function Audio:pauseGroup(group)
    native.setGroupPaused(self, group, true)
end

---@param group string
function Audio:resumeGroup(group)
    native.setGroupPaused(self, group, false)
end

---@param group string
---@return number
function Audio:groupGain(group)
    return (native.getGroup(self, group))
end

---@param group string
---@return boolean
function Audio:groupMuted(group)
    return (select(2, native.getGroup(self, group)))
end

---@param group string
---@return boolean
function Audio:groupPaused(group)
    return (select(3, native.getGroup(self, group)))
end

--- Caps the voices played with `key`, and the gap between their starts. 0 or absent is no limit.
---@type fun(self: tecs.Audio, key: string, limit?: { voices?: integer, cooldown?: number })
Audio.setLimit = native.setLimit

--- With manual output, the next frames as interleaved float32 bytes.
---@type fun(self: tecs.Audio, frames: integer): string
Audio.mix = native.mix

--- Only for a mixer from `newAudio`, which the collector would otherwise destroy.
---@type fun(self: tecs.Audio)
Audio.destroy = native.destroy

local metatable = live.metatable("audio", Audio, function(audio, key)
    if key == "available" then
        return native.available(audio)
    end
end)

local mixer = {}

--- Gives a native object its methods.
---@param object table
---@return tecs.Audio
function mixer.adopt(object)
    object._clips = {}
    object._warned = {}
    return setmetatable(object, metatable)
end

return mixer
