return {
    setUp = function(page, world)
        require("game").declare(page)
        world:spawn(page.Health(1))
        world:spawn(page.Enemy)
        world:commit()
    end,
}
