return {
    check = function(page, step)
        local world, animation = page.world, tecs.gfx.animation
        local fox = world:spawn(tecs.Transform2D(), animation.AnimationEvents,
            animation.of(page.fox, "pounce", { loop = false }))
        step(120)
        assert(world:get(fox, animation.Animation).tag == page.fox:tagId("idle"))
    end,
}
