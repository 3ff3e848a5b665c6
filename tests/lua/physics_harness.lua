--- The harness, with worlds that have physics.
local harness = require("harness")

local physics = tecs.physics

harness.DT = 1 / 60

---@class Scene
local Scene = {}
Scene.__index = Scene

function Scene:add(x, y, options, ...)
    local entity = self.world:spawn(tecs.Transform2D(x, y), ...)
    physics.attach(self.world, entity, options)
    return entity
end

--- A wide static box whose top is at `y`.
function Scene:ground(y, options)
    options = options or {}
    options.kind, options.halfWidth, options.halfHeight = "static", 2000, 20
    return self:add(0, y + 20, options)
end

function Scene:join(a, b, options)
    local joint = self.world:spawn()
    physics.attachJoint(self.world, joint, a, b, options)
    return joint
end

--- Calls `before` ahead of each step.
function Scene:step(count, before)
    for index = 1, count or 1 do
        if before then
            before(index)
        end
        self.world:update(harness.DT)
    end
end

function Scene:at(entity)
    return self.world:get(entity, tecs.Transform2D)
end

--- A list that gains a copy of each event of the type.
function Scene:record(type)
    local events = {}
    self.world:observe(0, type, function(event)
        local copy = {}
        for key, value in pairs(event) do
            copy[key] = value
        end
        events[#events + 1] = copy
    end)
    return events
end

function harness.scene(options)
    local world = tecs.ecs.newWorld({ checked = true })
    physics.install(world, options)
    return setmetatable({ world = world }, Scene)
end

--- Runs `body(scene, world)`, with gravity unless the options say otherwise.
function harness.sceneTest(name, body, options)
    harness.test(name, function()
        local scene = harness.scene(options)
        body(scene, scene.world)
    end)
end

function harness.spaceTest(name, body)
    harness.sceneTest(name, body, { gravity = { 0, 0 } })
end

return harness
