return {
    setUp = function(page)
        page.bytes = "a saved game"
    end,
    check = function(page)
        assert(page.saved == page.bytes)
    end,
}
