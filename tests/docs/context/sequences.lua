return {
    setUp = function(page, world)
        page.Wolf = tecs.ecs.newTagComponent({ name = "Wolf" })
        page.den = world:spawn(tecs.Transform2D(5, 5))
    end,
    check = function(page, step)
        tecs.sequence.signal(page.world, "tripwire")
        step(100)
        assert(page.world:newQuery({ include = { page.Wolf } }):count() == 3)
    end,
}
