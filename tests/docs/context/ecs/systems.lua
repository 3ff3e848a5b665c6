return {
    check = function(page, step)
        step(40)
    end,
}
