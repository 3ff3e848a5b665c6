return {
    setUp = function(page)
        page.text = '{"volume": 1}'
    end,
    check = function(page)
        assert(page.json.decode(page.saved).volume == 0.5)
    end,
}
