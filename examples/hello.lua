local gfx, Transform2D = tecs.gfx, tecs.Transform2D

return tecs.newApplication({ plugin = function(world)
    local star = world:spawn(Transform2D(640, 360), gfx.Size2D(400, 400),
        gfx.Material("star", 0.45), gfx.Tint(1, 0.8, 0.2), gfx.Blend())
    world:addSystem({ phase = tecs.ecs.phases.Update, run = function(dt)
        local at = world:getMut(star, Transform2D)
        at.rotation = at.rotation + dt
    end })
end })
