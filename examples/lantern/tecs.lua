return {
    name = "Lantern",
    identifier = "org.tecs.lantern",
    entry = "src/main.lua",
    assets = "assets",
    window = { title = "Lantern", width = 1280, height = 720 },
}
