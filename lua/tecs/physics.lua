--- Rigid bodies in 2D, in pixels (y down), radians, seconds and kilograms. It needs no window.
--- Changes apply at the next fixed step, and reads report the last one.
local actions = require("tecs.internal.physics_actions")
local native = require("tecs.internal.physics")
local queries = require("tecs.internal.physics_queries")
local view = require("tecs.internal.physics_view")

---@class tecs.PhysicsOptions
---@field gravity? number[] Pixels a second squared; `{0, 980}`.
---@field subStepCount? integer Solver steps in a fixed step, 1 to 64; 1.
---@field iterations? integer Passes over the contacts and joints, 1 to 1000; 10.

---@class tecs.SurfaceOptions
---@field friction? number A pair uses the geometric mean; 0.6.
---@field restitution? number A pair uses the greater; 0.
---@field categoryBits? integer 1.
---@field maskBits? integer Two shapes interact only if each mask has the other's category; all.
---@field isSensor? boolean Reports overlaps and exerts no force.
---@field oneWay? boolean Blocks only what comes from above.

---@class tecs.ShapeOptions: tecs.SurfaceOptions The first of these four picks the shape, or a box.
---@field polygon? number[] `{x1, y1, ...}`: 3 to 8 points, whose convex hull is used.
---@field segment? number[] `{x1, y1, x2, y2}`.
---@field capsuleLength? number Between the centres of a vertical capsule's caps. Needs `radius`.
---@field radius? number Of a circle or capsule. It thickens a segment.
---@field shape? integer As in `Collider`, for a copy of one. With it, `radius` picks no shape.
---@field length? number As in `Collider`.
---@field halfWidth? number 8.
---@field halfHeight? number 8.
---@field offsetX? number
---@field offsetY? number
---@field density? number Kilograms a square metre; 1.

---@class tecs.BodyOptions: tecs.ShapeOptions
---@field kind? "static"|"kinematic"|"dynamic"|integer Dynamic by default.
---@field fixedRotation? boolean
---@field isBullet? boolean Never passes through a thin wall.
---@field sleepEnabled? boolean True.
---@field gravityScale? number 1.
---@field linearDamping? number
---@field angularDamping? number

---@class tecs.ChainOptions: tecs.SurfaceOptions
---@field closed? boolean Joins the last point to the first.
---@field radius? number

---@class tecs.JointOptions
---@field kind? "fixed"|"revolute"|"prismatic"|"distance"|integer Fixed by default.
---@field anchorAX? number In the frame of body A.
---@field anchorAY? number
---@field anchorBX? number In the frame of body B.
---@field anchorBY? number
---@field axisX? number A prismatic joint's direction, in the frame of body A; 1.
---@field axisY? number
---@field referenceAngle? number B's rotation less A's at the joint's zero; as they are now.
---@field length? number Of a distance joint; as it is now.
---@field stiffness? number Makes a distance joint a spring.
---@field damping? number
---@field limitMin? number Either limit enables them.
---@field limitMax? number
---@field motorTargetVelocity? number Either motor option enables it.
---@field motorMaxForce? number Unlimited. For a revolute joint, newton metres.
---@field limitsEnabled? boolean Overrides what the limits imply.
---@field motorEnabled? boolean Overrides what the motor options imply.
---@field contactsEnabled? boolean Whether the two bodies still collide.

---@class tecs.PhysicsFilter
---@field categoryBits? integer All bits.
---@field maskBits? integer All bits.
---@field sensors? boolean Whether sensors count.

---@class tecs.RayHit
---@field entity tecs.Entity
---@field x number
---@field y number
---@field normalX number
---@field normalY number
---@field fraction number Of the way along the ray.

---@class tecs.SlideOptions
---@field snap? number How far down it follows a floor that falls away, in pixels; 4.
---@field maxSlope? number The steepest floor, in radians; 0.8.
---@field dropThrough? boolean Ignores one-way shapes.

---@class tecs.Slide
---@field vx number What is left of the velocity, to pass in next time.
---@field vy number
---@field onFloor boolean
---@field onWall boolean
---@field onCeiling boolean
---@field normalX number Of the floor, or else of what was hit last.
---@field normalY number
---@field floor? tecs.Entity
---@field wall? tecs.Entity

---@class tecs.PhysicsInfo
---@field installed boolean
---@field options tecs.PhysicsOptions
---@field bodies integer
---@field awakeBodies integer
---@field colliders integer
---@field joints integer
---@field contacts integer

---@class tecs.ContactEnd
---@field entityA tecs.Entity
---@field entityB tecs.Entity

---@class tecs.ContactBegin: tecs.ContactEnd
---@field x number
---@field y number
---@field normalX number From A towards B.
---@field normalY number
---@field impulse number Along the normal, in the first step of the contact.

---@class tecs.SensorEvent
---@field sensor tecs.Entity
---@field visitor tecs.Entity

---@class tecs.physics
local physics = {
    --- Density is per square metre, and torque is in newton metres.
    pixelsPerMeter = 32,

    --- Kinds 0 to 2 are static, kinematic and dynamic.
    ---@type tecs.ComponentType
    Body = native.Body,
    --- Shapes 0 to 4 are box, circle, capsule, segment and polygon.
    ---@type tecs.ComponentType
    Collider = native.Collider,
    --- `ColliderPoints`: the points of a polygon or segment.
    ---@type tecs.ComponentType
    ColliderPoints = native.ColliderPoints,
    --- A relationship from an extra shape to its body.
    ---@type tecs.ComponentType
    ColliderOf = native.ColliderOf,
    --- `Motion`: the velocity that a body starts with.
    ---@type tecs.ComponentType
    Motion = native.Motion,
    --- The options of `attachJoint`, with `limitsEnabled` and `motorEnabled`.
    ---@type tecs.ComponentType
    Joint = native.Joint,
    --- A relationship from a joint to its first body.
    ---@type tecs.ComponentType
    JointBodyA = native.JointBodyA,
    --- A relationship from a joint to its second body.
    ---@type tecs.ComponentType
    JointBodyB = native.JointBodyB,
    --- The pose before the latest fixed step, which every body has.
    ---@type tecs.ComponentType
    PreviousTransform2D = native.PreviousTransform2D,
    --- Engine-owned and never saved. `live` says whether the simulation holds the body.
    ---@type tecs.ComponentType
    RigidBody = native.RigidBody,
    --- The same for a collider.
    ---@type tecs.ComponentType
    ColliderShape = native.ColliderShape,
    --- The same for a joint.
    ---@type tecs.ComponentType
    JointLink = native.JointLink,

    --- Goes to address 0, with a `tecs.ContactBegin`.
    ---@type tecs.EventType
    ContactBegin = native.ContactBegin,
    --- Goes to address 0, with a `tecs.ContactEnd`. Either entity may be dead.
    ---@type tecs.EventType
    ContactEnd = native.ContactEnd,
    --- Goes to address 0, with a `tecs.SensorEvent`.
    ---@type tecs.EventType
    SensorBegin = native.SensorBegin,
    --- Goes to address 0, with a `tecs.SensorEvent`. Either entity may be dead.
    ---@type tecs.EventType
    SensorEnd = native.SensorEnd,
}

--- Adds physics to a world. A repeat with no options, or equal ones, does nothing.
---@type fun(world: tecs.World, options?: tecs.PhysicsOptions)
physics.install = native.install

--- Sets `Body` and `Collider`.
---@type fun(world: tecs.World, entity: tecs.Entity, options?: tecs.BodyOptions)
physics.attach = native.attach

--- Removes `Body`.
---@type fun(world: tecs.World, entity: tecs.Entity)
physics.detach = native.detach

--- Makes `entity` an extra shape of `body`, with which it despawns.
---@type fun(world: tecs.World, entity: tecs.Entity, body: tecs.Entity, options?: tecs.ShapeOptions)
physics.attachCollider = native.attachCollider

--- Spawns a segment of `body` for each side of `{x1, y1, ...}`. Nothing snags where they meet.
---@type fun(world: tecs.World, body: tecs.Entity, points: number[], options?: tecs.ChainOptions):
---tecs.Entity[]
physics.attachChain = native.attachChain

--- Makes `entity` a joint, which despawns with either body.
---@type fun(world: tecs.World, entity: tecs.Entity, a: tecs.Entity, b: tecs.Entity,
---options?: tecs.JointOptions)
physics.attachJoint = native.attachJoint

--- An impulse of 1 adds 1 pixel a second to 1 kilogram.
---@type fun(world: tecs.World, entity: tecs.Entity, x: number, y: number)
physics.applyImpulse = actions.applyImpulse

--- At a point in the world.
---@type fun(world: tecs.World, entity: tecs.Entity, x: number, y: number, px: number, py: number)
physics.applyImpulseAt = actions.applyImpulseAt

--- For one step.
---@type fun(world: tecs.World, entity: tecs.Entity, x: number, y: number)
physics.applyForce = actions.applyForce

--- For one step, at a point in the world.
---@type fun(world: tecs.World, entity: tecs.Entity, x: number, y: number, px: number, py: number)
physics.applyForceAt = actions.applyForceAt

--- Newton metres, clockwise, for one step.
---@type fun(world: tecs.World, entity: tecs.Entity, torque: number)
physics.applyTorque = actions.applyTorque

--- Pixels a second. It wakes the body.
---@type fun(world: tecs.World, entity: tecs.Entity, vx: number, vy: number)
physics.setVelocity = actions.setVelocity

--- Radians a second, clockwise. It wakes the body.
---@type fun(world: tecs.World, entity: tecs.Entity, omega: number)
physics.setAngularVelocity = actions.setAngularVelocity

--- A body sleeps only if all that it touches or is joined to can.
---@type fun(world: tecs.World, entity: tecs.Entity, awake: boolean)
physics.setAwake = actions.setAwake

--- Keeps the velocity, and moves `Transform2D` at once.
---@type fun(world: tecs.World, entity: tecs.Entity, x: number, y: number, angle?: number)
physics.teleport = actions.teleport

--- Of the centre of mass; 0, 0 without a live body.
---@type fun(world: tecs.World, entity: tecs.Entity): vx: number, vy: number
physics.velocity = actions.velocity

--- 0 without a live body.
---@type fun(world: tecs.World, entity: tecs.Entity): number
physics.angularVelocity = actions.angularVelocity

--- Kilograms; 0 unless the body is live and dynamic.
---@type fun(world: tecs.World, entity: tecs.Entity): number
physics.mass = actions.mass

--- False for a static body too.
---@type fun(world: tecs.World, entity: tecs.Entity): boolean
physics.isAwake = actions.isAwake

--- Whether the last step simulated the entity.
---@type fun(world: tecs.World, entity: tecs.Entity): boolean
physics.hasBody = actions.hasBody

--- The nearest hit. A shape that holds the start is passed over.
---@type fun(world: tecs.World, x1: number, y1: number, x2: number, y2: number,
---filter?: tecs.PhysicsFilter): tecs.RayHit?
physics.raycast = queries.raycast

--- The colliders at a point, by ascending id.
---@type fun(world: tecs.World, x: number, y: number, filter?: tecs.PhysicsFilter): tecs.Entity[]
physics.overlapPoint = queries.overlapPoint

--- The colliders that meet a circle, by ascending id.
---@type fun(world: tecs.World, x: number, y: number, radius: number, filter?: tecs.PhysicsFilter):
---tecs.Entity[]
physics.overlapCircle = queries.overlapCircle

--- The colliders that meet the box between two corners, by ascending id.
---@type fun(world: tecs.World, x1: number, y1: number, x2: number, y2: number,
---filter?: tecs.PhysicsFilter): tecs.Entity[]
physics.overlapBox = queries.overlapBox

--- Moves a kinematic body during the next fixed step. Call it from `FixedPreUpdate`.
---@type fun(world: tecs.World, entity: tecs.Entity, vx: number, vy: number,
---options?: tecs.SlideOptions): tecs.Slide
physics.moveAndSlide = queries.moveAndSlide

--- What the last step simulated.
---@type fun(world: tecs.World): tecs.PhysicsInfo
physics.info = queries.info

--- Draws the outlines of colliders and joints over the game. It changes nothing in the world.
---@type fun(app: tecs.Application, shown: boolean)
physics.setDebugView = view.setDebugView

return physics
