--- The methods of `app.window`. Sizes are in logical units unless they say pixels.

---@class tecs.WindowOptions
---@field title? string "tecs".
---@field width? integer 1280.
---@field height? integer 720.
---@field resizable? boolean True.
---@field highPixelDensity? boolean True.
---@field fullscreen? boolean
---@field borderless? boolean
---@field hidden? boolean
---@field alwaysOnTop? boolean
---@field transparent? boolean
---@field x? integer Centred.
---@field y? integer Centred.
---@field minWidth? integer
---@field minHeight? integer
---@field maxWidth? integer
---@field maxHeight? integer
---@field icon? string The path of a PNG or JPEG asset.

--- The desktop may apply a change later; `sync` waits for it.
---@class tecs.Window
---@field id fun(self: tecs.Window): integer # 0 when there is no display.
---@field getTitle fun(self: tecs.Window): string
---@field getSize fun(self: tecs.Window): integer, integer
---@field getPixelSize fun(self: tecs.Window): integer, integer
---@field position fun(self: tecs.Window): integer, integer
---@field pixelDensity fun(self: tecs.Window): number
---@field displayScale fun(self: tecs.Window): number
---@field safeArea fun(self: tecs.Window): x: integer, y: integer, width: integer, height: integer
---@field setTitle fun(self: tecs.Window, title: string): boolean, string?
---@field setSize fun(self: tecs.Window, width: integer, height: integer): boolean, string?
---@field setPosition fun(self: tecs.Window, x: integer, y: integer): boolean, string?
---@field setFullscreen fun(self: tecs.Window, fullscreen: boolean): boolean, string?
---@field center fun(self: tecs.Window, display?: integer): boolean, string?
---@field show fun(self: tecs.Window): boolean, string?
---@field sync fun(self: tecs.Window): boolean, string?
local Window = require("tecs.internal.window")

return Window
