--- Maps made in Tiled. Layers and tilesets count from 1, and cells and tile ids from 0.
local check = require("tecs.internal.check")
local kinds = require("tecs.ecs.kinds")
local maps = require("tecs.tiled.maps")
local native = require("tecs.internal.tiled")
-- Chunks reach Lua through queries and snapshots too, and need their module by then.
require("tecs.gfx.tiles")

---@class tecs.TilemapOptions
--- True makes outlines from the collision shapes of tiles. With `layers`, only those collide, and
--- their objects and their tiles that have no shapes are solid too.
---@field collision? boolean|{layers: string[]?}
---@field parallax? boolean Layers scroll by their factors; true.
---@field smooth? boolean Tiles that are resized or turned are filtered.
---@field text? boolean Text objects with no factory are drawn, in the built-in font.

---@class tecs.TilemapFields: tecs.TilemapOptions
---@field path? string Loaded for this entity alone, unless there is a `map`.
---@field map? tecs.TiledMap

---@class tecs.TiledSpawnOptions: tecs.TilemapOptions
---@field layer? integer The graphics layer; 1.
---@field x? number
---@field y? number
---@field z? number Map layer i is at this plus i.

---@class tecs.Tilemap An instance of a map, with its top left at the position.
---@field path string
---@field map tecs.TiledMap? Nil until a path has been loaded.
---@field collision boolean
---@field collisionLayers string? Their names, with a newline between them.
---@field parallax boolean
---@field smooth boolean
---@field text boolean

---@class tecs.TilemapType: tecs.ComponentType
---@overload fun(fields: tecs.TilemapFields): tecs.Tilemap

---@class tecs.TileSource Which tile a sprite of a map shows.
---@field localId integer
---@field tilesetName string
---@field tileset integer
---@field class string
---@field properties tecs.TiledProperties The tile's.

---@alias tecs.TiledFactory
---| fun(world: tecs.World, object: tecs.TiledObjectData, parent: tecs.Entity): tecs.Entity?

---@class tecs.tiled
local tiled = {
    --- Its tiles, outlines and objects are its children. Removing it leaves what factories made.
    ---@type tecs.TilemapType
    Tilemap = native.Tilemap,
    --- On the sprites of animated tiles, of tiles from a collection and of tile objects.
    ---@type tecs.ComponentType
    TileSource = native.TileSource,
    --- `id` and `layer`, on each entity that stands for an object and on a sensor's outline.
    ---@type tecs.ComponentType
    TiledObject = native.TiledObject,
}

---@param collision table
---@return string?
local function joinLayers(collision)
    for key in pairs(collision) do
        if key ~= "layers" then
            check.fail("Tilemap: collision has no field '%s'; it has layers", tostring(key))
        end
    end
    if collision.layers == nil then
        return nil
    end
    check.table(collision.layers, "Tilemap: collision.layers")
    for key, name in pairs(collision.layers) do
        if type(key) ~= "number" or type(name) ~= "string" or name == "" then
            check.refuse(name, "Tilemap: each of collision.layers", "the name of a layer")
        end
    end
    return table.concat(collision.layers, "\n")
end

--- The fields as C has them.
---@param given table
---@return table
local function flatten(given)
    local fields = {}
    for key, value in pairs(given) do
        fields[key] = value
    end
    if given[1] ~= nil then
        fields[1], fields[type(given[1]) == "string" and "path" or "map"] = nil, given[1]
    end
    if fields.map ~= nil then
        fields.mapId = maps.idOf(fields.map) or check.refuse(fields.map, "Tilemap: map", "a map")
        fields.path, fields.map = fields.map.path, nil
    end
    if type(given.collision) == "table" then
        fields.collision, fields.collisionLayers = true, joinLayers(given.collision)
    end
    return fields
end

--- A value that is not in a world yet has no hold of its own.
local held = setmetatable({}, { __mode = "k" })
local build = tiled.Tilemap.new

---@param given tecs.TilemapFields
---@return tecs.Tilemap
function tiled.Tilemap.new(given)
    check.table(given, "Tilemap.new: the argument")
    local tilemap = build(flatten(given))
    held[tilemap] = maps.find(tilemap.mapId)
    return tilemap
end

kinds.byType[tiled.Tilemap].structure.getters.map = function(tilemap)
    return (maps.find(tilemap.mapId))
end

kinds.byType[tiled.TileSource].structure.getters.properties = function(source)
    local map = maps.find(source.mapId)
    local tileset = map and map.tilesets[source.tileset]
    local tile = tileset and tileset.tiles[source.localId]
    return tile and tile.properties or {}
end

--- Waits while a TMX asset is read with all that it names. Each call makes a map of its own.
---@type fun(path: string): tecs.TiledMap
tiled.load = maps.load

--- Reads the files again, as the watcher does when one changes. Edits that still fit are kept.
---@type fun(map: tecs.TiledMap)
tiled.reload = native.reload

--- Has the world build each `Tilemap`, and save and load their edits. `spawn` does this.
---@type fun(world: tecs.World)
tiled.install = native.install

--- Stages an entity with a `Tilemap` and all its children, and runs the factories.
---@param world tecs.World
---@param map tecs.TiledMap|string A path is loaded for this entity alone.
---@param options? tecs.TiledSpawnOptions
---@return tecs.Entity
function tiled.spawn(world, map, options)
    if type(map) ~= "string" and not maps.idOf(map) then
        check.refuse(map, "spawn: the map", "a map or a path")
    elseif options ~= nil then
        check.table(options, "spawn: the options")
    end
    local fields, transform = { map }, {}
    for key, value in pairs(options or {}) do
        local isPlace = key == "layer" or key == "x" or key == "y" or key == "z"
        local target = isPlace and transform or fields
        target[key] = value
    end
    -- The last argument only keeps the map alive.
    return (native.spawn(world, flatten(fields), transform, map))
end

--- The map that an entity shows, such as one that a snapshot brought back.
---@param world tecs.World
---@param entity tecs.Entity
---@return tecs.TiledMap map Nil if it has no `Tilemap`, or that has not loaded.
function tiled.mapOf(world, entity)
    local tilemap = world:get(entity, tiled.Tilemap)
    return tilemap and tilemap.map
end

--- The first layer of that name, or with that "group/name". Nil if there is none.
---@param map tecs.TiledMap
---@param name string
---@return tecs.TiledLayer? layer
---@return integer? index
function tiled.getLayer(map, name)
    local index = native.findLayer(map, name)
    if index == 0 then
        return nil
    end
    return map.layers[index], index
end

--- Nil for an empty cell, or one outside the map. A layer is an index or a name.
---@type fun(map: tecs.TiledMap, layer: integer|string, x: integer, y: integer): tecs.Tile?
tiled.getTile = native.getTile

--- Nil clears the cell. Every instance shows it, and collides from the next fixed step.
---@type fun(map: tecs.TiledMap, layer: integer|string, x: integer, y: integer, tile: tecs.Tile?)
tiled.setTile = native.setTile

--- The cell under a point, in the map's own pixels. It may be outside the map.
---@type fun(map: tecs.TiledMap, x: number, y: number): x: integer, y: integer
tiled.worldToTile = native.worldToTile

--- The top left of the box around a cell, in the map's own pixels.
---@type fun(map: tecs.TiledMap, x: integer, y: integer): x: number, y: number
tiled.tileToWorld = native.tileToWorld

--- The box around its cells, widened by its layers' offsets.
---@type fun(map: tecs.TiledMap): left: number, top: number, right: number, bottom: number
tiled.bounds = native.bounds

--- Sets the factory of a class, for the maps spawned from now on. Nil removes it. What it returns
--- becomes a child of the map, at the object's centre and rotation.
---@type fun(class: string, factory: tecs.TiledFactory?)
tiled.registerObject = native.registerObject

return tiled
