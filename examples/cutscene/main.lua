--- A cut scene: one program directs, and timelines move the actors. S saves, and L goes back there.
local gfx, sequence, Transform2D = tecs.gfx, tecs.sequence, tecs.Transform2D
local bind, call, wait = sequence.bind, sequence.call, sequence.wait
local playTween, waitTween = sequence.playTween, sequence.waitTween
local tweenTo, tweenAdjust = sequence.tweenTo, sequence.tweenAdjust

sequence.timeline("rise", { tweenTo(2.5, "cubicOut", "transform.y", 190) })
sequence.timeline("set", { tweenTo(1.5, "cubicIn", "transform.y", 760) })
sequence.timeline("bob", { tweenAdjust(0.8, "sineInOut", "transform.y", -14) })
sequence.timeline("hop", {
    sequence.tweenParallel(tweenAdjust(0.5, "linear", "transform.x", 110), sequence.tweenRun({
        tweenAdjust(0.25, "quadOut", "transform.y", -90),
    }, { mode = "pingPong", count = 2 })),
    tweenTo(0.06, "quadOut", "transform.scaleXY", 1.3, 0.7),
    tweenTo(0.14, "backOut", "transform.scaleXY", 1, 1),
})
sequence.timeline("collect", {
    sequence.tweenParallel(
        tweenTo(0.9, "elasticOut", "transform.scaleXY", 2, 2),
        tweenAdjust(0.9, "cubicOut", "transform.rotation", 2 * math.pi)),
})
sequence.timeline("return", {
    sequence.tweenParallel(
        tweenTo(1.5, "cubicInOut", "transform.x", 200),
        tweenTo(0.5, "quadOut", "transform.scaleXY", 1, 1)),
})
sequence.timeline("shrink", { tweenTo(0.5, "backIn", "transform.scaleXY", 1, 1) })

local scene = sequence.define("scene", {
    playTween("bob", bind("star"), { mode = "pingPong" }),
    sequence.loop(nil, {
        playTween("rise", bind("moon")),
        call("say", "One night, a star fell."),
        wait(0.5),
        sequence.loop(6, { playTween("hop", bind("hero")), waitTween() }),
        call("say", "And somebody found it."),
        playTween("collect", bind("star")),
        wait(2),
        sequence.parallel(
            { playTween("set", bind("moon")), waitTween() },
            { playTween("shrink", bind("star")), playTween("return", bind("hero")), waitTween() }),
    }),
})

local function shape(world, name, x, y, z, width, height, tint, param)
    return world:spawn(Transform2D(x, y, z), gfx.Size2D(width, height),
        gfx.Material(name, param), tint, gfx.Blend())
end

local function buildStage(world)
    gfx.layers.configure(1, { sort = "z" })
    local random = world:randomStream("sky")
    shape(world, "textured", 640, 360, 0, 1280, 720, gfx.Tint(0.07, 0.08, 0.2))
    for _ = 1, 90 do
        shape(world, "circle", random:range(0, 1280), random:range(0, 480), 1, 3, 3,
            gfx.Tint(1, 1, 1, random:range(0.2, 0.9)))
    end
    for index = 0, 4 do
        shape(world, "triangle", index * 330, 480, 3, 560, 220 + index % 2 * 110,
            gfx.Tint(0.13, 0.15, 0.32))
    end
    shape(world, "textured", 640, 650, 4, 1280, 140, gfx.Tint(0.05, 0.06, 0.13))
    return {
        moon = shape(world, "circle", 330, 760, 2, 150, 150, gfx.Tint(0.95, 0.93, 0.8)),
        star = shape(world, "star", 990, 500, 5, 70, 70, gfx.Tint(1, 0.8, 0.25), 0.45),
        hero = shape(world, "rounded", 200, 548, 6, 64, 64, gfx.Tint(0.95, 0.4, 0.45), 0.3),
        caption = world:spawn(Transform2D(640, 650, 7), gfx.Text("", nil, 34), gfx.Pivot()),
    }
end

return tecs.newApplication({ window = { title = "Cut scene" }, plugin = function(world, app)
    sequence.registerAction(world, "say", function(_, context)
        local caption = context.entity("caption")
        world:set(caption, gfx.Text(context.args[1], nil, 34))
        world:getMut(caption, gfx.Tint).a = 0
        sequence.tween(world, caption, 0.6, { alpha = 1 }, "quadOut")
    end)
    sequence.play(world, scene, { bindings = buildStage(world) })

    local saved
    world:addSystem({ phase = tecs.ecs.phases.First, run = function()
        if app.input:keyPressed("S") then
            saved = world:saveSnapshot()
        elseif saved and app.input:keyPressed("L") then
            world:loadSnapshot(saved)
        end
    end })
end })
