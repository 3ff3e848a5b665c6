return {
    options = { meshes = { skinning = {}, morphing = {}, vertexColors = true } },
    setUp = function(page, world, app)
        page.model = app.meshes:registerModel(tecs.assets.loadGLTF("octopus.glb"))
    end,
}
