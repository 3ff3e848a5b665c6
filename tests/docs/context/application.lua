return {
    setUp = function(page)
        page.game = function() end
    end,
}
