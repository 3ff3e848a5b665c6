return {
    setUp = function(page)
        page.files, page.path, page.wantsLevel = tecs.io.files, "level2.txt", true
        page.buildLevel = function(text) page.level = text end
        -- The page drives this world itself, and its system makes sure that an update parks.
        page.world = tecs.ecs.newWorld()
        page.world:addSystem({ phase = tecs.ecs.phases.First, run = function()
            tecs.io.sleep(0.05)
        end })
    end,
    check = function(page)
        assert(page.level:sub(1, 16) == page.header and page.results[2] == "sword")
    end,
}
