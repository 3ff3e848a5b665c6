-- The counters along the top, and a line of text at the bottom that fades away.
local components, level = require("components"), require("level")
local ecs, gfx, sequence, ui = tecs.ecs, tecs.gfx, tecs.sequence, tecs.ui
local ChildOf, Key = ecs.ChildOf, ecs.EntityKey

local hud = {}

local showAndFade = sequence.timeline("show and fade", {
    sequence.tweenTo(0.25, "quadOut", "color.a", 1),
    sequence.tweenWait(3),
    sequence.tweenTo(0.6, "quadIn", "color.a", 0),
})

function hud.say(world, text)
    local message = world:byKey("message")
    if message then
        world:getMut(message, gfx.Text).text = text
        sequence.play(world, showAndFade, { owner = message, channel = "fade" })
    end
end

function hud.formatTime(seconds)
    return ("%d:%02d"):format(seconds / 60, seconds % 60)
end

local function addCounter(world, bar, key, material, tint)
    local pill = world:spawn(ChildOf(bar), ui.Corners(20), gfx.Tint(0.03, 0.04, 0.1, 0.6),
        ui.Style({ alignItems = "center", gap = 10, padding = { 14, 18, 7, 7 } }))
    world:spawn(ChildOf(pill), ui.Style({ width = 20, height = 20 }), ui.Paint(true),
        material, tint)
    world:set(ui.label(world, { parent = pill, text = "", size = 22 }), Key(key))
end

function hud.spawn(world)
    local root = world:spawn(Key("hud"), ui.Root(),
        ui.Style({ flexDirection = "column", justifyContent = "spaceBetween", padding = 24 }))
    local bar = world:spawn(ChildOf(root), ui.Style({ gap = 12 }))
    addCounter(world, bar, "beacons", gfx.Material("triangle"), gfx.Tint(1, 0.6, 0.2))
    addCounter(world, bar, "fireflies", gfx.Material("star", 0.5), gfx.Tint(0.8, 1, 0.4))
    addCounter(world, bar, "time", gfx.Material("ring", 0.6), gfx.Tint(0.6, 0.75, 1))
    world:spawn(ChildOf(root), Key("message"), ui.Style({ alignSelf = "center" }),
        gfx.Text({ size = 26, outline = 3 }), gfx.Tint(1, 0.95, 0.85, 0),
        ui.Intrinsic({ source = "text" }))
end

function hud.install(world)
    local beacons, fireflies = level.count("beacon"), level.count("firefly")
    local function show(key, text)
        world:getMut(world:requireKey(key), gfx.Text).text = text
    end
    ui.install(world)
    world:addSystem({
        name = "hud.ShowProgress",
        phase = ecs.phases.Update,
        runIf = ecs.runif.inState("play"),
        run = function()
            local progress = world:get(world:requireKey("progress"), components.Progress)
            show("beacons", ("%d / %d"):format(progress.beacons, beacons))
            show("fireflies", ("%d / %d"):format(progress.fireflies, fireflies))
            show("time", hud.formatTime(progress.seconds))
        end,
    })

    tecs.tiled.registerObject("hint", function(_, object)
        return level.spawnSensor(world, object, components.Hint(object.properties.text))
    end)
    level.onTouch(world, components.Hint, function(_, hint)
        hud.say(world, world:get(hint, components.Hint))
        world:despawn(hint)
    end)
end

return hud
