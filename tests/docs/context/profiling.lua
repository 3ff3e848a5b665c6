return {
    setUp = function(page)
        page.findPaths = function() end
    end,
}
