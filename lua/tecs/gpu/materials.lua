--- The names and ids of materials. Id 0 is "textured"; the rest are numbered in name order.
local native = require("tecs.internal.materials")

---@class tecs.gpu
---@field materials tecs.gpu.materials

---@class tecs.gpu.materials
local materials = {}

--- An unknown name raises an error that lists the known ones.
---@type fun(name: string): integer
materials.id = native.id

---@type fun(name: string): integer?
materials.find = native.find

---@type fun(id: integer): string?
materials.name = native.name

--- A new list in the order of ids, so that id 0 is at position 1.
---@type fun(): string[]
materials.names = native.names

---@type fun(): integer
materials.count = native.count

--- Makes each `.glsl` or `.frag` file in an asset folder a material, named by its stem. A mistake
--- in one raises an error with its file and line. New names renumber the ids, in entities too, for
--- which the world is committed: do not call it in a query loop.
---@type fun(folder: string)
materials.addRoot = native.addRoot

--- Leaves only the builtin materials. An entity that had another becomes "textured".
---@type fun()
materials.reset = native.reset

return materials
