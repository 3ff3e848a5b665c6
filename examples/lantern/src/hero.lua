-- The player: a kinematic capsule that runs, jumps and pushes, and carries a light.
local components, controls = require("components"), require("controls")
local effects, sounds = require("effects"), require("sounds")
local ecs, gfx, physics, Transform2D = tecs.ecs, tecs.gfx, tecs.physics, tecs.Transform2D
local Hero = components.Hero

local RUN_SPEED, GROUND_GRIP, AIR_GRIP = 118, 1200, 800
local JUMP_SPEED, RISING_GRAVITY, FALLING_GRAVITY, FASTEST_FALL = 286, 740, 1250, 380
local PUSH, WEIGHT, FEET = 1150, 500, 11
-- A jump still counts this many seconds after leaving a ledge, or before landing.
local LEDGE_GRACE, LANDING_GRACE = 0.09, 0.12
local PACE = { idle = 0.3, run = 2 }

local hero = {}
local sheet

local function spawn(world, object)
    local entity = world:spawn(ecs.EntityKey("hero"), Hero,
        gfx.animation.of(sheet, "idle", { speed = PACE.idle }),
        components.Home(object.x + object.width / 2, object.y + object.height / 2))
    physics.attach(world, entity,
        { kind = "kinematic", radius = 5, capsuleLength = 8, offsetY = 2 })
    world:spawn(ecs.ChildOf(entity), ecs.RelativeTransform2D(7, 0), gfx.PreviousTransform2D,
        gfx.PointLight2D(34, 150, 1, 0.74, 0.4), components.Flicker(1.6))
    return entity
end

local function approach(value, target, step)
    return value + math.max(-step, math.min(step, target - value))
end

local function kickDust(world, entity, sound)
    local at = world:get(entity, Transform2D)
    gfx.particles.emitAt(world, effects.dust, at.x, at.y + FEET, 8)
    sounds.play(sound, { pitchVariance = 0.08 })
end

--- Throws the hero upwards, to a height that does not depend on the jump button.
function hero.spring(world, entity, speed)
    local state = world:getMut(entity, Hero)
    state.vy, state.floorGrace, state.squash, state.isSprung = -speed, 0, -0.35, true
end

local function jump(world, entity, state, intent, dt)
    state.jumpGrace = intent.jumps and LANDING_GRACE or math.max(state.jumpGrace - dt, 0)
    if state.jumpGrace > 0 and state.floorGrace > 0 then
        state.vy, state.jumpGrace, state.floorGrace, state.squash = -JUMP_SPEED, 0, 0, -0.25
        kickDust(world, entity, "jump")
    end
end

local function move(world, entity, state, intent, dt)
    local way = intent.way
    state.facing = way > 0 and 1 or way < 0 and -1 or state.facing
    local grip = state.floorGrace > 0 and GROUND_GRIP or AIR_GRIP
    local vx = approach(state.vx, way * RUN_SPEED, grip * dt)
    -- Letting go early makes a shorter jump.
    local isRising = state.vy < 0 and (intent.holdsJump or state.isSprung)
    local gravity = isRising and RISING_GRAVITY or FALLING_GRAVITY
    local vy = math.min(state.vy + gravity * dt, FASTEST_FALL)

    local slide = physics.moveAndSlide(world, entity, vx, vy, { dropThrough = intent.drops })
    state.vx, state.vy = slide.vx, slide.vy
    state.floorGrace = slide.onFloor and LEDGE_GRACE or math.max(state.floorGrace - dt, 0)
    if slide.wall then
        physics.applyForce(world, slide.wall, PUSH * way, 0)
    end
    if slide.onFloor then
        physics.applyForce(world, slide.floor, 0, WEIGHT)
        state.isSprung = false
        if vy > 150 then
            state.squash = 0.3 * vy / FASTEST_FALL
            kickDust(world, entity, "land")
        end
    end
end

local function animate(world, entity, state, way, dt)
    local pose = state.floorGrace > 0 and (way == 0 and "idle" or "run")
        or (state.vy < 0 and "jump" or "fall")
    if pose ~= state.pose then
        state.pose = pose
        gfx.animation.play(world, entity, sheet, pose, { speed = PACE[pose] })
    end
    -- Scale is only for show: a collider ignores it.
    state.squash = approach(state.squash, 0, 1.8 * dt)
    local at = world:getMut(entity, Transform2D)
    at.scaleX, at.scaleY = state.facing * (1 + state.squash), 1 - state.squash
end

local function control(world, input, dt)
    local entity = world:requireKey("hero")
    if world:has(entity, ecs.Paused) then
        return
    end
    -- Behind the title and the ending, the hero still falls and comes to rest.
    local intent = world:peekState() == "play" and controls.read(input) or controls.NOTHING
    local state = world:getMut(entity, Hero)
    jump(world, entity, state, intent, dt)
    move(world, entity, state, intent, dt)
    animate(world, entity, state, intent.way, dt)
end

function hero.install(world, app)
    sheet = gfx.sheet.grid({
        name = "hero", imageWidth = 288, imageHeight = 24, frameWidth = 24, frameHeight = 24,
        tags = { idle = { 1, 4 }, run = { 5, 10 }, jump = { 11, 11 }, fall = { 12, 12 } },
    }):bind("images/hero.png")
    tecs.tiled.registerObject("hero", spawn)
    world:addSystem({
        name = "hero.Control",
        phase = ecs.phases.FixedPreUpdate,
        run = function(dt) control(world, app.input, dt) end,
    })
end

return hero
