return {
    setUp = function(page, world)
        tecs.ui.install(world)
        page.ui, page.ChildOf = tecs.ui, tecs.ecs.ChildOf
        page.root = world:spawn(tecs.ui.Root(), tecs.ui.Style())
        page.list = world:spawn(page.ChildOf(page.root), tecs.ui.Style(), tecs.ui.Scroll())
    end,
}
