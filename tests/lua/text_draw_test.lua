local t = require("gfx_harness")
local blockFont = require("block_font")
local gfx, Text, Transform2D = tecs.gfx, tecs.gfx.Text, tecs.Transform2D
local BLACK, WHITE, RED, GREEN, BLUE = t.BLACK, t.WHITE, t.RED, t.GREEN, t.BLUE

local blocks = assert(gfx.newTTF({ bytes = blockFont(), name = "blocks" }))
local crisp = assert(
    gfx.newTTF({ bytes = blockFont(), name = "crisp", size = 40, raster = "alpha" }))

--- Checks the rectangle, and the pixels just outside each of its sides. Corners may be soft.
local function box(pixel, left, top, right, bottom, colour, around)
    for x = left + 1, right - 2 do
        for y = top, bottom - 1 do
            pixel(x, y, colour)
        end
    end
    local middleX, middleY = math.floor((left + right) / 2), math.floor((top + bottom) / 2)
    pixel(left, middleY, colour)
    pixel(right - 1, middleY, colour)
    pixel(left - 1, middleY, around or BLACK)
    pixel(right, middleY, around or BLACK)
    pixel(middleX, top - 1, around or BLACK)
    pixel(middleX, bottom, around or BLACK)
end

--- Edges fall on pixel borders here, so they may be off only by what 8 bits of distance allow.
local function frame(app)
    assert(app:step(), app:crashed())
    local bytes, width = app.renderer:readPixels()
    return function(x, y, expected)
        for channel = 1, 3 do
            local actual = bytes:byte(4 * (y * width + x) + channel)
            assert(math.abs(actual - expected[channel]) <= 8,
                ("pixel %d, %d has %d in channel %d"):format(x, y, actual, channel))
        end
    end
end

--- At size 40 a letter is a square of 20 whose top is 12 down, and the next starts 24 along.
local cases = {}

function cases.glyphsStandFromTheTopLeftInTheTint(world, app)
    for _, font in ipairs({ blocks, crisp }) do
        world:clearEntities()
        world:spawn(Transform2D(4, 2), Text("AB", font, 40), gfx.Tint(0, 1, 0))
        local pixel = frame(app)
        box(pixel, 4, 14, 24, 34, GREEN)
        box(pixel, 28, 14, 48, 34, GREEN)
    end
    t.equal({ gfx.images.sizeOf(blocks.atlas) }, { 256, 256 })
end

function cases.missingAndInvalidCharactersShowTheMissingGlyph(world, app)
    world:spawn(Transform2D(4, 2), Text("я\255", blocks, 40))
    local pixel = frame(app)
    box(pixel, 4, 30, 24, 34, WHITE)
    box(pixel, 28, 30, 48, 34, WHITE)
end

function cases.pivotScaleAndRotationApplyToTheBlock(world, app)
    local entity = world:spawn(Transform2D(32, 32, 0, 1, 0, 2, 2), Text("A", blocks, 20),
        gfx.Pivot(0.5, 0.5))
    box(frame(app), 20, 24, 40, 44, WHITE)
    world:getMut(entity, Transform2D).rotation = math.pi / 2
    box(frame(app), 20, 20, 40, 40, WHITE)
end

function cases.linesAlign(world, app)
    world:spawn(Transform2D(4, 0), Text("AAA A", blocks, 20, "right", 40))
    box(frame(app), 28, 26, 38, 36, WHITE)
end

function cases.clipLayerAndDisabledApply(world, app)
    gfx.clips.setRegion(1, { x = 0, y = 0, width = 14, height = 64 })
    local entity = world:spawn(Transform2D(4, 2, 0, 2), Text("A", blocks, 40), gfx.Clip(1))
    world:spawn(Transform2D(32, 32, 0, 1), gfx.Size2D(64, 64), gfx.Tint(0, 0, 1))
    box(frame(app), 4, 14, 14, 34, WHITE, BLUE)
    world:getMut(entity, Transform2D).layer = 1
    world:getMut(entity, Transform2D).z = -1
    frame(app)(8, 20, BLUE)
    world:getMut(entity, Transform2D).layer = 2
    world:set(entity, tecs.ecs.Disabled)
    frame(app)(8, 20, BLUE)
end

function cases.aThickOutlineHasItsOwnColourAndCoversNoNeighbour(world, app)
    for _, font in ipairs({ blocks, crisp }) do
        world:clearEntities()
        world:spawn(Transform2D(10, 2), gfx.Tint(0, 1, 0), Text({
            text = "AB", font = font, size = 40, outline = 7, outlineColor = { 1, 0, 0 },
        }))
        local pixel = frame(app)
        box(pixel, 10, 14, 30, 34, GREEN, RED)
        box(pixel, 34, 14, 54, 34, GREEN, RED)
        pixel(3, 24, RED)
        pixel(2, 24, BLACK)
        pixel(20, 40, RED)
        pixel(20, 41, BLACK)
    end
end

function cases.aLoadNeverDoublesGlyphs(world, app)
    world:spawn(Transform2D(4, 2), Text("A", blocks, 40), gfx.Tint(1, 1, 1, 0.5))
    for _ = 1, 3 do
        box(frame(app), 4, 14, 24, 34, { 128, 128, 128 })
        world:loadSnapshot(world:saveSnapshot())
    end
end

function cases.aReplacedFontOrALostAtlasIsDrawnAgain(world, app)
    local font = assert(gfx.newTTF({ bytes = blockFont(), name = "replaced" }))
    world:spawn(Transform2D(4, 2), Text("AA", font, 40))
    frame(app)
    assert(gfx.newTTF({ bytes = blockFont(800), name = "replaced" }) == font)
    box(frame(app), 36, 14, 56, 34, WHITE)
    assert(gfx.images.release(gfx.images.nameOf(font.atlas)))
    box(frame(app), 36, 14, 56, 34, WHITE)
end

function cases.aZoomIsAsSharpAsALargerSize(world, app)
    local function picture(size, zoom)
        world:clearEntities()
        local camera = world:spawn(gfx.Camera2D(0.4 * size, 0.6 * size), gfx.ActiveCamera)
        world:spawn(Transform2D(), Text({ text = "&", size = size }))
        frame(app)
        world:getMut(camera, gfx.Camera2D).zoom = zoom
        frame(app)
        return (app.renderer:readPixels())
    end
    assert(picture(16, 16) == picture(256, 1), "the pictures differ")
    frame(app)
    t.equal(app.renderer:stats().sprites.uploadedBytes, 0)
end

function cases.anExtremeZoomMakesNoHugeFields(world, app)
    local font = assert(gfx.newTTF({ bytes = blockFont(), name = "zoomed" }))
    world:spawn(gfx.Camera2D(10, 22, 500), gfx.ActiveCamera)
    world:spawn(Transform2D(), Text("AB", font, 40))
    frame(app)(32, 32, WHITE)
    t.equal(gfx.images.sizeOf(font.atlas), 256)
end

t.frameTest("text is drawn", function(world, app)
    for name, case in pairs(cases) do
        world:clearEntities()
        t.test(name, function() case(world, app) end)
    end
end)

t.finish()
