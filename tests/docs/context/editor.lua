return {
    check = function(page)
        assert(page.isLow({ points = 5 }))
    end,
}
