--- Packs lists of components into the `tecs_value` arrays that C takes.
local ffi = require("ffi")
local kinds = require("tecs.ecs.kinds")
local native = require("tecs.internal.native")
local struct = require("tecs.internal.struct")

local cast = ffi.cast

---@class tecs.Pack
---@field values ffi.cdata*
---@field count integer
---@field capacity integer
---@field kinds tecs.Kind[]
---@field instances any[]
---@field held integer[] The indices of tables, which are released with the pack.
---@field address number Of the memory that the values point to.
---@field memory ffi.cdata*?
---@field room integer

local packing = {}

packing.Values = ffi.typeof("struct { uint32_t id; int64_t target; const void *data; }[?]")

local Pointer = ffi.typeof("void *")
local SLOT = 64

--- A constructor or an observer may pack while another pack is in use.
---@type tecs.Pack[]
local idle = {}

---@param kind tecs.Kind
---@return integer
local function slotSize(kind)
    return math.ceil(kind.size / SLOT) * SLOT
end

---@param pack tecs.Pack
---@param room integer
local function reserve(pack, room)
    if pack.count > pack.capacity then
        pack.capacity = 2 * pack.count
        pack.values = packing.Values(pack.capacity)
    end
    if room > pack.room then
        pack.room = 2 * room
        pack.address, pack.memory = struct.allocate(pack.room)
    end
end

---@param pack tecs.Pack
---@param world tecs.World?
---@param perRow boolean
---@param tables boolean Which of the two passes this is.
local function stageValues(pack, world, perRow, tables)
    local address = pack.address
    for index = 1, pack.count do
        local kind, instance = pack.kinds[index], pack.instances[index]
        local value = pack.values[index - 1]
        if not tables then
            value.id, value.data = kind.id, nil
        end
        if instance and (kind.storage == "table") == tables then
            local staged, held = kind.stage(perRow and tables and kind.copy(instance) or instance,
                world, perRow)
            ffi.copy(cast(Pointer, address), staged, kind.size)
            value.data = cast(Pointer, address)
            pack.held[#pack.held + 1] = held
        end
        address = address + slotSize(kind)
    end
end

--- With `many`, the values are for any number of entities: defaults are left to the engine, and
--- tables are copied for each row, or without a world shared.
---@param world tecs.World?
---@param list any[]
---@param count integer
---@param what string
---@param many boolean?
---@return tecs.Pack
function packing.pack(world, list, count, what, many)
    local pack = table.remove(idle)
        or { values = packing.Values(1), capacity = 1, kinds = {}, instances = {}, held = {},
            address = 0, room = 0 }
    local room = 0
    for index = 1, count do
        local kind, instance = kinds.resolve(list[index], what, many)
        pack.kinds[index], pack.instances[index] = kind, instance or false
        room = room + slotSize(kind)
    end
    pack.count = count
    reserve(pack, room)
    -- Tables go last, so that none is held when an argument is refused.
    local perRow = many == true and world ~= nil
    stageValues(pack, world, perRow, false)
    stageValues(pack, world, perRow, true)
    return pack
end

--- Releases the pack, and raises the engine's error if the call that took it failed.
---@param pack tecs.Pack
---@param succeeded any
function packing.finish(pack, succeeded)
    for index = #pack.held, 1, -1 do
        native.releaseTable(pack.held[index])
        pack.held[index] = nil
    end
    for index = 1, pack.count do
        pack.instances[index] = false
    end
    idle[#idle + 1] = pack
    if not succeeded then
        native.raise()
    end
end

return packing
