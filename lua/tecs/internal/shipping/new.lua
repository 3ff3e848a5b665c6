--- `tecs new`: writes a project from a template.
local files = require("tecs.io.files")
local system = require("tecs.internal.shipping.system")

--- Kept without their dot, so that they mean nothing among the templates.
local hiddenNames = { gitignore = ".gitignore", clangd = ".clangd" }

---@param language "lua"|"c"
---@return table<string, string>
local function templateOf(language)
    local template = {}
    for path, text in pairs(require("tecs.internal.shipping.texts")) do
        local name = path:match("^templates/" .. language .. "/(.*)")
        if name then
            template[hiddenNames[name] or name] = text
        end
    end
    return template
end

---@param folder string
---@param template table<string, string>
local function refuseToOverwrite(folder, template)
    local taken = {}
    for name in pairs(template) do
        taken[#taken + 1] = files.exists(folder .. "/" .. name) and name or nil
    end
    table.sort(taken)
    if #taken > 0 then
        system.fail("%s already has %s; give --force to overwrite", folder,
            table.concat(taken, ", "))
    end
end

---@param folder string
---@param options {c: boolean?, force: boolean?}
---@param resolve tecs.Resolve
return function(folder, options, resolve)
    local template = templateOf(options.c and "c" or "lua")
    if not options.force then
        refuseToOverwrite(folder, template)
    end
    system.must(files.createDirectory(folder))
    local absolute = system.must(resolve(folder))
    local name = system.nameOf(absolute):gsub('[%c"\\]', " ")
    local words = { NAME = name, PROGRAM = system.programName(name:gsub("[\128-\255]", "")) }
    for path, text in pairs(template) do
        system.write(folder .. "/" .. path, (text:gsub("@(%u+)@", words)))
    end
    if not options.c then
        system.must(require("tecs.internal.types").write(absolute, resolve))
    end
    local start = options.c and "cmake -B build && cmake --build build && build/" .. words.PROGRAM
    local typed = folder:find("^[%w./_-]+$") and folder or "'" .. folder:gsub("'", "'\\''") .. "'"
    print(("Made %s. To play it:\n\n    cd %s\n    %s"):format(name, typed, start or "tecs run"))
end
