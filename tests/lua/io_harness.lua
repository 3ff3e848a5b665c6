--- The harness, with helpers for tests that wait and that touch files.
local harness = require("app_harness")

local files = tecs.io.files

--- Waits briefly. Under `finishUpdate` it is sure to park, however slow the machine.
function harness.pause()
    local world = harness.parkedWorld
    local seen = harness.parks
    repeat
        tecs.io.sleep(0.0002)
    until world == nil or harness.parks ~= seen
end

harness.parks = 0

--- Updates until one update has finished, calling `meanwhile` at each park. Returns their number.
function harness.finishUpdate(world, meanwhile)
    local before = harness.parks
    harness.parkedWorld = world
    local passed, message = pcall(function()
        while not world:update(1 / 60) do
            harness.parks = harness.parks + 1
            if meanwhile then
                meanwhile()
            end
            tecs.io.poll(1)
        end
    end)
    harness.parkedWorld = nil
    if not passed then
        error(message, 0)
    end
    return harness.parks - before
end

--- A world with one system.
function harness.worldRunning(run)
    local world = tecs.ecs.newWorld()
    world:addSystem({ phase = tecs.ecs.phases.Update, name = "waiter", run = run })
    return world
end

local function removeTree(directory)
    local paths = assert(files.glob(directory))
    for index = #paths, 1, -1 do
        assert(files.remove(directory .. "/" .. paths[index]))
    end
    assert(files.remove(directory))
end

--- Runs `body(directory)` with an empty directory twice: blocking, and inside an update.
function harness.fileTest(name, body)
    local function run()
        local directory = os.tmpname()
        assert(files.remove(directory))
        assert(files.createDirectory(directory))
        local passed, message = xpcall(body, debug.traceback, directory)
        removeTree(directory)
        assert(passed, message)
    end
    harness.test(name, run)
    harness.test(name .. " (in an update)", function()
        assert(harness.finishUpdate(harness.worldRunning(run)) > 0)
    end)
end

--- The call gave nil or false, and a reason with `text` in it.
function harness.refused(text, value, reason)
    if value or not tostring(reason):find(text, 1, true) then
        error(("expected a failure containing %q, got %s, %s")
            :format(text, tostring(value), tostring(reason)), 2)
    end
end

return harness
