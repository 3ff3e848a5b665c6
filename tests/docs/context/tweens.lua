return {
    setUp = function(page, world)
        page.ship = world:spawn(tecs.Transform2D(), tecs.gfx.Tint())
        page.heart = world:spawn(tecs.Transform2D())
    end,
    check = function(page, step)
        assert(page.world:get(page.heart, tecs.Transform2D).scaleX > 1)
        step(40)
        assert(page.world:get(page.ship, tecs.Transform2D).x == 300)
    end,
}
