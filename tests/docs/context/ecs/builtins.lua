return {
    setUp = function(page)
        require("game").declare(page)
    end,
}
