local t = require("files_harness")
local equal, raises = t.equal, t.raises
local files, events = tecs.io.files, tecs.platform.events

local function inFolder(folder)
    return { checkpoint = folder .. "state.bin" }
end

t.folderTest("the last bytes staged are read by the next run", function(folder, app)
    equal({ app:readCheckpoint() }, {})
    app:stageCheckpoint("a first, longer state")
    app.world:addSystem({
        phase = tecs.ecs.phases.Shutdown,
        run = function() app:stageCheckpoint("last\0") end,
    })
    app:step()
    equal(files.list(folder), {})
    events.push("terminating")
    equal({ app:step(), app:stop() }, { false, true })
    equal(files.list(folder), { "state.bin" })
    equal(tecs.newApplication(inFolder(folder)):readCheckpoint(), "last\0")
    raises("has stopped", function() app:stageCheckpoint("late") end)
end, inFolder)

t.folderTest("a snapshot's buffer is taken as it is, and not used up", function(folder, app)
    local saved = app.world:saveSnapshot().buffer
    assert(files.writeAtomic(folder .. "copy.bin", saved))
    app:stageCheckpoint(saved)
    assert(app:stop())
    equal(files.read(folder .. "copy.bin"), tostring(saved))
    equal(app:readCheckpoint(), tostring(saved))
    raises("a string or a buffer", function() files.write(folder .. "a", io.stdout) end)
end, inFolder)

t.folderTest("going to the background writes the bytes, once", function(folder, app)
    app.world:observe(0, events.on.appWillEnterBackground, function() app:stageCheckpoint("") end)
    events.push("appWillEnterBackground")
    app:step()
    equal(app:readCheckpoint(), "")
    files.remove(folder .. "state.bin")
    app:step()
    app:stop()
    equal(files.list(folder), {})
end, inFolder)

t.folderTest("bytes that could not be written are tried again at the end", function(folder, app)
    tecs.log.get("tecs.app"):setLevel("critical")
    app:stageCheckpoint("kept")
    events.push("appWillEnterBackground")
    app:step()
    files.createDirectory(folder .. "late")
    equal({ app:stop(), app:readCheckpoint() }, { true, "kept" })
end, function(folder) return inFolder(folder .. "late/") end)

t.folderTest("a checkpoint that is lost fails the run", function(_, app)
    app:stageCheckpoint("lost")
    t.refused("state.bin", app:stop())
end, function(folder) return inFolder(folder .. "never/") end)

t.appTest("checkpoints need their option", {}, function(app)
    raises("checkpoint option", function() app:stageCheckpoint("") end)
    equal({ app:readCheckpoint() }, {})
    raises("checkpoint is empty", function() tecs.newApplication({ checkpoint = "" }) end)
end)

t.finish()
