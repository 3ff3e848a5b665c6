--- Gathers every name that a game, a save or a tool may depend on, from the built program.
local Class = require("tecs.internal.types.class")
local build = require("build")
local native = require("tecs.internal.native")
local registries = require("registries")

local gatherers = {}

function gatherers.symbols(add)
    local symbols = build.outputOf(build.readelf, "--syms", "--wide", unpack(build.libraries))
    for name in symbols:gmatch("GLOBAL +DEFAULT +%d+ (tecs_[%w_]+)\n") do
        add("symbol", name)
    end
end

--- A table is listed by the path that a game writes, and any other class by its name.
function gatherers.lua(add, api)
    for _, class in ipairs(api:publicClasses()) do
        for _, member in ipairs(class:publicMembers()) do
            if not member.name:find("^%[") then
                add("lua", (class.path or class.name) .. "." .. member.name)
            end
        end
    end
    for module in pairs(api.modules) do
        add("module", module)
    end
end

local function addLayout(add, kind, name, layout)
    add(kind, name)
    for _, field in ipairs(layout.fields) do
        addLayout(add, kind, name .. "." .. field.name, field.nested or { fields = {} })
    end
end

--- Installs every plugin that the API has, which also registers what Lua never sees.
function gatherers.world(add, api)
    local app = tecs.newApplication({ headless = true, audio = { saveSettings = true } })
    assert(app:start())
    for _, class in ipairs(api:publicClasses()) do
        local install = class.path and class.byName.install
        local first = install and (install.signature and install.signature.params[1].type
            or install.type:match("^fun%(%w+: ([%w.]+)"))
        if first == "tecs.World" then
            class.object.install(app.world)
        end
    end
    for _, system in ipairs(app.world:listSystems()) do
        add("system", system.name)
    end
    for _, key in ipairs(registries.snapshotKeys(app.world)) do
        add("snapshot-key", key)
    end
    assert(app:stop())
end

function gatherers.worldTypes(add)
    for id = 1, math.huge do
        local exists, component = pcall(native.describeComponent, id)
        if not exists then
            break
        end
        addLayout(add, "component", component.name, component.layout)
    end
    for id = 1, math.huge do
        local exists, name, layout = pcall(native.describeEvent, id)
        if not exists then
            break
        elseif name then
            addLayout(add, "event", name, layout)
        end
    end
end

function gatherers.frame(add)
    for _, name in ipairs(tecs.gpu.passes.passes()) do
        add("pass", name)
    end
    for _, name in ipairs(tecs.gpu.passes.targets()) do
        add("target", name)
    end
end

function gatherers.tools(add)
    for name, schema in pairs(registries.mcpTools()) do
        add("mcp-tool", name)
        for argument in pairs(assert(tecs.data.json.decode(schema)).properties or {}) do
            add("mcp-tool", name .. " " .. argument)
        end
    end
end

function gatherers.commands(add)
    for word in build.outputOf(build.tecs, "--help"):gmatch("\n  (%S+)") do
        local isFlag = word:find("^%-")
        add(isFlag and "flag" or "command", word)
        local help = isFlag and "" or build.outputOf(build.tecs, word, "--help")
        for flag in help:gmatch("%-%-%l[%l%d%-]*") do
            add("flag", word .. " " .. flag)
        end
    end
end

--- Returns the text of names.txt.
return function(api)
    local found = {}
    local function add(kind, name)
        found[kind .. " " .. name] = true
    end
    -- In order of name, so that `worldTypes` comes after `world` has registered them all.
    for _, name in ipairs(Class.sortedKeys(gatherers)) do
        gatherers[name](add, api)
    end
    return table.concat(Class.sortedKeys(found), "\n") .. "\n"
end
