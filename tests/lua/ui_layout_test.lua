-- Styles, roots, painting and scrolling.
local harness = require("ui_harness")
local uiTest, equal, near, raises = harness.uiTest, harness.equal, harness.near, harness.raises
local gfx, ui, ecs, Transform2D = tecs.gfx, tecs.ui, tecs.ecs, tecs.Transform2D

harness.worldTest("a world of your own is installed once and resized by hand", function(world)
    raises("no UI", function() ui.resize(world, 1, 1) end)
    raises("firstClip", function() ui.install(world, { firstClip = 9, lastClip = 8 }) end)
    raises("layer", function() ui.install(world, { layer = 17 }) end)
    ui.install(world, { layer = 12 })
    ui.install(world, { layer = 12, width = 800 })
    ui.install(world)
    local root = world:spawn(ui.Root(), ui.Paint(true))
    world:update(0)
    equal(world:get(root, ui.Layout).height, 450)
    ui.resize(world, 100, 50, 2)
    world:update(0)
    local at = world:get(root, Transform2D)
    harness.allNear({ at.x, at.y, at.scaleX, at.scaleY, at.layer }, { 100, 50, 200, 100, 12 })
    equal(ui.layouts(world), 2)
    raises("width", function() ui.resize(world, -1, 5) end)
end)

harness.test("styles take lengths in every form, and refuse the rest", function()
    local given = { width = "50%", height = "8px", margin = { 1, "auto", top = -3 } }
    local style = ui.Style(given).style
    equal(table.concat({ style.width, style.height, style.margin.right, style.margin.top }, " "),
        "50% 8 auto -3")
    assert(style.flexShrink == 1 and style.alignItems == "stretch" and style.gap == nil)
    style.margin.left, style.width, style.padding = "2%", nil, 4
    assert(style.margin.left == "2%" and style.margin.top == -3 and style.width == nil)
    equal(ui.Style(style).style.padding.bottom, 4)
    raises("widht", function() ui.Style({ widht = 1 }) end)
    raises("widht", function() style.widht = 1 end)
    raises("middle", function() style.margin.middle = 1 end)
    raises("not a length", function() style.height = "8em" end)
    raises("height", function() style.height = -1 end)
    raises("height", function() style.height = 0 / 0 end)
    raises("flexGrow", function() style.flexGrow = -1 end)
    raises("spaceBetween", function() style.justifyContent = "between" end)
    raises("manual", function() ui.Root({ space = "world" }) end)
    assert(style.height == 8 and style.flexGrow == 0)
end)

uiTest("boxes are whole pixels that touch, follow the window and rest", function(t, world)
    local thirds = {}
    for index = 1, 3 do
        thirds[index] = t.node(t.root, { flexGrow = 1, height = "10%" })
    end
    t.step()
    t.box(thirds[2], 133, 0, 134, 30)
    t.box(thirds[3], 267, 0, 133, 30)
    t.step()
    equal(ui.layouts(world), 1)
    t.style(thirds[3]).order = -1
    t.app.window:setSize(600, 200)
    t.step()
    t.step()
    t.box(thirds[3], 0, 0, 200, 20)
end)

uiTest("a fixed resolution is the viewport", function(t)
    t.step()
    t.box(t.root, 0, 0, 100, 50)
end, nil, { resolution = { width = 100, height = 50 } })

uiTest("siblings keep the order of spawning when ids are reused", function(t, world)
    local old = { t.node(t.root, {}), t.node(t.root, {}) }
    t.step()
    world:despawn(old[1])
    t.step()
    local first, second = t.node(t.root, { width = 10 }), t.node(t.root, { width = 10 })
    assert(first > second)
    t.step()
    t.box(second, 10, 0, 10, 0)
end)

uiTest("leaves take their size from numbers, images and text", function(t, world)
    local custom = t.node(t.root, {}, ui.Intrinsic({ width = 20, height = 10, scale = 2 }))
    local image = t.node(t.root, { width = 30 }, ui.Intrinsic("image"), ui.Paint(true),
        gfx.Sprite(harness.uploadQuarters("quarters"), 0, 0, 1, 0.5))
    local words = t.node(t.root, { width = 70, padding = 5 }, gfx.Text("one two three four"),
        ui.Intrinsic({ source = "text", wrap = true }))
    t.step()
    t.box(custom, 0, 0, 40, 20)
    t.box(image, 40, 0, 30, 15)
    equal(world:get(image, Transform2D).scaleX, 15)
    local text = world:get(words, gfx.Text)
    assert(text.wrapWidth == 60 and text.height > 40)
    t.box(words, 70, 0, 70, math.ceil(text.height) + 10)
    equal(world:get(words, Transform2D).x, 75)
    world:getMut(words, gfx.Text).text = "one"
    gfx.images.upload({ name = "quarters", width = 1, height = 2, pixels = ("\255"):rep(8) })
    t.step()
    t.box(image, 40, 0, 30, 30)
    assert(world:get(words, ui.Layout).height < 30)
end)

uiTest("a text that is set again to the same words stays wrapped", function(t, world)
    local words = t.node(t.root, { width = 60 }, gfx.Text("one two three four"),
        ui.Intrinsic({ source = "text", wrap = true }))
    t.step()
    t.step()
    local layouts = ui.layouts(world)
    world:set(words, gfx.Text("one two three four"))
    t.step()
    equal(world:get(words, gfx.Text).wrapWidth, 60)
    equal(ui.layouts(world), layouts)
end)

uiTest("animated and trimmed sprites fill their boxes, and no more", function(t, world)
    t.app.renderer:setBackground(0, 0, 0)
    local function frame(x)
        return { frame = { x = x, y = 0, w = 1, h = 2 }, sourceSize = { w = 4, h = 2 },
            spriteSourceSize = { x = 3, y = 0, w = 1, h = 2 } }
    end
    local sheet = gfx.sheet.fromAseprite({ name = "icons",
        json = { frames = { frame(0), frame(1) }, meta = { size = { w = 2, h = 2 } } } })
    local image = harness.uploadQuarters("icons")
    local function icon(...)
        local intrinsic = ui.Intrinsic({ source = "image", scale = 10 })
        return t.node(t.root, {}, intrinsic, ui.Paint(true), ...)
    end
    local animated = icon(gfx.animation.of(sheet))
    local still = icon(gfx.Sprite(image, 0.5, 0, 1, 1))
    t.step()
    sheet:bind(image)
    local pixel = harness.frame(t.app)
    t.box(animated, 0, 0, 40, 20)
    t.box(still, 40, 0, 40, 20)
    for left, colour in pairs({ [30] = harness.RED, [70] = harness.GREEN }) do
        pixel(left - 1, 0, harness.BLACK)
        pixel(left, 0, colour)
        pixel(left + 9, 9, colour)
        pixel(left + 10, 9, harness.BLACK)
        pixel(left, 20, harness.BLACK)
    end
end, nil, { offscreen = true })

for source, missing in pairs({ image = "no Sprite", text = "no Text" }) do
    harness.worldTest("an Intrinsic with " .. missing .. " is an error", function(world)
        ui.install(world)
        world:spawn(ui.Root(), ui.Intrinsic(source))
        raises(missing, function() world:update(0) end)
    end)
end

uiTest("roots in the world follow their transform or the camera", function(t, world)
    local camera = world:spawn(gfx.Camera2D(0, 0, 2), gfx.ActiveCamera)
    local sign = world:spawn(Transform2D(10, 20, 0, 3, math.pi / 2),
        ui.Root({ space = "world", sizing = "manual", width = 40, height = 10 }))
    local plate = t.node(sign, { flexGrow = 1 }, ui.Paint(true), ui.Interaction())
    local view = world:spawn(ui.Root({ space = "world", sizing = "camera" }))
    t.step()
    local at = world:get(plate, Transform2D)
    harness.allNear({ at.x, at.y, at.layer, at.scaleX }, { 5, 40, 3, 40 })
    t.box(view, 0, 0, 200, 150)
    equal(ui.hit(world, 210, 230), plate)
    world:getMut(camera, gfx.Camera2D).x = 50
    t.step()
    equal(ui.hit(world, 210, 230), 0)
    equal(ui.hit(world, 110, 230), plate)
    near(world:get(view, Transform2D).x, -50)
end)

harness.worldTest("a root in the world is followed between fixed steps", function(world)
    ui.install(world)
    local sign = world:spawn(Transform2D(0, 0, 0, 16), gfx.PreviousTransform2D,
        ui.Root({ space = "world", sizing = "manual", width = 40, height = 10 }))
    local plain = world:spawn(ecs.ChildOf(sign), ui.Style())
    local raised = world:spawn(ecs.ChildOf(sign), ui.Style(), ecs.RelativeTransform2D({ z = 1 }))
    local speed = 8
    world:addSystem({ name = "move", phase = ecs.phases.FixedUpdate, run = function()
        local at = world:getMut(sign, Transform2D)
        at.x = at.x + speed
    end })
    world:update(0)
    for _, case in ipairs({ { 1, 0 }, { 0.25, 2 }, { 0.5, 6 }, { 0.5, 8 }, { 1, 8 } }) do
        world:update(case[1] / 60)
        speed = 0
        near(world:get(plain, Transform2D).x, case[2])
        near(world:get(raised, Transform2D).x, case[2])
        equal(world:get(sign, Transform2D).x, 8)
    end
end)

uiTest("a root in the world warns once of a layer that z does not sort", function(t, world)
    local log = harness.logged(function()
        gfx.layers.configure(2, { sort = "z", overlay = true })
        for layer = 2, 4 do
            world:spawn(Transform2D(0, 0, 0, layer),
                ui.Root({ space = "world", sizing = "camera" }))
            t.step()
        end
    end)
    local layers = {}
    for layer in log:gmatch("Root on layer (%d+), which is not sorted by z") do
        layers[#layers + 1] = layer
    end
    equal(layers, { "3" })
end)

--- An outer viewport of 100 by 100 around an inner one that starts 60 down.
local function nest(t)
    local column = { flexDirection = "column", width = 100, height = 100 }
    local outer = t.node(t.root, column, ui.Scroll())
    t.node(outer, { height = 60, flexShrink = 0 })
    local inner = t.node(outer, { height = 80, flexShrink = 0, alignItems = "start" }, ui.Scroll())
    local tall = t.node(inner, { width = 150, height = 130, flexShrink = 0 }, ui.Paint(true),
        gfx.Renderable2D, gfx.Tint(1, 0, 0))
    local far = t.node(outer, { position = "absolute", inset = { top = 380 }, height = 20 })
    t.step()
    return outer, inner, tall, far
end

uiTest("viewports clamp, clip, and pass the wheel outwards", function(t, world)
    local outer, inner, tall = nest(t)
    equal(world:get(outer, ui.Layout).contentHeight, 400)
    harness.allNear({ gfx.clips.regionOf(world:get(tall, gfx.Clip).index) }, { 0, 60, 100, 100 })
    t.mouse("Motion", 50, 80)
    t.push("mouseWheel", { wheelY = -2 })
    assert(world:get(inner, ui.Scroll).y == 50 and world:get(outer, ui.Scroll).y == 30)
    equal(world:get(tall, Transform2D).y, 60 + 65 - 80)
    t.box(tall, 0, 0, 150, 130)
    t.push("keyDown", { scancode = "Left Shift" })
    t.push("mouseWheel", { wheelY = -1 })
    assert(world:get(inner, ui.Scroll).x == 40 and world:get(outer, ui.Scroll).y == 30)
    world:observe(inner, ui.Event, function(event) event.consumed = true end)
    t.push("mouseWheel", { wheelY = 1 })
    equal(world:get(inner, ui.Scroll).x, 40)
    world:getMut(outer, ui.Scroll).y = 1e9
    t.step()
    equal(world:get(outer, ui.Scroll).y, 300)
end)

uiTest("reveal scrolls every ancestor", function(t, world)
    local outer, inner = nest(t)
    local mark = t.node(inner, { position = "absolute", inset = { top = 200 }, height = 10 })
    t.node(inner, { position = "absolute", height = 500 })
    ui.reveal(world, mark)
    t.step()
    assert(world:get(inner, ui.Scroll).y == 130 and world:get(outer, ui.Scroll).y == 40)
    for align, top in pairs({ start = 0, center = 45, ["end"] = 90 }) do
        ui.reveal(world, mark, align)
        equal(select(2, ui.boundsOf(world, mark)), top)
    end
    raises("not a UI node", function() ui.reveal(world, 999) end)
end)

uiTest("a thumb shows the share in view, and drags", function(t, world)
    local outer, _, _, far = nest(t)
    local thumb = world:spawn(ecs.ChildOf(outer), ui.Scrollbar())
    t.step()
    t.box(thumb, 92, 2, 6, 24)
    t.mouse("Down", 95, 10)
    t.mouse("Motion", 200, 46)
    equal(world:get(outer, ui.Scroll).y, 150)
    t.box(thumb, 92, 38, 6, 24)
    t.mouse("Up", 200, 46)
    t.style(far).inset = { top = 9000 }
    t.step()
    equal(world:get(thumb, ui.Layout).height, 18)
    world:despawn(far)
    t.style(outer).height = 200
    t.step()
    t.box(thumb, 92, 2, 6, 0)
end)

harness.worldTest("running out of clip regions is an error, and hiding frees one", function(world)
    ui.install(world, { firstClip = 7, lastClip = 7 })
    local root = world:spawn(ui.Root())
    local first = world:spawn(ecs.ChildOf(root), ui.Scroll(), ui.Style({ display = "none" }))
    local second = world:spawn(ecs.ChildOf(root), ui.Scroll())
    world:update(0)
    world:getMut(first, ui.Style).style.display = "flex"
    raises("no clip region is left", function() world:update(0) end)
    world:getMut(second, ui.Style).style.display = "none"
    world:update(0)
end)

uiTest("what is drawn: clips, z, hiding, and an observer's edit in its frame", function(t, world)
    t.app.renderer:setBackground(0, 0, 0)
    local over = t.node(t.root, { position = "absolute", inset = { 10, nil, 70 }, width = 10,
        height = 10 }, ui.Paint(true), gfx.Material(), gfx.Tint(0, 0, 1), ui.Interaction(),
        ecs.RelativeTransform2D({ z = 1 }))
    local outer = nest(t)
    t.node(outer, { position = "absolute" }, gfx.Text("\226\150\136", nil, 40))
    local pixel = harness.frame(t.app)
    pixel(0, 60, harness.RED)
    pixel(99, 99, harness.RED)
    pixel(100, 99, harness.BLACK)
    pixel(99, 100, harness.BLACK)
    pixel(10, 70, harness.BLUE)
    pixel(10, 20, harness.WHITE)
    world:observe(over, ui.Event, function(event)
        if event.kind == "pointerDown" then
            t.style(outer).display = "none"
        end
    end)
    tecs.platform.events.push("mouseDown", { x = 15, y = 75, button = 1 })
    pixel = harness.frame(t.app)
    pixel(50, 95, harness.BLACK)
    pixel(10, 20, harness.BLACK)
    t.box(outer, 0, 0, 0, 0)
    t.style(outer).display = "flex"
    harness.frame(t.app)(50, 95, harness.RED)
end, nil, { offscreen = true, debug = true, window = { width = 128, height = 128 } })

uiTest("corners are circular on a long box", function(t)
    t.app.renderer:setBackground(0, 0, 0)
    t.node(t.root, { width = 120, height = 20 }, ui.Corners(8))
    local pixel = harness.frame(t.app)
    pixel(0, 0, harness.BLACK)
    pixel(119, 19, harness.BLACK)
    pixel(9, 0, harness.WHITE)
    pixel(0, 9, harness.WHITE)
end, nil, { offscreen = true, debug = true, window = { width = 128, height = 32 } })

harness.finish()
