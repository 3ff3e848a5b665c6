return {
    check = function(page, step)
        local sensor = page.world:spawn(tecs.Transform2D(320, 60))
        tecs.physics.attach(page.world, sensor, { kind = "static", radius = 50, isSensor = true })
        step(3)
        assert(not page.world:isAlive(sensor))
    end,
}
