--- Reloads assets when their files change. It polls the files that the game has loaded.
local native = require("tecs.internal.watcher")

---@class tecs.WatchOptions
---@field interval? number Seconds between an application's polls; 0.5.
---@field settle? integer How many further polls must find a changed file the same; 1.
---@field root? string Only files under it are watched; the asset root.

---@class tecs.FileChange
---@field path string As it was first given to a loader.
---@field kind string
---@field file string The absolute path.

---@class tecs.io.watcher
local watcher = {}

--- Starts to watch, or starts afresh. What it finds now is the baseline.
---@type fun(options?: tecs.WatchOptions): boolean, string?
watcher.install = native.install

--- Drops the changes that are waiting, and keeps the handlers.
---@type fun()
watcher.uninstall = native.uninstall

---@type fun(): boolean
watcher.isInstalled = native.isInstalled

--- Polls now, and gives the number of changes. A running application handles them in its next
--- `Ingress`; with none, this does.
---@type fun(): integer
watcher.scan = native.scan

--- Sets the one handler of a kind, which runs in place of `reload`. Nil removes it.
---@type fun(kind: string, handler?: fun(change: tecs.FileChange))
watcher.on = native.on

--- Reloads every handle and image that came from the file, and waits.
---@type fun(change: tecs.FileChange): boolean, string?
watcher.reload = native.reload

return watcher
