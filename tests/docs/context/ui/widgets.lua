return {
    setUp = function(page, world)
        tecs.ui.install(world)
        page.ui, page.panel = tecs.ui, world:spawn(tecs.ui.Root(), tecs.ui.Style())
    end,
    check = function(page, step)
        tecs.ui.focus(page.world, page.volume)
        tecs.platform.events.push("keyDown", { scancode = "Right" })
        step(2)
        assert(page.world:get(page.volume, tecs.ui.Slider).value == 5)
    end,
}
