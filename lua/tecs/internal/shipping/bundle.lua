--- Gathers a program's libraries and licences in a tree that can be moved. An installation of Tecs
--- and a game's package are both made this way.
local elf = require("tecs.internal.shipping.elf")
local files = require("tecs.io.files")
local json = require("tecs.data.json")
local licenses = require("tecs.internal.shipping.licenses")
local system = require("tecs.internal.shipping.system")

local must = system.must

local bundle = {}

local INVENTORY_VERSION = 1

--- These belong with the system's loader, or the graphics driver needs the system's own.
local systemLibraries = {
    libc = true, libdl = true, libm = true, libpthread = true, libresolv = true, librt = true,
    libutil = true, libgcc_s = true, ["libstdc++"] = true, libvulkan = true,
}

---@param library string
---@return string
local function stemOf(library)
    return system.nameOf(library):match("^(.-)%.so") or library
end

---@param library string
---@return boolean
function bundle.isOfSystem(library)
    local stem = stemOf(library)
    return systemLibraries[stem] or stem:find("^ld%-linux") ~= nil
end

--- Asks the system's loader, which lists them in place of running the program.
---@param program string
---@param resolve tecs.Resolve
---@return {name: string, path: string}[]
local function librariesOf(program, resolve)
    local listing =
        must(system.try({ args = { program }, env = { LD_TRACE_LOADED_OBJECTS = "1" } }))
    local libraries = {}
    for name, place in listing:gmatch("\t([^\n]-) => ([^\n]*)") do
        if place == "not found" then
            system.fail("%s needs %s, which cannot be found", program, name)
        elseif not bundle.isOfSystem(name) then
            table.insert(libraries,
                { name = name, path = must(resolve(place:match("^(.*) %(0x"))) })
        end
    end
    table.sort(libraries, function(first, second)
        return first.name < second.name
    end)
    return libraries
end

---@param from string
---@param to string
---@param searchPath string
---@param isRequired boolean Otherwise a file that has no search path is left with none.
local function copyLinked(from, to, searchPath, isRequired)
    local bytes = must(files.read(from))
    local changed = elf.withSearchPath(bytes, searchPath)
    if isRequired and not changed then
        system.fail("%s has no room for a search path; link it with -Wl,-rpath,%s", from,
            searchPath)
    end
    system.copy(from, to)
    if changed then
        must(files.write(to, changed))
    end
end

---@class tecs.shipping.BundleOptions
---@field program string The executable, where it runs now.
---@field root string
---@field name string Of its copy in bin/.
---@field libraryFolder string Under the root.
---@field licenseFolders string[]
---@field hasLua boolean
---@field resolve tecs.Resolve

---@param options tecs.shipping.BundleOptions
---@param libraries {name: string, path: string}[]
---@return tecs.shipping.Dependency[]
local function writeLicenses(options, libraries)
    local paths, dependencies = {}, {}
    for index, library in ipairs(libraries) do
        paths[index] = library.path
    end
    local finder = licenses.newFinder(options.licenseFolders, paths)
    local function add(name, library, text, origin)
        local license = name .. ".txt"
        system.write(options.root .. "/share/tecs/licenses/" .. license, text)
        table.insert(dependencies,
            { name = name, library = library, origin = origin, license = license })
    end
    add("Tecs", nil, require("tecs.internal.shipping.texts").LICENSE, "The Tecs project")
    for _, work in ipairs(licenses.embedded) do
        if options.hasLua or not work.isOfHost then
            add(work.name, nil, finder:find(work.name, nil, work.package))
        end
    end
    for _, library in ipairs(libraries) do
        add(stemOf(library.name), library.name, finder:find(stemOf(library.name), library.path))
    end
    return dependencies
end

---@param options tecs.shipping.BundleOptions
---@return tecs.shipping.Dependency[]
function bundle.make(options)
    local root, folder = options.root, options.libraryFolder
    local libraries = librariesOf(options.program, options.resolve)
    local dependencies = writeLicenses(options, libraries)
    copyLinked(options.program, root .. "/bin/" .. options.name, "$ORIGIN/../" .. folder, true)
    for _, library in ipairs(libraries) do
        copyLinked(library.path, ("%s/%s/%s"):format(root, folder, library.name), "$ORIGIN", false)
    end
    local inventory = { version = INVENTORY_VERSION, dependencies = dependencies }
    system.write(root .. "/share/tecs/dependencies.json", json.encode(inventory, { indent = 2 }))
    system.write(root .. "/share/tecs/THIRD_PARTY_NOTICES.md", licenses.notices(dependencies))
    return dependencies
end

return bundle
