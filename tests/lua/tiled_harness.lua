--- The harness, with small maps written for each test.
local harness = require("files_harness")
require("gfx_harness")

harness.MAPS = "../tiled/maps/"
tecs.log.get("tecs.tiled"):setLevel("critical")

--- Tiles of 8 by 8: red, green, blue and yellow.
---@param details? string Its <tile> elements.
function harness.tileset(details)
    return [[<tileset firstgid="1" name="small" tilewidth="8" tileheight="8" spacing="2" margin="1">
        <image source="small.png"/>]] .. (details or "") .. "</tileset>"
end

harness.COLORS = { [0] = { 220, 60, 60 }, { 60, 200, 80 }, { 70, 100, 230 }, { 230, 210, 60 } }

---@param rows string[] A digit for each cell: its gid.
function harness.layer(name, rows, attributes)
    local cells = table.concat(rows):gsub(".", "%0,")
    return ([[<layer name="%s" width="%d" height="%d" %s><data encoding="csv">%s</data></layer>]])
        :format(name, #rows[1], #rows, attributes or "", cells)
end

--- Runs `body(write, world, app, folder)`. `write(contents, attributes)` saves a map of 40 by 20
--- cells, and gives its path.
function harness.mapTest(name, body, config)
    local function run(folder, app)
        tecs.gfx.layers.reset()
        assert(tecs.io.files.copy(harness.MAPS .. "small.png", folder .. "small.png"))
        local function write(contents, attributes)
            return harness.write(folder .. "map.tmx",
                ([[<map width="40" height="20" tilewidth="8" tileheight="8" %s>%s</map>]])
                    :format(attributes or "", contents))
        end
        body(write, app and app.world or tecs.ecs.newWorld({ fixedMaxSteps = 1000 }), app, folder)
    end
    harness.folderTest(name, run, config)
end

--- The same, offscreen and over black.
function harness.drawnMapTest(name, body)
    harness.mapTest(name, function(write, world, app, folder)
        app.renderer:setBackground(0, 0, 0)
        body(write, world, app, folder)
    end, function()
        return { offscreen = true, window = { width = 64, height = 64 } }
    end)
end

--- The entities that have all these components, after a barrier.
function harness.having(world, ...)
    world:commit()
    local found = {}
    for _, count, entities in world:newQuery({ include = { ... } }):iter() do
        for row = 1, count do
            found[#found + 1] = tonumber(entities[row])
        end
    end
    table.sort(found)
    return found
end

return harness
