return {
    setUp = function(page, world)
        page.entity = world:spawn(tecs.gfx.Size2D())
    end,
}
