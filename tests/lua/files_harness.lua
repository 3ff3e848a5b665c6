--- The harness, with a folder of files for each test that asks for one.
local harness = require("app_harness")
local files = tecs.io.files

--- Runs `body(folder, app)`. The folder's path ends with a slash. There is a started application if
--- `configure(folder)` is given, and gives its config.
function harness.folderTest(name, body, configure)
    local folder = os.tmpname()
    os.remove(folder)
    assert(files.createDirectory(folder))
    folder = folder .. "/"
    if configure then
        harness.appTest(name, configure(folder), function(app) body(folder, app) end)
    else
        harness.test(name, function() body(folder) end)
    end
    local names = assert(files.glob(folder))
    for index = #names, 1, -1 do
        assert(files.remove(folder .. names[index]))
    end
    assert(files.remove(folder))
end

--- Writes a file, and gives its path.
function harness.write(path, bytes)
    assert(files.write(path, bytes))
    return path
end

--- Runs `action` as a system, and steps until that update has finished.
function harness.inSystem(app, action)
    app.world:addSystem({ name = "test.Once", phase = tecs.ecs.phases.Update, run = action })
    harness.finishFrame(app)
    app.world:removeSystem("test.Once")
end

function harness.finishFrame(app)
    local frame = app.frame
    while app.frame == frame and app:step() do
        assert(app:getState() == "running")
    end
end

--- For the results of a call that must fail without raising.
function harness.refused(part, value, reason)
    if value or not tostring(reason):find(part, 1, true) then
        error(("expected a refusal with %q, got %s, %s"):format(part, value, reason), 2)
    end
end

--- PNG files: one red pixel, and a green pixel beside a blue one.
harness.RED_PNG = tecs.data.base64.decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAA\z
    DElEQVR42mP4z8AAAAMBAQD3A0FDAAAAAElFTkSuQmCC")
harness.WIDE_PNG = tecs.data.base64.decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAA\z
    D0lEQVR42mNg+M/AwPAfAAYBAf/khPE1AAAAAElFTkSuQmCC")

return harness
