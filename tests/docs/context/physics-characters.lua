return {
    setUp = function(page, world)
        local physics = tecs.physics
        physics.install(world)
        page.physics, page.hero = physics, world:spawn(tecs.Transform2D())
        local crate = world:spawn(tecs.Transform2D(200, 0))
        physics.attach(world, crate)
        page.slide, page.vx = { wall = crate, floor = crate }, 200
    end,
    check = function(page)
        assert(page.world:get(page.hero, tecs.Transform2D).y > 0)
    end,
}
