return {
    setUp = function(page)
        page.behaviours, page.behaviourNames = { talk = print }, { [print] = "talk" }
    end,
    check = function(page)
        local world = page.world
        local thinker = world:spawn(page.Brain(print))
        world:loadSnapshot(world:saveSnapshot())
        assert(world:get(thinker, page.Brain).think == print)
        world:loadSnapshot(page.last.result)
        assert(world:get(2, tecs.ecs.Name) == "turret")
    end,
}
