return {
    setUp = function(page, world, app)
        page.input, page.name, page.menu = app.input, "", app.input:topLayer()
        page.jump = function() end
        page.open = function(path) page.opened = path end
        for _, action in ipairs({ "right", "up", "down" }) do
            app.input:bind(action, { "key:" .. action })
        end
    end,
    check = function(page, step)
        tecs.platform.events.push("dropFile", { text = "map.txt" })
        step()
        assert(page.opened == "map.txt")
    end,
}
