return {
    setUp = function(page, world)
        tecs.ui.install(world)
        local root = world:spawn(tecs.ui.Root(), tecs.ui.Style())
        page.ui, page.card = tecs.ui, tecs.ui.button(world, { parent = root, label = "Ace" })
        page.choose = function(card) page.chosen = card end
    end,
    check = function(page, step)
        tecs.ui.focus(page.world, page.card)
        tecs.platform.events.push("keyDown", { scancode = "Return" })
        tecs.platform.events.push("keyUp", { scancode = "Return" })
        step(2)
        assert(page.chosen == page.card)
    end,
}
