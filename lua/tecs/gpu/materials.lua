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

return materials
