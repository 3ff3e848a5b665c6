-- Pans with a drag, WASD or the arrows, and zooms about the pointer with the wheel.
local spiral = require("spiral")
local gfx = tecs.gfx

local camera = {}

local PAN_PIXELS_A_SECOND, ZOOM_A_NOTCH, ZOOM_RATE = 700, 1.3, 12
local LEAST_ZOOM, MOST_ZOOM, FARTHEST = 0.04, 8, 1.5 * spiral.RADIUS

local function clamp(value, lowest, highest)
    return math.min(math.max(value, lowest), highest)
end

--- Returns the camera's entity. `-- X Y ZOOM` on the command line picks the first view.
function camera.install(world, app)
    local input = app.input
    local wantedZoom = tonumber(arg[3]) or app:targetSize() / (2.05 * spiral.RADIUS)
    local entity =
        world:spawn(gfx.Camera2D(tonumber(arg[1]), tonumber(arg[2]), wantedZoom), gfx.ActiveCamera)

    local function held(letter, arrow)
        return (input:keyDown(letter) or input:keyDown(arrow)) and 1 or 0
    end

    local function pan(view, dt)
        local dx = (held("D", "Right") - held("A", "Left")) * PAN_PIXELS_A_SECOND * dt
        local dy = (held("S", "Down") - held("W", "Up")) * PAN_PIXELS_A_SECOND * dt
        if input:mouseDown("left") and not input:mousePressed("left") then
            local density = app.window:pixelDensity()
            dx, dy = dx - input.mouseDeltaX * density, dy - input.mouseDeltaY * density
        end
        view.x, view.y = view.x + dx / view.zoom, view.y + dy / view.zoom
    end

    local function zoom(view, dt)
        wantedZoom = clamp(wantedZoom * ZOOM_A_NOTCH ^ input.wheelY, LEAST_ZOOM, MOST_ZOOM)
        local growth = (wantedZoom / view.zoom) ^ (1 - math.exp(-ZOOM_RATE * dt))
        -- The point under the pointer stays there.
        local x, y = gfx.pointerWorld(app)
        view.x, view.y = x + (view.x - x) / growth, y + (view.y - y) / growth
        view.zoom = view.zoom * growth
    end

    world:addSystem({
        name = "camera.Steer",
        phase = tecs.ecs.phases.Update,
        run = function(dt)
            local view = world:getMut(entity, gfx.Camera2D)
            pan(view, dt)
            zoom(view, dt)
            view.x, view.y = clamp(view.x, -FARTHEST, FARTHEST), clamp(view.y, -FARTHEST, FARTHEST)
            if input:keyPressed("Escape") then
                app:requestQuit()
            end
        end,
    })
    return entity
end

return camera
