-- One saved game, in the player's writable folder. Failures give a reason for the menu to show.
local files = tecs.io.files

local saves = {}

local function path()
    return assert(files.writablePath("lantern.save"))
end

function saves.exists()
    return files.isFile(path())
end

function saves.save(world)
    return pcall(world.saveSnapshot, world, { path = path() })
end

--- A file that is damaged, or from a game that this one cannot read, leaves the world as it was.
function saves.load(world)
    return pcall(world.loadSnapshot, world, { path = path() })
end

return saves
