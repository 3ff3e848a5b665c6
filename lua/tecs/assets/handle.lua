--- The one Lua object that stands for each loaded asset.
local check = require("tecs.internal.check")
local native = require("tecs.internal.assets")

---@class tecs.Asset
---@field kind string
---@field path string
---@field package _share {id: number, holds: integer} The holds that this state has.
---@field package _collector userdata
---@field package _value any
---@field package _revision integer? Of `_value`.
local Asset = {}
Asset.__index = Asset

---@type table<number, tecs.Asset>
local byId = setmetatable({}, { __mode = "v" })

---@param self any
---@return {id: number, holds: integer}
local function shareOf(self)
    if getmetatable(self) ~= Asset then
        check.wrongSelf(self, "an asset handle")
    end
    return self._share
end

--- The engine may still hold an asset that this state has let go of.
---@param self any
---@return number id 0 once it is released.
local function idOf(self)
    local share = shareOf(self)
    return share.holds > 0 and share.id or 0
end

--- A string, or for an image what `tecs.assets.loadImage` gives. Nil unless it is resident.
---@return any
function Asset:value()
    local revision = native.revision(idOf(self))
    if revision ~= self._revision then
        self._value, self._revision = native.value(idOf(self)), revision
        if self._value and (self.kind == "image" or self.kind == "texture") then
            self._value.name = self.path
        end
    end
    return self._value
end

--- Waits until it is no longer loading. False and the cause unless it is then resident.
---@return boolean, string?
function Asset:wait()
    local loaded, reason = native.wait(idOf(self))
    return loaded, reason
end

---@return "loading"|"resident"|"failed"|"released"
function Asset:state()
    return (native.state(idOf(self)))
end

---@return boolean
function Asset:resident()
    return native.state(idOf(self)) == "resident"
end

---@return string? reason While it is in the failed state.
function Asset:failure()
    return (native.failure(idOf(self)))
end

--- How many values it has had: 1 once it has loaded, and one more for each reload.
---@return integer
function Asset:revision()
    return (native.revision(idOf(self)))
end

---@return integer
function Asset:holds()
    return shareOf(self).holds
end

---@return tecs.Asset self
function Asset:retain()
    native.retain(idOf(self))
    self._share.holds = self._share.holds + 1
    return self
end

--- The last release frees the value, or cancels its load. Further ones do nothing.
function Asset:release()
    local share = shareOf(self)
    native.release(idOf(self))
    share.holds = math.max(share.holds - 1, 0)
    if share.holds == 0 then
        self._value, self._revision = nil, nil
    end
end

--- So that a scope can own a hold.
Asset.close = Asset.release

local handle = { idOf = idOf }

--- Takes over one hold. Those that are left when the object is collected go with it.
---@param id number
---@param kind string
---@param path string
---@return tecs.Asset
function handle.adopt(id, kind, path)
    local asset = byId[id]
    if not asset then
        local share, collector = { id = id, holds = 0 }, newproxy(true)
        getmetatable(collector).__gc = function()
            for _ = 1, share.holds do
                native.release(id)
            end
            share.holds = 0
        end
        asset = { kind = kind, path = path, _share = share, _collector = collector }
        byId[id] = setmetatable(asset, Asset)
    end
    asset._share.holds = asset._share.holds + 1
    return asset
end

return handle
