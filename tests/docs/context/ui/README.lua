return {
    setUp = function(page)
        page.resume = function() end
    end,
}
