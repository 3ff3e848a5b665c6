return {
    setUp = function(page)
        page.score = 7
    end,
    check = function(page)
        local save = page.world:saveSnapshot()
        page.score = 0
        page.world:loadSnapshot(save)
        assert(page.score == 7)
    end,
}
