--- Makes the files that the manual's code names.
local files = tecs.io.files

local IMAGE, SOUND = "examples/tiled/tiles.png", "examples/lantern/assets/sounds/jump.ogg"

local COPIES = {
    ["bricks.png"] = IMAGE,
    ["flag.png"] = IMAGE,
    ["hero.png"] = IMAGE,
    ["ship.png"] = IMAGE,
    ["wall.png"] = IMAGE,
    ["wall_n.png"] = IMAGE,
    ["jump.ogg"] = SOUND,
    ["theme.ogg"] = SOUND,
    ["chess.glb"] = "examples/gltf3d/chess.glb",
    ["octopus.glb"] = "examples/animated3d/octopus.glb",
}

local FOLDERS = { "examples/animation", "examples/tiled" }

local CONTENTS = {
    ["items.txt"] = "sword",
    ["level.json"] = "{}",
    ["level2.txt"] = "the second level of the game",
    ["map.txt"] = "map",
    ["tiles.bin"] = "\1\2\3",
    ["paths.lua"] = "return { find = function(from, to) return { from, to } end }",
    ["fonts/pixel.ttf"] = require("block_font")(),
    ["fonts/title.otf"] = require("block_font")(),
}

return function(root, folder)
    assert(files.createDirectory(folder .. "/fonts"))
    for _, example in ipairs(FOLDERS) do
        for _, name in ipairs(assert(files.list(root .. "/" .. example))) do
            assert(files.copy(("%s/%s/%s"):format(root, example, name), folder .. "/" .. name))
        end
    end
    for name, source in pairs(COPIES) do
        assert(files.copy(root .. "/" .. source, folder .. "/" .. name))
    end
    for name, bytes in pairs(CONTENTS) do
        assert(files.write(folder .. "/" .. name, bytes))
    end
end
