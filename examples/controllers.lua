-- A controller tester. It shows the pad that was used last, and the triggers run its motors.
local gfx, Transform2D = tecs.gfx, tecs.Transform2D
local on = tecs.platform.events.on

local WIDTH, HEIGHT, REACH = 960, 540, 26
local BODY, WELL = gfx.Tint(0.17, 0.19, 0.25), gfx.Tint(0.09, 0.1, 0.14)
local IDLE, LIT = gfx.Tint(0.42, 0.46, 0.56), gfx.Tint(0.3, 0.9, 0.7)

-- x, y, width, height and shape.
local BUTTONS = {
    south = { 660, 292, 38, 38 }, east = { 698, 254, 38, 38 },
    west = { 622, 254, 38, 38 }, north = { 660, 216, 38, 38 },
    back = { 425, 254, 34, 18, "capsule" }, start = { 535, 254, 34, 18, "capsule" },
    guide = { 480, 214, 36, 36 },
    leftStick = { 300, 254, 54, 54 }, rightStick = { 570, 340, 54, 54 },
    leftShoulder = { 310, 150, 120, 22, "capsule" },
    rightShoulder = { 650, 150, 120, 22, "capsule" },
    dpadUp = { 390, 316, 26, 28, "rounded" }, dpadDown = { 390, 374, 26, 28, "rounded" },
    dpadLeft = { 361, 345, 28, 26, "rounded" }, dpadRight = { 419, 345, 28, 26, "rounded" },
}
local SIDES = { left = 310, right = 650 }

local function shape(world, z, tint, place)
    local x, y, width, height, kind = unpack(place)
    local at, param = Transform2D(x, y, z), 0.25
    at.rotation = place.turn or 0
    if kind == "capsule" then
        -- Its ends are round in a square quad, and its parameter is its thickness.
        height, param = width, height / width
    end
    return world:spawn(at, gfx.Size2D(width, height), gfx.Material(kind or "circle", param), tint,
        gfx.Blend())
end

local function label(world, y, size, alpha)
    return world:spawn(Transform2D(WIDTH / 2, y, 3), gfx.Text("", nil, size), gfx.Pivot(0.5, 0),
        gfx.Tint(1, 1, 1, alpha))
end

--- The order of `pairs` changes from run to run, and with it ids would, which breaks a replay.
---@param map table<string, any>
---@return string[]
local function sortedKeys(map)
    local keys = {}
    for key in pairs(map) do
        keys[#keys + 1] = key
    end
    table.sort(keys)
    return keys
end

local function build(world)
    local parts = { title = label(world, 36, 28, 1), details = label(world, 490, 16, 0.6) }
    shape(world, 0, BODY, { 480, 288, 560, 240, "capsule" })
    for _, name in ipairs(sortedKeys(BUTTONS)) do
        parts[name] = shape(world, 2, IDLE, BUTTONS[name])
    end
    for _, side in ipairs(sortedKeys(SIDES)) do
        local x, stick = SIDES[side], BUTTONS[side .. "Stick"]
        local slant = side == "left" and -1.25 or 1.25
        shape(world, 0, BODY, { 480 + (x - 480) * 1.25, 350, 240, 140, "capsule", turn = slant })
        shape(world, 1, WELL, { stick[1], stick[2], 104, 104 })
        shape(world, 1, BODY, { x, 116, 120, 22, "textured" })
        parts[side .. "Trigger"] = shape(world, 2, LIT, { x, 116, 0, 22, "textured" })
    end
    return parts
end

local function show(world, parts, pad)
    for name in pairs(BUTTONS) do
        local tint = pad and pad:hasButton(name) and IDLE or WELL
        world:set(parts[name], pad and pad:buttonDown(name) and LIT or tint)
    end
    for side in pairs(SIDES) do
        local home, at = BUTTONS[side .. "Stick"], world:getMut(parts[side .. "Stick"], Transform2D)
        at.x = home[1] + REACH * (pad and pad:axis(side .. "X") or 0)
        at.y = home[2] + REACH * (pad and pad:axis(side .. "Y") or 0)
        local pull = pad and pad:axis(side .. "Trigger") or 0
        world:getMut(parts[side .. "Trigger"], gfx.Size2D).width = 120 * pull
    end
end

local function describe(input, pad)
    local state, percent = pad:power()
    return ("%d connected     power: %s     last press: %s"):format(
        #input:gamepads(), percent and percent .. "%" or state, input:lastPressed() or "none")
end

local function plugin(world, app)
    local input, parts, latest = app.input, build(world), nil
    gfx.layers.configure(1, { sort = "z" })
    local camera = world:spawn(gfx.Camera2D({ x = WIDTH / 2, y = HEIGHT / 2 }), gfx.ActiveCamera)
    world:observe(0, on.gamepadButtonDown, function(event)
        latest = input:gamepadById(event.which)
    end)
    world:addSystem({
        name = "tester.Show",
        phase = tecs.ecs.phases.Update,
        run = function()
            local width, height = app:targetSize()
            world:getMut(camera, gfx.Camera2D).zoom = math.min(width / WIDTH, height / HEIGHT)
            local pad = latest and latest.connected and latest or input:gamepad()
            show(world, parts, pad)
            world:getMut(parts.title, gfx.Text).text = pad and pad.name or "Plug in a controller"
            world:getMut(parts.details, gfx.Text).text = pad and describe(input, pad) or ""
            if pad then
                pad:rumble(pad:axis("leftTrigger"), pad:axis("rightTrigger"), 0.1)
            end
        end,
    })
end

return tecs.newApplication({
    plugin = plugin,
    window = { title = "Controllers", width = WIDTH, height = HEIGHT },
})
