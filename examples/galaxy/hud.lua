-- The screen-space layer: a title, the frame rate, the controls and a map. Letters are sprites.
local galaxy = require("galaxy")
local sky = require("sky")
local gfx, Transform2D = tecs.gfx, tecs.Transform2D

local hud = {}

local LAYER, MAP_CLIP, MARGIN, MAP_WIDTH, MAP_HEIGHT = 16, 1, 24, 168, 104
local ALPHABET, LETTER_ASPECT = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", 3 / 4

--- Returns a function that changes the text, within its first length.
local function label(world, x, y, height, alpha, text)
    local letters, width = {}, height * LETTER_ASPECT
    for index = 1, #text do
        letters[index] = world:spawn(Transform2D(x + (index - 1) * width, y, 0, LAYER),
            gfx.Size2D(width, height), gfx.Pivot(0, 0))
    end
    local function show(shown)
        for index, letter in ipairs(letters) do
            local cell = index <= #shown and ALPHABET:find(shown:sub(index, index), 1, true) or 0
            local right = cell / #ALPHABET
            world:set(letter, gfx.Sprite("font.png", right - 1 / #ALPHABET, 0, right, 1))
            world:set(letter, gfx.Tint(0.85, 0.9, 1, cell > 0 and alpha or 0))
        end
    end
    show(text)
    return show
end

local function installFrameRate(world, app, x, y)
    local show, frames, since = label(world, x, y, 16, 0.6, (" "):rep(8)), 0, 0
    world:addSystem({
        name = "hud.FrameRate",
        phase = tecs.ecs.phases.PostUpdate,
        run = function(dt)
            frames, since = frames + 1, since + dt
            -- With no display, time is simulated and a rate would mean nothing.
            if since >= 0.5 and app.window:id() ~= 0 then
                show(("%.0f FPS"):format(frames / since))
                frames, since = 0, 0
            end
        end,
    })
end

--- The galaxy in the bottom right corner, with a box where the camera looks.
local function installMap(world, app, camera)
    local panel = world:spawn(Transform2D(0, 0, 0, LAYER), gfx.Size2D(MAP_WIDTH, MAP_HEIGHT),
        gfx.Material("rounded", 0.06), gfx.Tint(0.05, 0.06, 0.14, 0.85))
    local glow = sky.spawnGlow(world, 0, 0, LAYER, MAP_WIDTH)
    local box = world:spawn(Transform2D(0, 0, 0, LAYER), gfx.Material("frame"),
        gfx.Tint(0.85, 0.9, 1, 0.7), gfx.Clip(MAP_CLIP))
    local scale = MAP_WIDTH / (2 * sky.GLOW_REACH)

    local function place(entity, x, y)
        local at = world:getMut(entity, Transform2D)
        at.x, at.y = x, y
        return at
    end

    world:addSystem({
        name = "hud.Map",
        phase = tecs.ecs.phases.PostUpdate,
        run = function()
            local width, height = app:targetSize()
            local left, top = width - MARGIN - MAP_WIDTH, height - MARGIN - MAP_HEIGHT
            local x, y = left + MAP_WIDTH / 2, top + MAP_HEIGHT / 2
            gfx.clips.setRegion(MAP_CLIP, { left, top, MAP_WIDTH, MAP_HEIGHT })
            place(panel, x, y)
            place(glow, x, y)

            local view = world:get(camera, gfx.Camera2D)
            local at = place(box, x + view.x * scale, y + view.y * scale)
            at.scaleX, at.scaleY = width / view.zoom * scale, height / view.zoom * scale
            world:getMut(box, gfx.Material).param = math.min(2 / at.scaleY, 1)
        end,
    })
end

function hud.install(world, app, camera)
    gfx.layers.configure(LAYER, { sort = "z", screenSpace = true, overlay = true })
    gfx.images.load("font.png", nil, { filter = "linear" })
    label(world, MARGIN, MARGIN, 32, 1, "TECS")
    label(world, MARGIN + 2, MARGIN + 42, 16, 0.9, galaxy.COUNT .. " MOVING ENTITIES")
    label(world, MARGIN + 2, MARGIN + 66, 16, 0.65, "DRAG TO PAN")
    label(world, MARGIN + 2, MARGIN + 86, 16, 0.65, "SCROLL TO ZOOM")
    installFrameRate(world, app, MARGIN + 112, MARGIN + 14)
    installMap(world, app, camera)
end

return hud
