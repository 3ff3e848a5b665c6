return {
    options = { meshes = {} },
    setUp = function(page, world, app)
        page.cube, page.bounds = app.meshes:shape("cube")
        page.ship = world:spawn(tecs.Transform3D())
    end,
}
