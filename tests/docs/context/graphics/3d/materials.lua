return {
    options = { meshes = {} },
    setUp = function(page, world, app)
        page.meshes = app.meshes
    end,
}
