--- The objects that stand for maps. Their fields are read from C when first used after a load.
local native = require("tecs.internal.tiled")

---@alias tecs.TiledColor {r: number, g: number, b: number, a: number}
--- A colour is a table, a file a path from the asset root, an object its id, a class a table of its
--- members and a list a list.
---@alias tecs.TiledProperties table<string, any>

---@class tecs.Tile
---@field tileset? integer From 1, which is the default.
---@field id integer From 0.
---@field flipH? boolean
---@field flipV? boolean
---@field flipD? boolean Swaps x and y. On a hexagonal map, turns by 60 degrees.
---@field turn120? boolean Only on a hexagonal map.

---@class tecs.TiledTextStyle
---@field fontFamily string
---@field pixelSize integer
---@field color tecs.TiledColor
---@field wrap boolean
---@field bold boolean
---@field italic boolean
---@field underline boolean
---@field strikeout boolean
---@field kerning boolean
---@field halign "left"|"center"|"right"|"justify"
---@field valign "top"|"center"|"bottom"

---@alias tecs.TiledShape
---| "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"text"|"tile"|"unknown"

---@class tecs.TiledObjectData As Tiled shows it, with what it takes from its template and tile.
---@field id integer
---@field name string
---@field class string
---@field x number
---@field y number
---@field width number
---@field height number
---@field rotation number Degrees clockwise about x, y.
---@field opacity number
---@field visible boolean
---@field shape tecs.TiledShape
---@field points? {x: number, y: number}[] From x, y.
---@field text? string
---@field textStyle? tecs.TiledTextStyle
---@field tile? tecs.Tile
---@field properties tecs.TiledProperties

---@class tecs.TiledTile
---@field id integer
---@field class string
---@field image string The name of its image, in which the next four are its rectangle.
---@field x integer
---@field y integer
---@field width integer
---@field height integer
---@field animation {id: integer, duration: number}[] In seconds.
---@field shapes tecs.TiledObjectData[] From the collision editor.
---@field properties tecs.TiledProperties

---@class tecs.TiledTileset
---@field name string
---@field class string
---@field path? string Nil if it is embedded.
---@field image? string Nil for a collection of images.
---@field firstGid integer
---@field tileWidth integer
---@field tileHeight integer
---@field spacing integer
---@field margin integer
---@field columns integer
---@field tileCount integer
---@field offsetX integer
---@field offsetY integer
---@field tiles table<integer, tecs.TiledTile> By id.
---@field properties tecs.TiledProperties

---@class tecs.TiledLayer With what it takes from its groups folded in.
---@field kind "tiles"|"objects"|"image"
---@field id integer
---@field name string
---@field class string
---@field group string The names of its groups, joined by "/".
---@field visible boolean
---@field opacity number
---@field tint tecs.TiledColor
---@field blend "normal"|"add"|"multiply"
---@field offsetX number
---@field offsetY number
---@field parallaxX number
---@field parallaxY number
---@field objects? tecs.TiledObjectData[]
---@field image? string
---@field repeatX? boolean
---@field repeatY? boolean
---@field properties tecs.TiledProperties

---@class tecs.TiledMap Its fields are a copy: writing them changes nothing that is drawn.
---@field path string
---@field class string
---@field orientation tecs.GridOrientation
---@field renderOrder tecs.RenderOrder
---@field staggerAxis "x"|"y"
---@field staggerIndex "odd"|"even"
---@field hexSideLength integer
---@field width integer In cells.
---@field height integer
---@field tileWidth integer
---@field tileHeight integer
---@field infinite boolean
---@field parallaxOriginX number
---@field parallaxOriginY number
---@field backgroundColor tecs.TiledColor
---@field tilesets tecs.TiledTileset[]
---@field layers tecs.TiledLayer[] Bottom first.
---@field properties tecs.TiledProperties
---@field warnings string[] What was not understood and was left out.
---@field revision integer 1, and one more for each reload.
---@field package _id integer
---@field package _fields table?

local maps = {}

---@type table<integer, tecs.TiledMap>
local byId = setmetatable({}, { __mode = "v" })

local Map = {}

---@param key any
function Map:__index(key)
    local revision, fields = native.revision(self), rawget(self, "_fields")
    if not fields or fields.revision ~= revision then
        fields = native.describe(self)
        fields.revision = revision
        rawset(self, "_fields", fields)
    end
    return fields[key]
end

function Map:__tostring()
    return ("map '%s'"):format(self.path)
end

---@param object table
---@param id integer
---@return tecs.TiledMap
local function adopt(object, id)
    object._id, byId[id] = id, object
    return (setmetatable(object, Map))
end

---@param path string
---@return tecs.TiledMap
function maps.load(path)
    return (adopt(native.load(path)))
end

--- The one object for a map, or nil if no map has that id.
---@param id integer
---@return tecs.TiledMap?
function maps.find(id)
    local known = byId[id]
    local object = not known and id ~= 0 and native.hold(id)
    return object and adopt(object, id) or known
end

--- Nil for anything but a map.
---@param value any
---@return integer?
function maps.idOf(value)
    return getmetatable(value) == Map and rawget(value, "_id") or nil
end

return maps
