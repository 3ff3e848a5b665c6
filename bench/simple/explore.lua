--- Explores a generated project of 50,000 lines, from reading its files to writing the page.
local Model = require("tecs.internal.analysis.model")
local Project = require("tecs.internal.analysis.project")
local Reporter = require("tecs.internal.analysis.report")
local writePage = require("tecs.internal.analysis.page")
local files = tecs.io.files

local FILES, SYSTEMS_A_FILE = 100, 25

--- Twenty lines.
local system = [[
M.Mass# = ecs.component("Mass#", { kilograms = "number", label = "string" })
local function drag#(speed, kilograms)
    local force = speed * speed * 0.47
    if force > kilograms then
        return kilograms
    end
    return force / math.max(kilograms, 1)
end
function M.spawn#(world, x)
    local entity = world:create()
    world:add(entity, Shared.Position, { x = x, y = 0 })
    world:add(entity, M.Mass#, { kilograms = 3, label = "crate" })
    return entity
end
M.fall# = ecs.system(Shared.world, { Shared.Position, M.Mass# }, function(_, position, mass, dt)
    position.y = position.y + (9.8 - drag#(position.x, mass.kilograms)) * dt
    if position.y > 100 then
        print("landed " .. mass.label)
    end
end)
]]

local function writeProject(folder)
    assert(files.createDirectory(folder))
    assert(files.write(folder .. "/shared.lua", [[
        return { world = ecs.world(),
            Position = ecs.component("Position", { x = "number", y = "number" }) }
    ]]))
    for file = 1, FILES do
        local parts = { 'local M, Shared = {}, require("shared")\n' }
        for index = 1, SYSTEMS_A_FILE do
            parts[index + 1] = system:gsub("#", file * SYSTEMS_A_FILE + index)
        end
        assert(
            files.write(("%s/part%d.lua"):format(folder, file), table.concat(parts) .. "return M"))
    end
end

local folder = os.tmpname()
os.remove(folder)
writeProject(folder)

local report, page

return {
    run = function()
        collectgarbage("setpause", 800)
        local project = assert(Project.open({ folder }, function(path)
            return path
        end))
        report = Reporter.new(Model.build(project), folder):everything()
        page = writePage(report)
    end,
    check = function()
        assert(#report.systems == FILES * SYSTEMS_A_FILE and #report.errors == 0 and #page > 0)
        assert(report.systems[1].components[1].access == "read + write")
        report, page = nil, nil
        collectgarbage()
    end,
    finish = function()
        for _, name in ipairs(files.list(folder)) do
            files.remove(folder .. "/" .. name)
        end
        files.remove(folder)
    end,
}
