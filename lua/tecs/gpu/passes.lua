--- The frame's passes and the targets that they draw into. The graph belongs to the process.
local native = require("tecs.internal.passes")

---@class tecs.TargetSpec
---@field name string
---@field format? "rgba8"|"rgba16f"|"r8"|"r16f"
---@field scale? number Of the frame's size, above 0 and at most 1.
---@field clear? number[] What each pass that writes it starts from. Without it, contents stay.

---@class tecs.PassSpec
---@field name string
---@field inputs? string[] Targets, which the shader reads as `input0`, `input1` and so on.
---@field outputs? string[] None means the window.
---@field depth? "none"|"test"|"testWrite" The pass lies at the far plane.
---@field depthClear? number
---@field load? boolean Keeps the outputs' contents, and blends the premultiplied result over them.
---@field clear? number[] In place of the outputs' own.
---@field shader? string As for `setShader`. Without one the pass only clears.
---@field parameters? number[]

---@class tecs.gpu.passes
local passes = {}

---@type fun(spec: tecs.TargetSpec)
passes.declareTarget = native.declareTarget

--- Adds a pass at the end of the frame.
---@type fun(spec: tecs.PassSpec)
passes.declarePass = native.declarePass

---@type fun(name: string, spec: tecs.PassSpec)
passes.insertPassBefore = native.insertPassBefore

--- Compiles GLSL that defines `vec4 postprocess(vec2 uv)`. `source` is the text, or the path of an
--- asset ending in ".glsl" or ".frag", which the watcher reloads. Nil takes the shader away.
--- A mistake raises with its file and line, and leaves the pass as it was.
---@type fun(name: string, source?: string)
passes.setShader = native.setShader

--- Up to 16 numbers, which the shader reads as `parameters[0]` and on. The rest become 0.
---@type fun(name: string, list: number[])
passes.setParameters = native.setParameters

--- A new list of the passes' names, in running order.
---@type fun(): string[]
passes.passes = native.passes

--- A new list of the targets' names.
---@type fun(): string[]
passes.targets = native.targets

--- Leaves only the engine's own passes and targets, as they were at first.
---@type fun()
passes.reset = native.reset

return passes
