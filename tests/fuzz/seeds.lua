--- Writes the seeds of each fuzz target, from the project's own fixtures: SOURCE SEEDS TECS.
local files, json = tecs.io.files, tecs.data.json
local source, seeds, executable = arg[1], arg[2], arg[3]

local function add(target, name, bytes)
    assert(files.createDirectory(seeds .. "/" .. target))
    assert(files.write(("%s/%s/%s"):format(seeds, target, name), bytes))
end

local function read(path)
    return (assert(files.read(source .. "/" .. path)))
end

local function addFiles(target, pattern)
    local paths = assert(files.glob(source, pattern))
    assert(#paths > 0, "nothing matches " .. pattern)
    for _, path in ipairs(paths) do
        add(target, path:match("[^/]*$"), read(path))
    end
end

local function addSnapshot(name, fill)
    local world = tecs.ecs.newWorld()
    fill(world)
    for _ = 1, 20 do
        world:update(1 / 60)
    end
    add("snapshot", name, world:saveSnapshot().buffer:tostring())
end

local function addRequest(name, method, params)
    add("mcp", name, json.encode({ jsonrpc = "2.0", id = 1, method = method, params = params }))
end

addFiles("aseprite", "examples/animation/*.json")
addFiles("snapshot", "tests/fixtures/s*-v1.bin")
addFiles("tmx", "tests/tiled/maps/*.tmx")
for _, part in ipairs({ "things.tsx", "post.tx" }) do
    local map = read("tests/tiled/maps/objects.tmx"):gsub(part, "fuzzed" .. part)
    add("tmx", part, map .. "\0" .. read("tests/tiled/maps/" .. part))
end

local function runTecs(...)
    local result = assert(tecs.io.Process.new({ args = { executable, ... } })):communicate()
    assert(result.exit:succeeded(), result.errorOutput)
end

add("work", "typist.lua", [[
return tecs.newApplication({ plugin = function()
    tecs.platform.events.push("keyDown", { scancode = 4 })
    tecs.platform.events.push("textInput", { text = "typed" })
    tecs.platform.events.push("mouseMotion", { x = 3, y = 4 })
end })]])
add("recording", "typist", "")
runTecs("run", seeds .. "/work/typist.lua", "--headless", "--frames", "3",
    "--record", seeds .. "/recording/typist")

add("gltf", "model.gltf", require("model")(read("tests/tiled/maps/post.png")))
runTecs("import", seeds .. "/gltf/model.gltf", seeds .. "/gltf/imported.glb")
local imported = assert(files.read(seeds .. "/gltf/imported.glb"))
add("ktx2", "imported.ktx2", imported:sub((assert(imported:find("\171KTX 20", 1, true)))))

addSnapshot("physics", function(world)
    local physics, bodies = tecs.physics, {}
    physics.install(world)
    local shapes = { { kind = "static" }, { radius = 8 }, { polygon = { 0, 0, 9, 0, 0, 9 } } }
    for index, options in ipairs(shapes) do
        bodies[index] = world:spawn(tecs.Transform2D(0, -16 * index))
        physics.attach(world, bodies[index], options)
    end
    physics.attachJoint(world, world:spawn(), bodies[2], bodies[3], { kind = "revolute" })
end)
addSnapshot("ui", function(world)
    local ui = tecs.ui
    ui.install(world)
    local root = world:spawn(ui.Root(), ui.Style({ padding = 4 }), ui.Scroll())
    world:spawn(tecs.ecs.ChildOf(root), ui.Style({ width = "50%" }), tecs.gfx.Text("Tecs"),
        ui.Intrinsic({ source = "text", wrap = true }), ui.Interaction())
end)
addSnapshot("map", function(world)
    local map = tecs.tiled.load(source .. "/tests/tiled/maps/right-down.tmx")
    tecs.tiled.spawn(world, map, { collision = true })
    tecs.tiled.setTile(map, 1, 0, 0, nil)
end)

addRequest("initialize", "initialize", { protocolVersion = "2025-06-18", capabilities = {} })
addRequest("list", "tools/list")
local calls = {
    archetypes_info = { id = 1 },
    camera_move = { x = 1, zoom = 2 },
    clock_step = { frames = 2, dt = 0.1 },
    describe = { command = "query" },
    despawn = { entity = 1 },
    get_logs = { after = 0, contains = "a" },
    info = { entity = 2 },
    modify = { entity = 1, component = "Transform2D", values = { x = 3 } },
    physics_raycast = { x1 = 0, y1 = 0, x2 = 9, y2 = 9 },
    query = { include = { "Tint" }, limit = 5, values = true },
    remove = { entity = 1, component = "Name" },
    send_event = { kind = "keyDown", scancode = 4 },
    set = { entity = 2, component = "Sprite", values = { u1 = 0.5 } },
    spawn =
        { components = { Name = { value = "b" }, ChildOf = { target = 1 }, Body = { kind = 2 } } },
    systems_stop = { name = "ttl" },
}
for name, arguments in pairs(calls) do
    addRequest(name, "tools/call", { name = name, arguments = arguments })
end
