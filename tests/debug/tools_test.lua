local t = require("mcp_harness")
local ecs, files, null = tecs.ecs, tecs.io.files, tecs.data.json.null
local call, denied = t.call, t.denied

local Bag = ecs.newComponent({ name = "Bag", fields = { "gold", "items" } })
local Likes = ecs.newRelationship({ name = "Likes", fields = { "amount" } })

local function edit(tool, entity, component, values)
    return call(tool, { entity = entity, component = component, values = values })
end

t.serverTest("set takes defaults, and modify keeps the other fields", function(_, world)
    local entity = call("spawn", { components = { Name = "a", Transform2D = { x = 0.1 } } }).entity
    t.equal(call("info", { entity = entity }).components.Transform2D.x, 0.1)
    t.equal(edit("modify", entity, "Transform2D", { y = 2 }).values.x, 0.1)
    t.equal(edit("set", entity, "Transform2D", { y = 3 }).values.x, 0)
    t.equal(edit("modify", entity, "Name", { value = "b" }).values, { value = "b" })
    for part, values in pairs({ ["no field 'q'"] = { x = 9, q = 1 }, ["a number"] = { x = true },
        ["whole number"] = { layer = 1.5 }, ["fit a float"] = { x = 1e300 }, x = { x = "NaN" } }) do
        denied(part, "modify", { entity = entity, component = "Transform2D", values = values })
    end
    t.equal(world:get(entity, tecs.Transform2D).x, 0)
    denied("no component 'Nope'", "remove", { entity = entity, component = "Nope" })
    denied("'entity' must have the type", "info", { entity = "1" })
    t.equal(edit("modify", entity, "Bag", {}).skipped, true)
    t.equal(edit("remove", entity, "Name").skipped, false)
    t.equal(edit("remove", entity, "Name").skipped, true)
    t.equal(call("despawn", { entity = entity }).skipped, false)
    t.equal(call("despawn", { entity = entity }).skipped, true)
end)

t.serverTest("table components and edges are read and written", function(_, world)
    local friend = world:spawn()
    local entity = call("spawn", { components = { Bag = { gold = 3, items = { rope = 1 } },
        Likes = { { target = friend, amount = 2 } }, ChildOf = { target = friend } } }).entity
    local bag = world:get(entity, Bag)
    bag.items.self, bag.odd = bag, 0 / 0
    t.equal(edit("modify", entity, "Bag", { gold = null, items = { lamp = 2 } }).values,
        { items = { rope = 1, lamp = 2, self = "<cycle>" }, odd = "NaN" })
    t.equal(bag.items.lamp, 2)
    t.equal(edit("modify", entity, "Likes", { target = friend, amount = 5 }).values,
        { { target = friend, amount = 5 } })
    t.equal(world:get(entity, Likes).amount, 5)
    t.equal(call("query", { parent = friend }).entities[1].entity, entity)
    t.equal(call("query", { parent = 0 }).entities[1].children, 1)
    denied("needs a target", "set", { entity = entity, component = "Likes" })
end)

t.serverTest("a query pages and searches", function(_, world)
    for index = 1, 120 do
        world:spawn(ecs.Name("Rock " .. index))
    end
    world:commit()
    local page = call("query", { include = { "Name" } })
    t.equal({ page.matched, page.returned }, { 120, 50 })
    page = call("query", { offset = 119, values = false })
    t.equal({ page.returned, page.entities[1].name, page.entities[1].types },
        { 1, "Rock 120", { "Name" } })
    t.equal(call("query", { search = "rock 11" }).matched, 11)
    t.equal(call("query", { exclude = { "Name" } }).matched, 0)
end)

t.serverTest("input waits through a pause for the next step", function(app, world)
    local seen = {}
    local frame = call("clock_pause").frame
    world:addSystem({ name = "Sees", phase = ecs.phases.Update, run = function(dt)
        seen[#seen + 1] = { dt, app.input:keyPressed("Space") }
    end })
    call("send_event", { kind = "keyDown", scancode = "Space" })
    t.equal(call("clock_step", { frames = 2, dt = 0.5 }).frame, frame + 2)
    call("systems_stop", { name = "Sees" })
    call("clock_step")
    t.equal(seen, { { 0.5, true }, { 0.5, false } })
    t.equal(call("systems_info", { name = "Sees" }).enabled, false)
    denied("not one of", "send_event", { kind = "sneeze" })
    assert(call("send_event").kinds.mouseDown)
end)

t.serverTest("Lua runs with the world, and its globals persist", function()
    t.equal(call("run_lua", { code = "kept = world:spawn(tecs.Transform2D(4, 5))" }).returned, 0)
    local code = "world:get(kept, tecs.Transform2D), nil, '\\255'"
    local values = call("run_lua", { code = code }).values
    t.equal({ values[1].y, values[2], values[3] }, { 5, null, "\239\191\189" })
    denied("run_lua:1:", "run_lua", { code = "error('planted')" })
    denied("run_lua:1:", "run_lua", { code = "(" })
end)

t.serverTest("Lua gives nested structs, arrays and wide integers by value", function(_, world)
    local Trail = ecs.newFFIComponent({ name = "Trail", fields = { { "points", "float[2]" } } })
    local view = tecs.gfx.View({ camera3D = tecs.gfx.newCamera3D({ z = 4 }) })
    world:spawn(ecs.EntityKey("eye"), view, Trail({ points = { 1, 2 } }))
    world.resources.Trail = Trail
    local values = call("run_lua", { code = [[
        local eye = world:requireKey("eye")
        return world:get(eye, tecs.gfx.View), world:get(eye, world.resources.Trail), -7LL, -1ULL
    ]] }).values
    t.equal(values[1].camera3D.z, 4)
    t.equal(values[2], { points = { 1, 2 } })
    t.equal({ values[3], values[4] }, { -7, "18446744073709551615" })
end, { debug = true })

t.serverTest("files stay in the writable folder", function(_, world)
    local entity = world:spawn()
    local path = call("snapshot_save").path
    call("despawn", { entity = entity })
    t.equal(call("snapshot_load", { path = path }).entities, 1)
    local outside = os.getenv("HOME") .. "/outside.bin"
    local link = files.writablePath("link.bin")
    tecs.io.Process.new({ args = { "ln", "-sf", outside, link } }):wait()
    for _, name in ipairs({ "../outside.bin", outside, "link.bin" }) do
        denied("writable folder", "snapshot_save", { name = name })
        denied("writable folder", "snapshot_load", { path = name })
        denied("writable folder", "screenshot", { path = name })
    end
    t.equal(files.exists(outside), false)
    denied("has loaded no image", "reload_image", { path = path })
end)

t.serverTest("the log comes in pages of whole lines", function()
    local line = ("x"):rep(30000)
    for _, text in ipairs({ line, line, line, line:rep(3), "last" }) do
        tecs.log.get("test"):warn(text)
    end
    local counts, page = {}, { offset = 0 }
    repeat
        page = call("get_logs", { after = page.offset })
        counts[#counts + 1] = #page.lines
    until page.offset == page.size
    t.equal({ counts, page.lines[1].message }, { { 2, 1, 1, 1 }, "last" })
end)

t.serverTest("a reloaded image shows in the pixels, if its size is the same", function(app, world)
    local path = t.write(files.writablePath("tile.png"), t.RED_PNG)
    world:spawn(tecs.Transform2D(8, 8), tecs.gfx.Size2D(16, 16), tecs.gfx.Sprite(path))
    t.finishFrame(app)
    local red = { { x = 8, y = 8, r = 255, g = 0, b = 0, a = 255 } }
    t.equal(call("sample_pixels", { points = { { 8, 8 } } }).pixels, red)
    denied("within 16 by 16", "sample_pixels", { points = { { x = 16, y = 0 } } })
    t.write(path, t.WIDE_PNG)
    denied("is now 2 by 1", "reload_image", { path = path })
    world:clearEntities()
    t.finishFrame(app)
    local shot = t.try("screenshot", { name = "tile.png", maxWidth = 1 })
    t.equal(tecs.data.base64.decode(shot.content[2].data), files.read(path))
    call("reload_image", { path = path })
    world:spawn(tecs.Transform2D(8, 8), tecs.gfx.Size2D(16, 16), tecs.gfx.Sprite(path))
    t.finishFrame(app)
    assert(call("sample_pixels", { points = { { 8, 8 } } }).pixels[1].r < 20)
end, { offscreen = true, window = { width = 16, height = 16 } })

t.finish()
