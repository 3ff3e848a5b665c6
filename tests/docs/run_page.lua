--- Runs the Lua and GLSL blocks of one page in order, in a headless application.
---
--- A block sees `world`, `app`, `ecs`, `gfx` and the locals of the blocks before it. Any other
--- name comes from the page's file in context/, which returns a table with any of:
---
---     options                 for the application
---     setUp(page, world, app) adds names to `page`, before the first block
---     check(page, step)       provokes callbacks and asserts, after the last one
---
--- `page.last` has the `code` and the `result` of the latest block. A block that makes its own
--- application runs alone, and those after it start afresh.
local coverage, notRun, pages = require("coverage"), require("not_run"), require("pages")

local root, path = arg[1], arg[2]
local contextFile = pages.contextOf(root, path, "lua")
local context = contextFile and dofile(contextFile) or {}
local files, newApplication = tecs.io.files, tecs.newApplication
local FRAMES = 3
local app, page

rawset(tecs, "newApplication", function(options)
    options.headless, options.offscreen = true, false
    options.maxFrames, options.logLevel = options.maxFrames or FRAMES, "warn"
    options.audio = options.audio or { output = "simulated" }
    return newApplication(options)
end)

local function step(count)
    for _ = 1, count or 1 do
        assert(app:step(), app:crashed())
    end
end

local function start()
    local options = context.options or {}
    options.maxFrames, options.debug = 1000, true
    app = tecs.newApplication(options)
    assert(app:start())
    local declared = {}
    page = setmetatable({ app = app, world = app.world, ecs = tecs.ecs, gfx = tecs.gfx }, {
        __index = function(_, name)
            if _G[name] == nil and not declared[name] then
                error(("'%s' is defined by neither the page nor its context"):format(name), 2)
            end
            return _G[name]
        end,
        __newindex = function(names, name, value)
            declared[name] = true
            rawset(names, name, value)
        end,
    })
    if context.setUp then
        context.setUp(page, app.world, app)
    end
end

local function stop()
    assert(app:stop())
    app = nil
end

local function keepLocals()
    for index = 1, math.huge do
        local name, value = debug.getlocal(2, index)
        if not name then
            return
        end
        page[name] = value
    end
end

--- A block is statements, perhaps ending in `return`, or one table. Errors give the page's lines.
local function compile(block)
    local padding, name = ("\n"):rep(block.line - 1), "=" .. block.page
    local source = padding .. (block.code:find("^{") and "return " or "") .. block.code
    return loadstring(source .. ";(...)()", name) or assert(loadstring(source, name))
end

local function runLua(block)
    local chunk = compile(block)
    if not notRun.allows(block) then
        return
    end
    coverage.expect(block, chunk)
    if not app then
        start()
    end
    setfenv(chunk, page)
    if block.code:find("newApplication", 1, true) then
        stop()
        local made = chunk(keepLocals)
        assert(made == nil or made:run())
    else
        page.last = { code = block.code, result = chunk(keepLocals) }
        step(FRAMES)
    end
end

--- A material, saved under the name in its first comment if it has one.
local function compileGlsl(block)
    local file = block.code:match("^// (%S+/%S+%.glsl)\n") or ("line%d/x.glsl"):format(block.line)
    local folder = file:match("^(.*)/")
    assert(files.createDirectory(folder))
    assert(files.write(file, block.code))
    tecs.gpu.materials.addRoot(folder)
end

coverage.start()
local runners = { lua = runLua, glsl = compileGlsl }
for _, block in ipairs(pages.read(root, path).blocks) do
    if runners[block.language] then
        runners[block.language](block)
    end
end
if context.check then
    context.check(page, step)
end
if app then
    stop()
end
coverage.finish()
