local harness = require("gfx_harness")
local saving = require("saving")

local gfx = tecs.gfx
local Health = require("common").Health

for _, format in ipairs({ "binary", "table" }) do
    harness.frameTest("a load draws the same picture: " .. format, function(world, app)
        local function square(...)
            return world:spawn(tecs.Transform2D(32, 32, 0, 1, 0, 64, 64), gfx.Renderable2D, ...)
        end
        harness.uploadQuarters("quarters " .. format)
        local gone = square(gfx.Tint(0, 0, 0))
        square(gfx.Sprite("quarters " .. format))
        world:despawn(gone)
        world:commit()
        -- It takes the lower slot, but is spawned later and so lies on top.
        square(gfx.Material("circle"), gfx.Tint(0, 1, 0), Health)
        local snapshot = world:saveSnapshot({ format = format })
        world:clearEntities()
        world:loadSnapshot(snapshot)
        local pixel = harness.frame(app)
        pixel(1, 1, harness.RED)
        pixel(1, 62, harness.BLUE)
        pixel(28, 28, harness.GREEN)
    end)
end

harness.worldTest("images and materials are saved by name", function(world)
    harness.uploadQuarters("quarters")
    world:spawn(gfx.Material("circle"), gfx.Sprite("quarters"))
    local snapshot, values = saving.toTable(world), {}
    local archetype = snapshot.archetypes[1]
    for position, index in ipairs(archetype.columnIndices) do
        values[snapshot.componentTable[index].name] = archetype.entities[1][position + 1]
    end
    harness.equal({ values.Material.id, values.Sprite.image }, { "circle", "quarters" })
    values.Material.id = "velvet"
    saving.refused("velvet", snapshot)
end)

harness.finish()
