--- The `tecs` table. Its modules load when first used, so a simulation starts no graphics.

--- Names that sit at the root, and the module that each comes from.
local exports = {
    batch = "tecs.io.waits",
    newApplication = "tecs.app",
    scoped = "tecs.io.waits",
    RelativeTransform3D = "tecs.gfx.space",
    Transform2D = "tecs.ecs",
    Transform3D = "tecs.gfx.space",
}

---@class tecs
---@field VERSION string
---@field ecs tecs.ecs
---@field assets tecs.assets
---@field data tecs.data
---@field gfx tecs.gfx
---@field gpu tecs.gpu
---@field sequence tecs.sequence
---@field simple tecs.simple
---@field workers tecs.workers
---@field io tecs.io
---@field [string] any
local root = require("tecs.internal.namespace")("tecs", exports)

root.VERSION = require("tecs.internal.native").VERSION

return root
