--- Easing curves. Each is a function of 0..1, and timelines take it or its name.
local check = require("tecs.internal.check")
local native = require("tecs.internal.sequence_programs")

---@alias tecs.EasingCurve fun(progress: number): number
---@alias tecs.Easing string|tecs.EasingCurve

---@class tecs.sequence.easing
---@field linear tecs.EasingCurve
---@field quadIn tecs.EasingCurve
---@field quadOut tecs.EasingCurve
---@field quadInOut tecs.EasingCurve
---@field quadOutIn tecs.EasingCurve
---@field cubicIn tecs.EasingCurve
---@field cubicOut tecs.EasingCurve
---@field cubicInOut tecs.EasingCurve
---@field cubicOutIn tecs.EasingCurve
---@field quartIn tecs.EasingCurve
---@field quartOut tecs.EasingCurve
---@field quartInOut tecs.EasingCurve
---@field quartOutIn tecs.EasingCurve
---@field quintIn tecs.EasingCurve
---@field quintOut tecs.EasingCurve
---@field quintInOut tecs.EasingCurve
---@field quintOutIn tecs.EasingCurve
---@field sineIn tecs.EasingCurve
---@field sineOut tecs.EasingCurve
---@field sineInOut tecs.EasingCurve
---@field sineOutIn tecs.EasingCurve
---@field expoIn tecs.EasingCurve
---@field expoOut tecs.EasingCurve
---@field expoInOut tecs.EasingCurve
---@field expoOutIn tecs.EasingCurve
---@field backIn tecs.EasingCurve
---@field backOut tecs.EasingCurve
---@field backInOut tecs.EasingCurve
---@field backOutIn tecs.EasingCurve
---@field elasticIn tecs.EasingCurve
---@field elasticOut tecs.EasingCurve
---@field elasticInOut tecs.EasingCurve
---@field elasticOutIn tecs.EasingCurve
---@field bounceIn tecs.EasingCurve
---@field bounceOut tecs.EasingCurve
---@field bounceInOut tecs.EasingCurve
---@field bounceOutIn tecs.EasingCurve
---@field [string] tecs.EasingCurve
local easing = {}

---@type table<function, string>
local names = setmetatable({}, { __mode = "k" })

--- Adds a curve, or replaces one of the game's own. It is sampled now, at 4,097 points.
---@param name string
---@param curve tecs.EasingCurve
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
