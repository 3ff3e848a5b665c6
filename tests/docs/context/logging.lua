return {
    setUp = function(page)
        page.count = 12
    end,
}
