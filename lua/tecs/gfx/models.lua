--- Registered glTF models, and the instances that pose them.
local check = require("tecs.internal.check")
local gfx = require("tecs.gfx.meshes")
local native = require("tecs.internal.models")
local Transform3D = require("tecs.gfx.space").Transform3D

---@class tecs.ModelPrimitive What to spawn one entity with, in the pose of when it was read.
---@field transform tecs.Transform3D
---@field mesh tecs.MeshResource
---@field bounds tecs.Bounds3D
---@field material tecs.MeshResource
---@field skin tecs.MeshResource? Nil unless it is skinned.
---@field morph tecs.MeshResource? Nil unless it has morph targets.
---@field node string? The name of the node that draws it.
---@field entity number? The one that is bound.

---@class tecs.PlayModelOptions
---@field speed number? 0 or more; 1.
---@field loop boolean? True.
---@field playing boolean? True.
---@field fade number? Seconds over which it takes over from what was showing; 0.

---@class tecs.ModelInstance
---@field model tecs.Model3D
---@field transform tecs.Transform3D? Places it from the next spawn, play, update or sample on.
---@field primitives tecs.ModelPrimitive[]
---@field package _primitives tecs.ModelPrimitive[]|false
local Instance = {}

---@param self tecs.ModelInstance
---@param index integer
---@return tecs.ModelPrimitive
local function readPrimitive(self, index)
    local mesh, material, skin, morph, node, entity = native.primitiveParts(self, index, self.model)
    return {
        transform = Transform3D(native.primitiveTransform(self, index, self.model)),
        mesh = gfx.Mesh(mesh),
        bounds = gfx.Bounds3D(native.primitiveBounds(self, index, self.model)),
        material = gfx.MeshMaterial(material),
        skin = skin ~= 0 and gfx.MeshSkin(skin) or nil,
        morph = morph ~= 0 and gfx.MeshMorph(morph) or nil,
        node = node,
        entity = entity,
    }
end

--- `primitives` is made when it is read, so that posing makes no garbage.
local instanceMeta = {
    __index = function(self, key)
        if key ~= "primitives" then
            return Instance[key]
        end
        if not self._primitives then
            local primitives = {}
            for index = 1, self.model.primitiveCount do
                primitives[index] = readPrimitive(self, index)
            end
            self._primitives = primitives
        end
        return self._primitives
    end,
}

--- Comes before whatever changes the primitives.
---@param self any
local function prepare(self)
    if getmetatable(self) ~= instanceMeta then
        check.wrongSelf(self, "a model instance")
    end
    self._primitives = false
    local at = rawget(self, "transform")
    if at == nil then
        native.place(self)
    elseif type(at) == "cdata" or type(at) == "table" then
        native.place(self, at.x, at.y, at.z, at.rotationX, at.rotationY, at.rotationZ, at.rotationW,
            at.scaleX, at.scaleY, at.scaleZ)
    else
        check.fail("an instance's transform must be a Transform3D or nil, got %s", type(at))
    end
end

---@param self tecs.ModelInstance
---@param clip string|integer
---@return integer
local function indexOf(self, clip)
    if type(clip) == "string" then
        return (native.findClip(self.model, clip, true))
    end
    return clip
end

--- Spawns and binds an entity for each primitive.
---@param world tecs.World The one that the model was registered in.
---@return number[] entities In the order of `primitives`.
function Instance:spawn(world)
    prepare(self)
    native.spawn(self, world)
    local entities = {}
    for index = 1, self.model.primitiveCount do
        entities[index] = select(6, native.primitiveParts(self, index, self.model))
    end
    return entities
end

--- From now on each pose writes the entity's `Transform3D`, and if it bends its `Bounds3D`.
---@param world tecs.World
---@param primitive integer
---@param entity number
function Instance:bind(world, primitive, entity)
    native.bind(self, world, primitive, entity)
    if self._primitives then
        self._primitives[primitive].entity = entity
    end
end

---@param primitive integer
function Instance:unbind(primitive)
    native.unbind(self, primitive)
    if self._primitives then
        self._primitives[primitive].entity = nil
    end
end

--- Starts a clip from its beginning, and poses the instance.
---@param clip string|integer
---@param options tecs.PlayModelOptions?
function Instance:play(clip, options)
    prepare(self)
    native.play(self, indexOf(self, clip), options)
end

--- Advances the clip, if one is playing, and poses the instance.
---@param dt number
function Instance:update(dt)
    prepare(self)
    native.update(self, dt)
end

--- Poses it at a time, which wraps with `loop` and is otherwise clamped. Playback is left alone.
---@param clip string|integer
---@param time number
---@param loop boolean?
function Instance:sample(clip, time, loop)
    prepare(self)
    native.sample(self, indexOf(self, clip), time, loop)
end

--- Where the first node of that name is in the world, for attaching things to it.
---@param node string
---@return tecs.Transform3D
function Instance:nodeTransform(node)
    return Transform3D(native.nodeTransform(self, node))
end

--- The clip, its time and whether it is playing. Nothing before the first `play`.
---@type fun(self: tecs.ModelInstance): integer?, number?, boolean?
Instance.playback = native.playback

---@type fun(self: tecs.ModelInstance, paused: boolean)
Instance.setPaused = native.setPaused

--- Changes the speed of the clip without restarting it.
---@type fun(self: tecs.ModelInstance, speed: number)
Instance.setSpeed = native.setSpeed

--- Despawns the bound entities, and leaves its palettes and weights to the next instance.
---@type fun(self: tecs.ModelInstance)
Instance.destroy = native.destroy

---@class tecs.Model3D
---@field name string
---@field primitiveCount integer
---@field animations {name: string?, duration: number}[]
---@field package _world tecs.World
local Model = {}
Model.__index = Model

--- The index of a clip, or nil. A name that several clips have raises.
---@param name string
---@return integer?
function Model:animationIndex(name)
    return (native.findClip(self, name))
end

--- The least X, Y and Z of its base pose, then the greatest.
---@type fun(self: tecs.Model3D): number, number, number, number, number, number
Model.box = native.box

--- It starts in the base pose, with no entities.
---@return tecs.ModelInstance
function Model:newInstance()
    if getmetatable(self) ~= Model then
        check.wrongSelf(self, "a model")
    end
    local instance = native.create(self, self._world)
    instance.model, instance._primitives = self, false
    return setmetatable(instance, instanceMeta)
end

local models = {}

--- What `meshes:registerModel` does. A repeated name gives the first.
---@param meshes tecs.Meshes
---@param data tecs.ModelData
---@param name string? Starts the names of its resources. By default its path.
---@return tecs.Model3D
function models.register(meshes, data, name)
    local model, world, fullName, primitiveCount = native.register(meshes, data, name)
    local known = rawget(meshes, "_models") or {}
    rawset(meshes, "_models", known)
    if known[fullName] then
        return known[fullName]
    end
    model._world, model.name, model.primitiveCount = world, fullName, primitiveCount
    model.animations = {}
    while native.clip(model, #model.animations + 1) do
        local duration, clipName = native.clip(model, #model.animations + 1)
        table.insert(model.animations, { name = clipName, duration = duration })
    end
    known[fullName] = setmetatable(model, Model)
    return model
end

return models
