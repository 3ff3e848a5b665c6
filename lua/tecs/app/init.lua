--- The application: a world, a window, input and a renderer, joined by the frame loop.
local live = require("tecs.internal.live")
local nativeInput = require("tecs.internal.input")
local native = require("tecs.internal.app")

---@class tecs.Resolution
---@field width integer
---@field height integer
---@field fit? "integer"|"letterbox"|"stretch"
---@field snap? boolean

---@class tecs.ApplicationConfig
---@field plugin? fun(world: tecs.World, app: tecs.Application) Sets the game up.
---@field window? tecs.WindowOptions
---@field audio? tecs.AudioConfig
---@field debug? boolean Checks more, writes a log file and keeps running after a crash.
---@field watch? boolean|tecs.WatchOptions Reloads assets and code when their files change.
---@field checkpoint? string The name of a file in the writable folder, for `stageCheckpoint`.
---@field record? string Where to write each update's dt, input and world hash.
---@field replay? string Such a file, to play back. The run fails at the first frame that differs.
---@field rewindBytes? integer With `debug`, the most that snapshots of recent frames take; 256 MiB.
---@field headless? boolean No window and no GPU.
---@field offscreen? boolean No window, but each frame is rendered.
---@field screenshot? string Where to write the last frame, as a PNG.
---@field maxFrames? integer With no window and no `mcpPort`, 1.
---@field mcpPort? integer Serves the inspector and MCP on this port; 0 takes any free one.
---@field logFile? string
---@field logLevel? tecs.LogLevel
---@field timestep? number Seconds a fixed step; 1/60.
---@field fixedMaxSteps? integer 10.
---@field fixedOverload? "drop"|"accumulate"
---@field maxEntities? integer 2^20.
---@field presentMode? "vsync"|"immediate"|"mailbox"
---@field framesInFlight? integer 2.
---@field resolution? tecs.Resolution A target of a fixed size, scaled to the window.
---@field ambientLight? number[] Red, green and blue, each 0 or more; white.
---@field bloom? tecs.BloomOptions|boolean
---@field meshes? tecs.MeshesOptions|boolean Turns 3D on.
---@field sprites? boolean False leaves 2D out.
---@field nominalFrameTime? number Seconds a presentation tick; 1/60.
---@field threads? integer For parallel queries written in C.
---@field checked? boolean Catches expired references, bad rows and unmarked writes.
---@field maxSprites? integer Quads beyond this many are dropped.
---@field maxViews? integer Up to 16. With it, entities with `View` replace the full-frame view.

---@class tecs.Application
---@field world tecs.World
---@field window tecs.Window
---@field input tecs.Input
---@field audio tecs.Audio
---@field assets tecs.Assets
---@field renderer tecs.Renderer? Nil when headless or not running.
---@field mcp tecs.io.mcp? Nil unless the debug server listens.
---@field meshes tecs.Meshes? With the option `meshes`, headless too. It is `renderer.meshes`.
---@field frame integer Completed turns of the loop.
---@field elapsed number Simulated seconds.
---@field suspended boolean In the background, where nothing is updated or rendered.
---@field package _renderer tecs.Renderer
local Application = {}

--- Ends the loop after the current turn.
---@type fun(self: tecs.Application)
Application.requestQuit = native.requestQuit

---@type fun(self: tecs.Application): "created"|"running"|"stopped"
Application.getState = native.getState

--- The message and traceback of the first error in game code, if there was one.
---@type fun(self: tecs.Application): string?
Application.crashed = native.crashed

--- Resumes after a crash. Needs `debug`, `watch` or `mcpPort`.
---@type fun(self: tecs.Application): boolean, string?
Application.clearCrash = native.clearCrash

--- Replaces the bytes that are written when the application goes to the background or stops.
---@type fun(self: tecs.Application, bytes: tecs.io.Bytes)
Application.stageCheckpoint = native.stageCheckpoint

--- What was last written, or nil. There is a reason if the file is there but cannot be read.
---@type fun(self: tecs.Application): string?, string?
Application.readCheckpoint = native.readCheckpoint

--- The size of the render target in pixels, or when headless the size that it would have.
---@type fun(self: tecs.Application): integer, integer
Application.targetSize = native.targetSize

--- Starts, steps and stops. `tecs run` does this with the application that the entry returns.
---@type fun(self: tecs.Application): boolean, string?
Application.run = native.run

--- Opens the devices, then runs the plugin and the startup phases.
---@type fun(self: tecs.Application): boolean, string?
Application.start = native.start

--- One turn of the loop. False once the loop has ended.
---@type fun(self: tecs.Application): boolean
Application.step = native.step

--- Runs the shutdown phases and closes the devices. Gives the first failure of the run.
---@type fun(self: tecs.Application): boolean, string?
Application.stop = native.stop

--- The audio modules load only for a game that asks for them.
local function getField(application, name)
    if name == "audio" then
        return require("tecs.audio").of(application.world)
    end
    return native.getField(application, name)
end

local metatables = {
    application = live.metatable("application", Application, getField),
    input = live.metatable("input", require("tecs.app.input"), nativeInput.getField),
    assets = { __index = require("tecs.assets.loader") },
    window = { __index = require("tecs.app.window") },
    renderer = { __index = require("tecs.app.renderer") },
}

local app = {}

--- Copies `config` and opens nothing. Return the result from the entry file.
---@param config? tecs.ApplicationConfig
---@return tecs.Application
function app.newApplication(config)
    local application = native.create(config == nil and {} or config)
    setmetatable(application.assets, metatables.assets)
    setmetatable(application.input, metatables.input)
    setmetatable(application.window, metatables.window)
    if config and config.meshes then
        application.meshes = require("tecs.gfx.meshes").of(application.world)
        application._renderer.meshes = application.meshes
    end
    setmetatable(application._renderer, metatables.renderer)
    return setmetatable(application, metatables.application)
end

return app
