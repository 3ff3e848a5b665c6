-- The game asks only about these actions, so the keyboard and any gamepad work alike.
local BINDINGS = {
    left = { "key:Left", "key:A", "pad:dpadLeft", "axis:leftX-" },
    right = { "key:Right", "key:D", "pad:dpadRight", "axis:leftX+" },
    down = { "key:Down", "key:S", "pad:dpadDown", "axis:leftY+" },
    jump = { "key:Space", "key:Up", "key:W", "pad:south" },
    pause = { "key:Escape", "key:P", "pad:start" },
}

local controls = { NOTHING = { way = 0, jumps = false, holdsJump = false, drops = false } }

--- What the player wants of the hero in this step. `way` is from -1 to 1.
function controls.read(input)
    return {
        way = input:value("right") - input:value("left"),
        jumps = input:pressed("jump"),
        holdsJump = input:down("jump"),
        drops = input:down("down"),
    }
end

function controls.install(_, app)
    for action, bindings in pairs(BINDINGS) do
        app.input:bind(action, bindings)
    end
end

return controls
