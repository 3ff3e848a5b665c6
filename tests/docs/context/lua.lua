return {
    setUp = function(page, world)
        require("game").declare(page)
        page.query, page.dt = world:newQuery({ include = { tecs.Transform2D, page.Velocity } }), 1
        page.mover = world:spawn(tecs.Transform2D(), page.Velocity(3, 0))
        world:commit()
    end,
    check = function(page)
        assert(page.world:get(page.mover, tecs.Transform2D).x == 3)
    end,
}
