--- Poses and cameras in 3D. Space is right-handed with +Y up, and a quaternion is x, y, z, w.
local ffi = require("ffi")
local check = require("tecs.internal.check")
local components = require("tecs.internal.meshes")
local fields = require("tecs.internal.fields")
local kinds = require("tecs.ecs.kinds")
local native = require("tecs.internal.space")

---@class tecs.Pose3D
---@field x number
---@field y number
---@field z number
---@field rotationX number
---@field rotationY number
---@field rotationZ number
---@field rotationW number

---@class tecs.Transform3D: tecs.Pose3D
---@field scaleX number
---@field scaleY number
---@field scaleZ number

---@class tecs.Camera3D: tecs.Pose3D It looks down its own -Z.
---@field verticalFov number
---@field near number
---@field far number
local Camera3D = {}

---@class tecs.FlyOptions
---@field moveSpeed? number World units a second; 5.
---@field sprintMultiplier? number 4.
---@field lookSensitivity? number Radians for each unit that the mouse moves; 0.0025.
---@field maxPitch? number 89 degrees, in radians.

--- A click captures the mouse and Tab frees it. WASD flies, Q and E sink and rise, Shift sprints.
---@class tecs.FlyCamera3D: tecs.FlyOptions
---@field input tecs.Input
---@field camera tecs.Camera3D
---@field hasMouse boolean
local FlyCamera3D = {}
FlyCamera3D.__index = FlyCamera3D

---@class tecs.gfx.space
local space = {
    --- `Transform3D(x, y, z, rotationX, rotationY, rotationZ, rotationW, scaleX, scaleY, scaleZ)`.
    ---@type tecs.ComponentType
    Transform3D = components.Transform3D,
    --- The same fields, within the `ChildOf` parent. `Transform3D` is then worked out from it.
    ---@type tecs.ComponentType
    RelativeTransform3D = components.RelativeTransform3D,
    FlyCamera3D = FlyCamera3D,
    --- The quaternion that turns by `roll` about Z, then `pitch` about X, then `yaw` about Y.
    ---@type fun(yaw: number, pitch?: number, roll?: number): number, number, number, number
    fromAngles = native.fromAngles,
    --- The quaternion that points -Z along a direction.
    ---@type fun(x: number, y: number, z: number): number, number, number, number
    facing = native.facing,
}

-- Every camera has the type of a view's, so that a view takes one and lends its own.
local structure = kinds.byType[require("tecs.internal.lighting").View].structure
    .byName.camera3D.structure --[[@as tecs.Structure]]

--- In a checked world, a view lends a stand-in for its camera.
---@param camera any
---@return ffi.cdata*
local function memoryOf(camera)
    camera = fields.unwrap(camera)
    if not ffi.istype(structure.ctype, camera) then
        check.wrongSelf(camera, "a Camera3D")
    end
    return camera
end

---@param camera any
---@return number
local function addressOf(camera)
    return fields.addressOf(memoryOf(camera))
end

--- `newCamera3D{x, y, z, rotationX/Y/Z/W, verticalFov = math.pi / 3, near = 0.1, far = 1000}`.
---@param options? table
---@return tecs.Camera3D
function space.newCamera3D(options)
    local camera = ffi.new(structure.ctype)
    native.fillCamera(addressOf(camera), options)
    return camera --[[@as tecs.Camera3D]]
end

--- For the engine: a camera that C owns.
---@param pointer lightuserdata
---@return tecs.Camera3D
function space.borrowCamera(pointer)
    return ffi.cast(structure.pointer, pointer)[0]
end

--- For the engine.
---@param to tecs.Camera3D
---@param from tecs.Camera3D
function space.copyCamera(to, from)
    if addressOf(to) ~= addressOf(from) then
        ffi.copy(memoryOf(to), memoryOf(from), structure.layout.size)
    end
end

--- World to clip space: 16 numbers, column by column. Near to far is depth 0 to 1.
---@param width number
---@param height number
---@return number[]
function Camera3D:matrix(width, height)
    return (native.matrix(addressOf(self), false, width, height, self))
end

---@param width number
---@param height number
---@return number[]
function Camera3D:inverseMatrix(width, height)
    return (native.matrix(addressOf(self), true, width, height, self))
end

--- Turns it towards a point, upright.
---@param x number
---@param y number
---@param z number
---@return tecs.Camera3D self
function Camera3D:lookAt(x, y, z)
    native.lookAt(addressOf(self), x, y, z)
    return self
end

for name, method in pairs(Camera3D) do
    structure.getters[name] = function()
        return method
    end
end

---@param input tecs.Input
---@param camera tecs.Camera3D
---@param options? tecs.FlyOptions
---@return tecs.FlyCamera3D
function FlyCamera3D.new(input, camera, options)
    addressOf(camera)
    local fly = native.flyOptions(input, options)
    fly.input, fly.camera = input, camera
    return setmetatable(fly, FlyCamera3D)
end

---@param dt number
function FlyCamera3D:update(dt)
    self.hasMouse = native.fly(self, self.input, addressOf(self.camera), dt)
end

return space
