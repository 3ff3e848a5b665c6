return {
    setUp = function(page, world)
        require("game").declare(page)
        world:spawn(tecs.ecs.EntityKey("player"), page.Health(5))
        local register = tecs.io.mcp.register
        rawset(tecs.io.mcp, "register", function(tool)
            page.tool = tool
            register(tool)
        end)
    end,
    check = function(page)
        assert(page.tool.handler({ amount = 10 }, page.world).points == 15)
    end,
}
