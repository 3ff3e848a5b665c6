--- Easing curves. Each is a function of 0..1, and timelines take it or its name.
local check = require("tecs.internal.check")
local native = require("tecs.internal.sequence_programs")

---@alias tecs.Curve fun(progress: number): number
---@alias tecs.Easing string|tecs.Curve

---@class tecs.sequence.easing
---@field linear tecs.Curve
---@field quadIn tecs.Curve
---@field quadOut tecs.Curve
---@field quadInOut tecs.Curve
---@field quadOutIn tecs.Curve
---@field cubicIn tecs.Curve
---@field cubicOut tecs.Curve
---@field cubicInOut tecs.Curve
---@field cubicOutIn tecs.Curve
---@field quartIn tecs.Curve
---@field quartOut tecs.Curve
---@field quartInOut tecs.Curve
---@field quartOutIn tecs.Curve
---@field quintIn tecs.Curve
---@field quintOut tecs.Curve
---@field quintInOut tecs.Curve
---@field quintOutIn tecs.Curve
---@field sineIn tecs.Curve
---@field sineOut tecs.Curve
---@field sineInOut tecs.Curve
---@field sineOutIn tecs.Curve
---@field expoIn tecs.Curve
---@field expoOut tecs.Curve
---@field expoInOut tecs.Curve
---@field expoOutIn tecs.Curve
---@field backIn tecs.Curve
---@field backOut tecs.Curve
---@field backInOut tecs.Curve
---@field backOutIn tecs.Curve
---@field elasticIn tecs.Curve
---@field elasticOut tecs.Curve
---@field elasticInOut tecs.Curve
---@field elasticOutIn tecs.Curve
---@field bounceIn tecs.Curve
---@field bounceOut tecs.Curve
---@field bounceInOut tecs.Curve
---@field bounceOutIn tecs.Curve
---@field [string] tecs.Curve
local easing = {}

---@type table<function, string>
local names = setmetatable({}, { __mode = "k" })

--- Adds a curve, or replaces one of the game's own. It is sampled now, at 4,097 points.
---@param name string
---@param curve tecs.Curve
function easing.register(name, curve)
    if name == "register" or name == "nameOf" then
        check.fail("register: the name '%s' is taken", name)
    end
    native.registerEasing(name, curve)
    easing[name] = curve
    names[curve] = name
end

--- The name under which a snapshot holds the curve. An unregistered function raises.
---@param curve tecs.Easing?
---@return string?
function easing.nameOf(curve)
    if curve == nil or type(curve) == "string" then
        return curve
    end
    return names[curve]
        or check.fail("an easing must be a name, or a function given to easing.register")
end

for _, name in ipairs(native.easingNames()) do
    easing[name] = function(progress)
        return (native.ease(name, progress))
    end
    names[easing[name]] = name
end

return easing
