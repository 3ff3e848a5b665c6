-- Makes the game's art, sounds and level: tecs run scripts/lantern-assets.lua -- examples/lantern
local assets = assert(arg[1], "give the game's folder") .. "/assets/"

require("lantern.sprites")(assets .. "images/")
require("lantern.scenery")(assets .. "images/")
require("lantern.tiles")(assets)
require("lantern.level")(assets)
require("lantern.sounds")(assets .. "sounds/")
