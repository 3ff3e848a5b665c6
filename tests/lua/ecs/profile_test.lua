local harness = require("harness")
local saving = require("saving")
local zone = require("jit.zone")

local ecs, profile = tecs.ecs, tecs.utils.profile
local equal, raises, test = harness.equal, harness.raises, harness.test

--- Uses processor time, which is what the sampler's timer counts.
local function spin()
    local finish = os.clock() + 0.05
    repeat until os.clock() > finish
end

local function worldWith(systems)
    local world = ecs.newWorld()
    for name, system in pairs(systems) do
        world:addSystem({ name = name, phase = ecs.phases[system[1]], run = system[2] })
    end
    return world
end

test("a game's zones nest in the system's, and end with its turn", function()
    local seen = {}
    worldWith({ think = { "Update", function()
        seen[1] = zone:get()
        zone("paths")
        zone("search")
        seen[2], seen[3] = zone(), zone:get()
        zone:flush()
        seen[4] = zone:get()
        raises("no zone of the game's to end", function() zone() end)
        raises("the name must be a string", function() zone(5) end)
        zone("left open")
    end } }):update(0)
    equal({ seen, zone:get() }, { { "Update:think", "search", "paths", "Update:think" } })
end)

test("a sample gives collapsed stacks under their zones", function()
    local world = worldWith({
        early = { "First", spin },
        step = { "FixedUpdate", spin },
        think = { "Update", function()
            zone("a;b")
            spin()
        end },
    })
    local sampler, path = profile.sample({ intervalMs = 1 }), os.tmpname()
    world:update(1 / 60)
    local text = sampler:stop(path)
    equal(saving.readFile(path), text)
    os.remove(path)
    equal(text:gsub("[^\n]+ %d+\n", ""), "")
    for _, stack in ipairs({ "beforeFixed;First:early;", "fixedLoop;FixedUpdate:step;",
        "afterFixed;Update:think;a_b;[^;]+;profile_test.lua:spin;" }) do
        assert(("\n" .. text):find("\n" .. stack), text)
    end

    sampler = profile.sample({ intervalMs = 1, zone = "afterFixed/Update", stackDepth = 1 })
    world:update(1 / 60)
    text = sampler:stop()
    assert(text:find("a_b;profile_test.lua:spin;", 1, true), text)
    equal(text:gsub("afterFixed;Update:think[^\n]+\n", ""), "")
end)

test("time in a C system is not charged to the next Lua one", function()
    local world = worldWith({ idle = { "Update", function() end } })
    world:batchSpawn(200000, { ecs.TTL(1e6) })
    world:commit()
    local sampler, finish = profile.sample({ intervalMs = 1 }), os.clock() + 0.2
    repeat
        world:update(1 / 6)
    until os.clock() > finish
    local text = sampler:stop()
    local engine = tonumber(text:match("%[engine%] (%d+)"))
    assert(engine > 4 * (tonumber(text:match("Update:idle[^\n]* (%d+)")) or 0), text)
end)

test("a paused sample records nothing", function()
    local sampler = profile.sample({ intervalMs = 1, zone = "in" })
    for _, step in ipairs({ "pause", "resume" }) do
        sampler[step](sampler)
        zone("in " .. step)
        spin()
        zone()
    end
    local text = sampler:stop()
    assert(text:find("in resume") and not text:find("in pause"), text)
end)

--- Each call makes new loops: one that cannot be compiled, and one around another.
local function provokeAborts()
    assert(load([[
        for index = 1, 200000 do local _ = function() return index end end
        for _ = 1, 300 do for inner = 1, 2 do local _ = inner end end
        for _ = 1, 3000 do for _ = 1, 1 do end end]], "=loops"))()
end

local function traced(options, path)
    local tracer = profile.trace(options)
    zone("hot, too")
    provokeAborts()
    zone()
    return tracer:stop(path)
end

test("a trace reports aborts, the worst first", function()
    local path = os.tmpname()
    local report = traced({ includeBenign = true }, path)
    equal(saving.readFile(path), tostring(report))
    os.remove(path)
    local total, order = 0, {}
    for _, site in ipairs(report.sites) do
        total = total + site.count
        order[#order + 1] = order[#order] ~= site.severity and site.severity or nil
    end
    equal({ report.totalAborts, order }, { total, { "blacklist", "warn", "info" } })
    assert(report.blacklisted > 0 and report.durationSec > 0)
    equal({ tostring(report):match("(.-)\n(.-)\n") }, { "severity,count,reason,location,zone",
        'blacklist,1,NYI: bytecode FNEW,loops:1,"hot, too"' })
    assert(not tostring(traced()):find("\ninfo,"))
end)

test("a loop that opens zones is compiled", function()
    local util, endings = require("jit.util"), {}
    local function onTrace(event, trace)
        if event == "stop" then
            endings[util.traceinfo(trace).linktype] = true
        end
    end
    jit.attach(onTrace, "trace")
    for _ = 1, 100000 do
        zone("inner")
        zone()
    end
    jit.attach(onTrace)
    equal({ endings.loop, endings.stitch }, { true })
end)

test("a paused trace records nothing", function()
    local tracer = profile.trace()
    tracer:pause()
    provokeAborts()
    equal(tracer:stop().sites, {})
end)

test("both work without LuaJIT's own Lua files, and a trace says what it lacks", function()
    local path = package.path
    package.path, package.loaded["jit.vmdef"] = "", nil
    local sampler = profile.sample({ intervalMs = 1 })
    spin()
    local text, report = sampler:stop(), traced()
    package.path = path
    assert(text:find("spin") and report.blacklisted > 0)
    assert(report.sites[1].reason:find("jit/vmdef.lua", 1, true))
end)

test("one profiler of a kind runs at a time, until it is stopped", function()
    for _, kind in ipairs({ "sample", "trace" }) do
        raises("unknown option 'depth'", function() profile[kind]({ depth = 1 }) end)
        local profiler = profile[kind]()
        raises("is running; stop it first", function() profile[kind]() end)
        raises("missing/profile", function() profiler:stop("missing/profile") end)
        profiler:stop()
        for _, method in ipairs({ "pause", "resume", "stop" }) do
            raises("has been stopped", function() profiler[method](profiler) end)
        end
    end
    raises("intervalMs must be a whole number", function() profile.sample({ intervalMs = 0 }) end)
end)

harness.finish()
