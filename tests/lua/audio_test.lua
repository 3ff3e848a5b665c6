-- Audio from Lua: clips, voices, the Sound component, snapshots and microphones.
local ffi = require("ffi")
local t = require("files_harness")
local equal, near, raises, refused, write = t.equal, t.near, t.raises, t.refused, t.write
local Sound = tecs.audio.Sound

-- No test may reach a real loudspeaker or microphone.
ffi.cdef("int setenv(const char *name, const char *value, int overwrite);")
ffi.C.setenv("SDL_AUDIO_DRIVER", "dummy", 1)
tecs.log.get("tecs.audio"):setLevel("critical")
tecs.log.get("tecs.watcher"):setLevel("critical")

local function words(...)
    return ffi.string(ffi.new("uint32_t[?]", select("#", ...), { ... }), 4 * select("#", ...))
end

--- A mono WAV file at 48 kHz that stays at one level.
local function wav(level, frames)
    local samples = ffi.string(ffi.new("int16_t[1]", level * 32768), 2):rep(frames)
    return "RIFF" .. words(36 + #samples) .. "WAVEfmt "
        .. words(16, 0x10001, 48000, 96000, 0x100002) .. "data" .. words(#samples) .. samples
end

--- The left and right level once any ramp is over.
local function level(audio)
    local bytes = audio:mix(480)
    local samples = ffi.new("float[960]")
    ffi.copy(samples, bytes, #bytes)
    return samples[958], samples[959]
end

--- An update parks while a Sound's clip loads.
local function update(world)
    while not world:update(0) do
        tecs.io.sleep(0.001)
    end
end

local function manual(config)
    config.output = config.output or "manual"
    local world = tecs.ecs.newWorld()
    local audio = tecs.audio.install(world, config)
    audio:upload("half", { samples = words(0x3F000000):rep(4800) })
    return world, audio
end

t.folderTest("there is one clip for a path, whatever becomes of it", function(folder)
    local audio = tecs.audio.newAudio({ output = "manual", streamSeconds = 0.15 })
    local path = folder .. "a.wav"
    local clip, reason = audio:load(path)
    assert(clip.status == "failed" and clip.error == reason and reason:find("a.wav", 1, true))
    equal(audio:play(clip), 0)
    write(path, wav(0.5, 4800))
    assert(rawequal(audio:load(path), clip))
    equal({ clip.path, clip.id, clip.status, clip.duration, clip.resident, clip.error },
        { path, tecs.audio.clipId(path), "ready", 0.1, true })
    write(path, wav(0.25, 9600))
    assert(audio:reload(path) and clip.duration == 0.2 and not clip.resident)
    assert(audio:load(path, { stream = false }).resident)
    audio:play(clip)
    near(level(audio), 0.25)
    refused("cut short", audio:reload(write(path, wav(0.5, 4800):sub(1, 99))))
    audio:release(clip)
    equal(clip.status, "released")
    audio:destroy()
    audio:destroy()
    equal(clip.status, "released")
    raises("destroyed", function() audio:play(clip) end)
    equal(tecs.audio.decoders(), { "wav", "aiff", "flac", "vorbis", "opus", "mp3" })
end)

t.test("playing a clip that is not ready is logged once", function()
    local _, audio = manual({})
    tecs.log.get("tecs.audio"):setLevel("warn")
    local log = t.logged(function()
        for _ = 1, 2 do
            equal(audio:play("unloaded.wav"), 0)
            equal(audio:play(audio:load("absent.wav")), 0)
        end
    end)
    tecs.log.get("tecs.audio"):setLevel("critical")
    equal(select(2, log:gsub("cannot play", "")), 2)
    assert(log:find("'unloaded.wav': load it first", 1, true), log)
    assert(log:find("'absent.wav': cannot read", 1, true), log)
end)

t.folderTest("a mixer may be destroyed while it loads", function(folder)
    local audio, path = tecs.audio.newAudio(), write(folder .. "a.wav", wav(0.5, 10))
    local clips = tecs.batch({
        function() return (audio:load(path)) end,
        function() return audio:destroy() or true end,
    })
    equal(clips[1].status, "released")
end)

t.test("voices, groups and limits", function()
    local _, audio = manual({})
    audio:setLimit("one", { voices = 1 })
    local voice = audio:play("half", { group = "g", key = "one", stereo = true, left = 0.5 })
    equal(audio:play("half", { key = "one" }), 0)
    equal({ level(audio) }, { 0.25, 0.5 })
    audio:clearSpatial(voice)
    audio:setGain(voice, 0.5)
    audio:setGroupGain("g", 0.5)
    audio:setMasterGain(2)
    audio:setPitch(voice, 2)
    near(level(audio), 0.25)
    near(audio:tell(voice), 0.03)
    audio:setPosition(voice, 1, 0)
    near(select(2, level(audio)), 0.125)
    audio:setStereo(voice, 2, 0)
    audio:seek(voice, 0)
    audio:setLoop(voice, true)
    near(level(audio), 0.5)
    audio:pauseGroup("g")
    audio:setGroupMuted("g", true)
    equal({ audio:groupGain("g"), audio:groupMuted("g"), audio:groupPaused("g") },
        { 0.5, true, true })
    assert(audio:paused(voice) and audio:looping(voice) and not audio:playing(voice))
    audio:resumeGroup("g")
    audio:stopGroup("g", 1)
    equal(audio:sounding(), 1)
    audio:stopAll()
    equal({ audio:sounding(), audio:playing(voice), audio:tell(voice) }, { 0, false, 0 })
end)

t.test("bad arguments raise, and a missing device does not", function()
    local world, audio = manual({ output = "none" })
    equal({ audio.available, audio:play("half"), audio:sounding() }, { false, 0, 0 })
    audio:stop(0)
    raises("pitch", function() audio:play("half", { pitch = 0 }) end)
    raises("volume", function() audio:play("half", { volume = 1 }) end)
    raises("the clip", function() audio:play(nil) end)
    raises("gain", function() audio:setGain(1, -1) end)
    raises("needs a name", function() audio:setGroupGain("", 1) end)
    raises("needs a name", function() audio:load("") end)
    raises("no samples", function() audio:upload("a", { samples = {} }) end)
    raises("got \"loud\"", function() audio:upload("a", { samples = { "loud" } }) end)
    raises("not finite", function() audio:upload("a", { samples = words(0x7FC00000) }) end)
    raises("maxVoices", function() tecs.audio.newAudio({ maxVoices = 0 }) end)
    raises("options", function() tecs.audio.install(world, { maxVoices = 3 }) end)
    raises("a world's", function() audio:destroy() end)
    assert(rawequal(tecs.audio.install(world), audio) and not tecs.audio.of(tecs.ecs.newWorld()))
end)

t.test("a Sound follows its fields, finishes and replays", function()
    local world, audio = manual({ maxVoices = 1 })
    local entity = world:spawn(Sound("half", true, 0.5))
    local function after(change)
        for name, value in pairs(change) do
            world:getMut(entity, Sound)[name] = value
        end
        world:update(0)
        return (level(audio))
    end
    world:commit()
    equal(world:get(entity, Sound).voice, 0)
    near(after({}), 0.25)
    near(after({ gain = 1, spatial = true, x = -1 }), 0.25)
    near(after({ spatial = false, pitch = 2 }), 0.5)
    near(audio:tell(world:get(entity, Sound).voice), 0.04)
    near(after({ gain = 0 / 0, pitch = -1 / 0, x = 0 / 0, spatial = true }), 0)
    near(after({ gain = 1, pitch = 1, spatial = false, voice = 0 }), 0.5)
    audio:mix(4800)
    near(after({}), 0)
    equal(world:get(entity, Sound).voice, -1)
    near(after({ voice = 0, loop = true }), 0.5)
    audio:mix(9600)
    near(after({}), 0.5)
    near(after({ playing = false }), 0)
    near(after({ playing = true }), 0.5)
    world:set(entity, tecs.ecs.Disabled)
    near(after({}), 0)
    world:remove(entity, tecs.ecs.Disabled)
    near(after({}), 0.5)
    near(audio:tell(world:get(entity, Sound).voice), 0.01)

    local shot = world:spawn(Sound("half"))
    local hum = world:spawn(Sound({ clip = "half", loop = true, gain = 0.5 }))
    near(after({}), 0.5)
    equal({ world:get(shot, Sound).voice, world:get(hum, Sound).voice }, { -1, 0 })
    world:remove(entity, Sound)
    near(after({}), 0.25)
    world:despawn(hum)
    near(after({}), 0)
end)

t.test("a Sound stands still while its entity is paused", function()
    local world, audio = manual({})
    local function after(action, entity)
        world[action](world, entity, tecs.ecs.Paused)
        world:update(0)
        return (level(audio))
    end
    local entity = world:spawn(Sound("half"))
    near(after("set", entity), 0)
    equal(world:get(entity, Sound).voice, 0)
    near(after("remove", entity), 0.5)
    near(after("set", entity), 0)
    local voice = world:get(entity, Sound).voice
    local position = audio:tell(voice)
    audio:mix(9600)
    equal({ audio:paused(voice), audio:tell(voice) }, { true, position })
    near(after("remove", entity), 0.5)
    near(audio:tell(voice), position + 0.01)

    -- Resuming the entity does not undo a pause of the voice itself.
    audio:pause(voice)
    after("set", entity)
    near(after("remove", entity), 0)
end)

t.folderTest("a snapshot keeps a Sound by name, and settings if asked", function(folder)
    local path = write(folder .. "a.wav", wav(0.5, 4800))
    for _, saveSettings in ipairs({ true, false }) do
        local world, audio = manual({ saveSettings = saveSettings })
        local entity = world:spawn(Sound({ clip = path, group = tecs.audio.groupId("music") }))
        assert(audio:clipId(path) == tecs.audio.clipId(path))
        assert(audio:groupId("music") == tecs.audio.groupId("music"))
        audio:setGroupGain("music", 0.5)
        audio:setMasterGain(0.5)
        update(world)
        near(level(audio), 0.125)
        local saved = world:saveSnapshot().buffer:tostring()
        assert(saved:find(path, 1, true) and saved:find("music", 1, true))

        local other, fresh = manual({ saveSettings = saveSettings })
        fresh:setGroupMuted("voices", true)
        other:loadSnapshot(saved)
        equal(other:hash(), world:hash())
        update(other)
        near(level(fresh), saveSettings and 0.125 or 0.5)
        equal(fresh:groupMuted("voices"), not saveSettings)

        world:loadSnapshot(world:saveSnapshot({ format = "table" }))
        world:update(0)
        equal({ audio:sounding(), audio:tell(world:get(entity, Sound).voice) }, { 1, 0 })
    end
end)

t.test("a snapshot names a clip from the asset root, however it was asked for", function()
    local world, audio = manual({})
    local path = tecs.io.files.assetPath("sounds/hum.wav")
    equal(audio:load(path).path, "sounds/hum.wav")
    equal(tecs.audio.clipId(path), tecs.audio.clipId("sounds/hum.wav"))
    world:spawn(Sound(path))
    local saved = world:saveSnapshot().buffer:tostring()
    assert(saved:find("sounds/hum.wav", 1, true) and not saved:find(path, 1, true))
end)

t.test("damaged settings are refused", function()
    local world, audio = manual({ saveSettings = true })
    for _, bytes in ipairs({ "\2", "\1abc", "\1\0" .. words(0x7FC00000) .. "\0" }) do
        local other = tecs.ecs.newWorld()
        other:addSnapshotHandler({ name = "tecs.audio", save = function() return bytes end })
        raises("audio settings", function() world:loadSnapshot(other:saveSnapshot()) end)
    end
    equal(audio:masterGain(), 1)
end)

t.folderTest("an application simulates, watches and loads sounds", function(folder, app)
    local path = write(folder .. "a.wav", wav(0.5, 4000))
    local clip, asset = app.audio:load(path), assert(app.assets:request("sound", path))
    equal(asset:value(), { frequency = 48000, channels = 1, samples = words(0x3F000000):rep(4000) })
    local voice = app.audio:play(clip)
    for _ = 1, 4 do
        app:step()
    end
    assert(app.audio:playing(voice))
    app:step()
    app:step()
    assert(not app.audio:playing(voice))
    write(path, wav(0.5, 9600))
    t.finishFrame(app)
    equal({ clip.duration, asset:revision() }, { 0.2, 2 })
    write(path, "broken")
    t.finishFrame(app)
    equal(clip.duration, 0.2)
    app:stop()
    equal({ app.audio.available, app.audio:play(clip), clip.status }, { false, 0, "released" })
end, function(folder)
    return { audio = { output = "simulated" }, watch = { root = folder, interval = 0, settle = 0 } }
end)

t.test("a microphone gives whole frames until it is destroyed", function()
    assert(tecs.audio.playbackDevices()[1].frequency > 0)
    local device = tecs.audio.recordingDevices()[1].id
    local microphone =
        assert(tecs.audio.openMicrophone({ device = device, channels = 32, bufferFrames = 10 }))
    while microphone:overruns() == 0 do
        tecs.io.sleep(0.005)
    end
    assert(microphone:pause())
    local buffer = tecs.io.newBuffer()
    equal({ microphone:availableFrames(), #microphone:read(3) }, { 10, 3 * 32 * 4 })
    equal({ microphone:readInto(buffer), buffer:length(), microphone:read() }, { 7, 896, "" })
    assert(microphone:resume())
    microphone:destroy()
    microphone:destroy()
    equal({ microphone:read() }, { nil, "microphone is destroyed" })
    refused("no recording device named 'x'", tecs.audio.openMicrophone({ deviceName = "x" }))
    raises("channels", function() tecs.audio.openMicrophone({ channels = 33 }) end)
end)

t.finish()
