--- The desktop: its events, the clipboard, message boxes and file dialogs.
local dialogs = require("tecs.internal.dialogs")
local native = require("tecs.internal.platform")

local platform = {}

platform.events = require("tecs.platform.events")

--- The number of a physical key, to compare with an event's `scancode`.
---@type fun(name: string): integer
platform.scancode = native.scancode

--- Empty if the clipboard holds no text.
---@type fun(): string?, string?
platform.getClipboard = native.getClipboard

---@type fun(text: string): boolean, string?
platform.setClipboard = native.setClipboard

--- Blocks until the user dismisses it. With no display it logs the text and gives false.
---@type fun(title: string, text: string): boolean, string?
platform.messageBox = native.messageBox

---@class tecs.DialogOptions
---@field title? string
---@field location? string The folder or file to start at.
---@field many? boolean Several may be chosen, and the result is a list. Not for saving.
---@field filters? {name: string, pattern: string}[] A pattern is like "png;jpg", or "*".

--- Each waits for the user and gives the path: nil if the dialog was dismissed, and nil and a
--- reason if it could not be shown.
---@alias tecs.Dialog fun(options?: tecs.DialogOptions): (string|string[])?, string?

---@type tecs.Dialog
platform.openFile = dialogs.openFile

---@type tecs.Dialog
platform.saveFile = dialogs.saveFile

---@type tecs.Dialog
platform.openFolder = dialogs.openFolder

return platform
