--- The `tecs` table. Its modules load when first used, so a simulation starts no graphics.

--- Names that sit at the root, and the module that each comes from.
local exports = {
    batch = "tecs.io.waits",
    newApplication = "tecs.app",
    scoped = "tecs.io.waits",
    Transform2D = "tecs.ecs",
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
---@field batch fun(functions: (fun(): any, any)[]): any[], any[]
---@field scoped fun(name: string, body: fun(scope: tecs.Scope): ...): ...
---@field newApplication fun(config?: tecs.ApplicationConfig): tecs.Application
---@field Transform2D tecs.ComponentType
---@field [string] any
local root = require("tecs.internal.namespace")("tecs", exports)

root.VERSION = require("tecs.internal.native").VERSION

return root
