--- Writes the reference and the list of names anew.
local build = require("build")
local generated = require("generated")
local files = tecs.io.files

for path, text in pairs(generated.texts) do
    assert(files.createDirectory(build.source .. "/" .. path:match("^(.*)/")))
    assert(files.write(build.source .. "/" .. path, text))
end
for _, path in ipairs(generated.obsolete) do
    assert(files.remove(build.source .. "/" .. path))
end
