--- The methods of a microphone.
local native = require("tecs.internal.microphones")

---@class tecs.Microphone
local Microphone = {}
Microphone.__index = Microphone

--- The oldest frames as interleaved float32 bytes, or "" if there are none. It never waits.
---@type fun(self: tecs.Microphone, maxFrames?: integer): string?, string?
Microphone.read = native.read
--- The same, in place of what a buffer held. Gives the number of frames.
---@type fun(self: tecs.Microphone, out: tecs.io.Buffer, maxFrames?: integer): integer?, string?
Microphone.readInto = native.readInto
---@type fun(self: tecs.Microphone): integer
Microphone.availableFrames = native.availableFrames
--- How many frames a full buffer has dropped, oldest first.
---@type fun(self: tecs.Microphone): integer
Microphone.overruns = native.overruns
---@type fun(self: tecs.Microphone): boolean, string?
Microphone.pause = native.pause
---@type fun(self: tecs.Microphone): boolean, string?
Microphone.resume = native.resume
---@type fun(self: tecs.Microphone)
Microphone.destroy = native.destroy

return Microphone
