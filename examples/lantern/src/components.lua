-- The game's components. Saved games refer to components and their fields by name.
local ecs = tecs.ecs

local components = {}

--- `floorGrace` and `jumpGrace` are the seconds left in which the floor, and a press, still count.
components.Hero = ecs.newFFIComponent({
    name = "Hero",
    fields = {
        { "vx", "float" }, { "vy", "float" }, { "facing", "float" }, { "squash", "float" },
        { "floorGrace", "float" }, { "jumpGrace", "float" }, { "isSprung", "bool" },
        { "pose", { "idle", "run", "jump", "fall" } },
    },
    defaults = { 0, 0, 1 },
})

--- One entity holds this, under the key "progress". `dawn` goes from 0 to 1 at the ending.
components.Progress = ecs.newFFIComponent({
    name = "Progress",
    fields = {
        { "beacons", "int32_t" }, { "fireflies", "int32_t" }, { "seconds", "float" },
        { "dawn", "float" },
    },
})

--- Where an entity returns to when it falls in the water.
components.Home =
    ecs.newFFIComponent({ name = "Home", fields = { { "x", "float" }, { "y", "float" } } })

--- A light that wavers about this intensity.
components.Flicker =
    ecs.newFFIComponent({ name = "Flicker", fields = { { "intensity", "float" } } })

components.Hint = ecs.newScalarComponent({ name = "Hint", kind = "string" })

for _, name in ipairs({ "Beacon", "GreatBeacon", "Firefly", "Mushroom", "Water" }) do
    components[name] = ecs.newTagComponent({ name = name })
end

return components
