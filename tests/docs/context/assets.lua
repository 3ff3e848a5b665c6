return {
    options = { watch = true },
    setUp = function(page, world, app)
        page.images, page.bar = tecs.gfx.images, world:spawn(tecs.Transform2D())
        page.level = app.assets:request("document", "level.json")
        page.plugin = function() end
        page.rebuildLevel = function(text) page.rebuilt = text end
    end,
    check = function(page, step)
        assert(tecs.io.files.write("level.json", "[1, 2]"))
        for _ = 1, 3 do
            tecs.io.watcher.scan()
            step()
        end
        assert(page.rebuilt == "[1, 2]")
    end,
}
