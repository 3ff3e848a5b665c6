return {
    setUp = function(page, world, app)
        page.jump = function() end
        tecs.platform.events.push("gamepadButtonDown", { button = "south" })
        app:step()
    end,
    check = function(page)
        assert(page.app.input:gamepadById(2):axis("leftX") == -1)
    end,
}
