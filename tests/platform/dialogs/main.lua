-- File dialogs in a real window. The zenity beside this file answers with its own arguments.
package.path = arg[0]:match("^.*/") .. "../../lua/?.lua"
local t = require("files_harness")
local platform = tecs.platform

local function contains(text, ...)
    for _, part in ipairs({ ... }) do
        assert(text:find(part, 1, true), text)
    end
end

t.appTest("with no window a dialog is refused", {}, function()
    t.refused("no window", platform.openFile())
    t.raises("png;jpg", function()
        platform.openFile({ filters = { { name = "Images", pattern = "*.png" } } })
    end)
    t.raises("filters", function() platform.saveFile({ filters = "png" }) end)
    t.raises("colour", function() platform.openFolder({ colour = "red" }) end)
end)

local app = tecs.newApplication({ window = { width = 64, height = 64 } })
assert(app:start())

t.test("a dialog gives the chosen path", function()
    local filters = { { name = "Images", pattern = "png;jpg" } }
    local answer = platform.openFile({ title = "Pick é", filters = filters })
    contains(answer, "Pick é", "Images", "[jJ]")
    contains(platform.saveFile({ location = "/saves/one" }), "--save", "/saves/one")
    contains(platform.openFolder(), "--directory")
    t.equal(platform.openFile({ many = true }), { "/one", "/two words" })
end)

t.test("a dismissed dialog gives nil and no reason", function()
    t.equal({ platform.openFile({ title = "dismiss" }) }, {})
end)

t.test("a dialog parks its system while the loop turns", function()
    local path
    app.world:addSystem({
        phase = tecs.ecs.phases.Update,
        run = function() path = path or platform.openFolder() end,
    })
    t.equal(app.world:update(0), false)
    t.finishFrame(app)
    contains(path, "--directory")
end)

assert(app:stop())
t.finish()
