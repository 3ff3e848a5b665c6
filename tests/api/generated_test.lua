--- The reference and the list of names in the repository are those of this build.
local build = require("build")
local generated = require("generated")
local harness = require("harness")

local NAMES = "tests/api/names.txt"

local function stored(path)
    return tecs.io.files.read(build.source .. "/" .. path) or ""
end

local function addMissing(changes, label, text, other)
    local present = {}
    for line in other:gmatch("[^\n]+") do
        present[line] = true
    end
    for line in text:gmatch("[^\n]+") do
        changes[#changes + 1] = not present[line] and label .. line or nil
    end
end

harness.test("every outward name is pinned", function()
    local changes = {}
    addMissing(changes, "gone: ", stored(NAMES), generated.texts[NAMES])
    addMissing(changes, "new: ", generated.texts[NAMES], stored(NAMES))
    assert(#changes == 0, table.concat(changes, "\n") .. "\nIf that is meant, run ./dev api")
end)

harness.test("names of every kind are found", function()
    for kind in ([[command component event flag lua mcp-tool module pass snapshot-key symbol
        system target]]):gmatch("%S+") do
        assert(("\n" .. generated.texts[NAMES]):find("\n" .. kind .. " ", 1, true), kind)
    end
end)

harness.test("the reference is up to date", function()
    local stale = { unpack(generated.obsolete) }
    for path, text in pairs(generated.texts) do
        stale[#stale + 1] = path ~= NAMES and stored(path) ~= text and path or nil
    end
    assert(#stale == 0, "run ./dev api to update " .. table.concat(stale, ", "))
end)

harness.test("the C reference has every exported symbol", function()
    local words, missing = {}, {}
    for path, text in pairs(generated.texts) do
        for code in (path:find("/c/") and text or ""):gmatch("\n%- `([^`]*)`") do
            for word in code:gsub("TECS_ID%(", "tecs_id_of_"):gmatch("[%w_]+") do
                words[word] = true
            end
        end
    end
    for name in generated.texts[NAMES]:gmatch("\nsymbol (%S+)") do
        missing[#missing + 1] = not words[name] and not name:find("_$") and name or nil
    end
    harness.equal(missing, {})
end)

harness.finish()
