-- A sound board. Each pad plays a sound that was synthesised at the start, and shows its progress.
local gfx, Transform2D = tecs.gfx, tecs.Transform2D
local sounds = require("sounds")

local WIDTH, HEIGHT, PAD_WIDTH, PAD_HEIGHT, BARS = 960, 540, 208, 170, 36
local HELP = "Click a pad or press its number. The wheel sets the volume: %.0f%%. Voices: %d"

local function label(world, x, y, text, size, alpha)
    return world:spawn(Transform2D(x, y, 2), gfx.Text(text, nil, size), gfx.Tint(1, 1, 1, alpha))
end

local function colour(index, brightness)
    local function channel(offset)
        return brightness * (0.68 + 0.32 * math.cos(2 * math.pi * (index / #sounds - offset)))
    end
    return gfx.Tint(channel(0), channel(1 / 3), channel(2 / 3))
end

local function peak(samples, bar)
    local highest, length = 0, math.floor(#samples / BARS)
    for index = (bar - 1) * length + 1, bar * length do
        highest = math.max(highest, math.abs(samples[index]))
    end
    return math.min(highest, 1)
end

local function newPad(world, app, index, sound)
    local x, y = 150 + (index - 1) % 4 * 220, 190 + math.floor((index - 1) / 4) * 182
    local pad = { x = x, y = y, index = index, name = sound.name, loop = sound.loop, bars = {} }
    pad.voice = 0
    pad.clip = app.audio:upload(pad.name, { samples = sound.samples, frequency = sound.frequency })
    app.input:bind(pad.name, { "key:" .. index })
    pad.face = world:spawn(Transform2D(x, y), gfx.Size2D(PAD_WIDTH, PAD_HEIGHT),
        gfx.Material("rounded", 0.08), gfx.Blend())
    label(world, x - 88, y - 72, index .. "  " .. pad.name, 20, 1)
    for bar = 1, BARS do
        pad.bars[bar] = world:spawn(Transform2D(x + (bar - BARS / 2 - 0.5) * 5, y + 18, 1),
            gfx.Size2D(3, 3 + 105 * peak(sound.samples, bar)), gfx.Renderable2D, gfx.Tint())
    end
    return pad
end

local function strike(audio, pad)
    if pad.loop and audio:playing(pad.voice) then
        audio:stop(pad.voice, 0.5)
    elseif pad.loop then
        pad.voice = audio:play(pad.clip, { loop = true, fadeIn = 0.5, group = "music" })
    else
        pad.voice = audio:play(pad.clip, {
            group = "effects", pitchVariance = 0.05,
            spatial = true, x = pad.x / WIDTH - 0.5, z = -0.4,
        })
    end
end

local function paint(world, audio, pad)
    local playing = audio:playing(pad.voice)
    local reached = playing and BARS * audio:tell(pad.voice) / pad.clip.duration or 0
    world:set(pad.face, colour(pad.index, playing and 0.45 or 0.2))
    for bar, entity in ipairs(pad.bars) do
        world:set(entity, bar <= reached and gfx.Tint() or colour(pad.index, 0.95))
    end
end

local function plugin(world, app)
    local audio, input, pads = app.audio, app.input, {}
    gfx.layers.configure(1, { sort = "z" })
    local camera = world:spawn(gfx.Camera2D({ x = WIDTH / 2, y = HEIGHT / 2 }), gfx.ActiveCamera)
    for index, sound in ipairs(sounds) do
        pads[index] = newPad(world, app, index, sound)
    end
    label(world, 46, 42, "Sound board", 32, 1)
    local status = label(world, 46, 478, "", 16, 0.6)
    strike(audio, pads[#pads])

    world:addSystem({
        name = "board.Play",
        phase = tecs.ecs.phases.Update,
        run = function()
            local width, height = app:targetSize()
            world:getMut(camera, gfx.Camera2D).zoom = math.min(width / WIDTH, height / HEIGHT)
            local x, y = gfx.pointerWorld(app)
            for _, pad in ipairs(pads) do
                local over = math.abs(x - pad.x) < PAD_WIDTH / 2
                    and math.abs(y - pad.y) < PAD_HEIGHT / 2
                if input:pressed(pad.name) or (over and input:mousePressed("left")) then
                    strike(audio, pad)
                end
                paint(world, audio, pad)
            end
            audio:setMasterGain(math.min(math.max(audio:masterGain() + input.wheelY / 20, 0), 1))
            world:getMut(status, gfx.Text).text = audio.available
                and HELP:format(100 * audio:masterGain(), audio:sounding())
                or "There is no audio device."
        end,
    })
end

return tecs.newApplication({
    plugin = plugin,
    window = { title = "Sound board", width = WIDTH, height = HEIGHT },
})
