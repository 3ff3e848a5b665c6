--- The methods of `app.assets`. With nil for `self` they use the thread's current assets.
local check = require("tecs.internal.check")
local handle = require("tecs.assets.handle")
local native = require("tecs.internal.assets")

---@alias tecs.AssetKind "bytes"|"document"|"image"|string

---@class tecs.Assets
local Assets = {}

--- Begins a load without waiting. The handle has to be released however the load ends.
---@param kind tecs.AssetKind
---@param path string
---@return tecs.Asset?, string?
function Assets:start(kind, path)
    local id, reason = native.start(self, kind, path)
    if not id then
        return nil, reason
    end
    return handle.adopt(id, kind, path)
end

--- Waits for the load, and gives a hold on it. Requests that overlap share the load and the handle.
---@param kind tecs.AssetKind
---@param path string
---@return tecs.Asset?, string?
function Assets:request(kind, path)
    local asset, refusal = Assets.start(self, kind, path)
    if not asset then
        return nil, refusal
    end
    -- A cancelled wait unwinds, and must not leave its hold to the collector.
    local returned, loaded, reason = pcall(asset.wait, asset)
    if returned and loaded then
        return asset
    end
    asset:release()
    if not returned then
        error(loaded, 0)
    end
    return nil, reason
end

--- Reads the file again and waits, then swaps the value in place. A failure keeps the old value.
---@param kind tecs.AssetKind
---@param asset tecs.Asset
---@return boolean, string?
function Assets:reload(kind, asset)
    check.string(kind, "reload: the kind")
    local id = handle.idOf(asset)
    if asset.kind ~= kind then
        check.fail("reload: '%s' was loaded as %s, not as %s", asset.path, asset.kind, kind)
    end
    local reloaded, reason = native.reload(self, id)
    return reloaded, reason
end

--- How many loads are under way.
---@type fun(self: tecs.Assets): integer
Assets.pending = native.pending

--- Waits until none is.
---@type fun(self: tecs.Assets): boolean, string?
Assets.drain = native.drain

return Assets
