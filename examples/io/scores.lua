--- Writes a table of scores in a scope, and reads it back line by line.
local files = tecs.io.files

-- A game would use files.writablePath("scores.txt").
local path = os.tmpname()

tecs.scoped("write scores", function(scope)
    local writer = scope:own(files.openWrite(path))
    for place, name in ipairs({ "Ada", "Brin", "Cho" }) do
        assert(writer:write(("%s %d\n"):format(name, 400 - place * 100)))
    end
end)
assert(files.append(path, "Dee 50\n"))

for line in assert(files.lines(path)) do
    print(line)
end

assert(files.remove(path))
print(files.read(path))
