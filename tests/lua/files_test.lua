local t = require("io_harness")

local files = tecs.io.files

local function everyByte(times)
    local bytes = {}
    for code = 0, 255 do
        bytes[#bytes + 1] = string.char(code)
    end
    return table.concat(bytes):rep(times)
end

t.fileTest("whole files keep every byte", function(directory)
    local path, bytes = directory .. "/sauvegarde é 1.bin", everyByte(2000)
    assert(files.write(path, bytes))
    assert(files.append(path, tecs.io.newBuffer("end")))
    assert(files.read(path, "document") == bytes .. "end")
    assert(files.writeAtomic(path, ""))
    t.equal(files.read(path), "")
    t.equal(files.list(directory), { "sauvegarde é 1.bin" })
end)

t.fileTest("each failure names the path and its own cause", function(directory)
    local absent = directory .. "/absent"
    t.refused("'" .. absent .. "': no such file", files.read(absent))
    t.refused("no such file", files.openRead(absent))
    t.refused("no such file", files.lines(absent))
    t.refused("no such file", files.info(absent))
    t.refused("no such file", files.list(absent))
    t.refused("no such file", files.write(absent .. "/a", "x"))
    t.refused("no such file", files.append(absent .. "/a", "x"))
    t.refused("o such file", files.writeAtomic(absent .. "/a", "x"))
    t.refused("no such file", files.rename(absent, absent .. "2"))
    t.refused("no such file", files.copy(absent, absent .. "2"))
    t.refused("directory", files.read(directory))
    t.refused("no space left", files.write("/dev/full", "x"))
    t.equal(files.write(absent .. "/a", "x"), false)
    t.equal(files.read(absent), nil)
    t.equal(files.list(directory), {})
end)

t.fileTest("a scope reports a write that fails only on closing", function()
    t.fails("no space left", function()
        tecs.scoped("save", function(scope)
            assert(scope:own(files.openWrite("/dev/full")):write("held"))
        end)
    end)
end)

t.fileTest("directories are made, inspected and removed", function(directory)
    local deep = directory .. "/a/b/c"
    assert(files.createDirectory(deep))
    assert(files.createDirectory(deep .. "/"))
    assert(files.write(deep .. "/file", "12345"))
    t.equal({ files.exists(deep), files.isDirectory(deep), files.isFile(deep) },
        { true, true, false })
    t.equal({ files.exists(deep .. "/no"), files.isFile(deep .. "/file") }, { false, true })
    local info = assert(files.info(deep .. "/file"))
    t.equal({ info.kind, info.size }, { "file", 5 })
    assert(math.abs(info.modifiedAt - os.time()) < 600)
    t.equal(files.info(deep).kind, "directory")
    t.refused("not a directory", files.createDirectory(deep .. "/file/d"))
    t.refused("already exists", files.createDirectory(deep .. "/file"))
    t.refused("not empty", files.remove(deep))
    assert(files.remove(deep .. "/file"))
    assert(files.remove(deep .. "/file"))
    assert(files.remove(deep))
    t.equal(files.exists(deep), false)
end)

t.fileTest("rename and copy overwrite", function(directory)
    local a, b, bytes = directory .. "/a", directory .. "/b", everyByte(3000)
    assert(files.write(a, bytes))
    assert(files.write(b, bytes .. "longer"))
    assert(files.copy(a, b))
    assert(files.read(b) == bytes)
    assert(files.copy(a, directory .. "/./a"))
    assert(files.read(a) == bytes)
    assert(files.write(a, "new"))
    assert(files.rename(a, b))
    t.equal({ files.exists(a), (files.read(b)) }, { false, "new" })
end)

t.fileTest("glob stops at slashes, and recurses without a pattern", function(directory)
    assert(files.createDirectory(directory .. "/maps/old"))
    local names = { "a.png", "é.png", "ab.png", "b.txt", "maps/c.png", "maps/old/d.png" }
    for _, name in ipairs(names) do
        assert(files.write(directory .. "/" .. name, ""))
    end
    t.equal(files.glob(directory, "*.png"), { "a.png", "ab.png", "é.png" })
    t.equal(files.glob(directory .. "/", "?.png"), { "a.png", "é.png" })
    t.equal(files.glob(directory, "*/*.png"), { "maps/c.png" })
    t.equal(files.glob(directory, "maps/o*/*"), { "maps/old/d.png" })
    t.equal(files.glob(directory, "maps?c.png"), {})
    t.equal(files.glob(directory .. "/maps"), { "c.png", "old", "old/d.png" })
    t.equal(files.glob(".", "harness.lu?"), { "harness.lua" })
end)

t.fileTest("lines drop either ending, and keep a last line without one", function(directory)
    local path, long, lines = directory .. "/text", ("x"):rep(200000), {}
    assert(files.write(path, "one\r\n\n" .. long .. "\nlast"))
    for line in assert(files.lines(path)) do
        lines[#lines + 1] = line
    end
    assert(#lines == 4 and lines[3] == long)
    t.equal({ lines[1], lines[2], lines[4] }, { "one", "", "last" })
end)

t.fileTest("lines drop a byte-order mark at the start of the file only", function(directory)
    local path = directory .. "/marked"
    local mark = "\239\187\191"
    assert(files.write(path, mark .. "one\n" .. mark .. "two"))
    local nextLine = assert(files.lines(path))
    t.equal({ nextLine(), nextLine(), nextLine() }, { "one", mark .. "two" })
end)

t.fileTest("a file is written and read back in pieces", function(directory)
    local path, bytes = directory .. "/pieces", everyByte(1000)
    local writer = assert(files.openWrite(path))
    for offset = 1, #bytes, 1000 do
        assert(writer:write(bytes:sub(offset, offset + 999)))
    end
    assert(writer:flush())
    t.equal(files.info(path).size, #bytes)
    t.equal({ writer:close(), writer:close() }, { true, true })
    t.refused("closed", writer:write("late"))

    local reader = assert(files.openRead(path))
    for offset = 1, 100000, 1000 do
        assert(reader:read(1000) == bytes:sub(offset, offset + 999))
    end
    assert(reader:read(1000000) == bytes:sub(100001))
    t.equal(reader:read(1), "")
    t.equal({ reader:close(), reader:close() }, { true, true })
    t.refused("closed", reader:read(1))
end)

t.fileTest("a writer that is collected still writes what it held", function(directory)
    assert(files.openAppend(directory .. "/log"):write("held"))
    t.collect()
    t.equal(files.read(directory .. "/log"), "held")
end)

t.fileTest("transfer joins readers, writers, streams and buffers", function(directory)
    local bytes = everyByte(2500)
    local stream, buffer = tecs.io.newFileStream(directory .. "/copy"), tecs.io.newBuffer()
    t.refused("no such file", tecs.io.transfer(stream, buffer))
    t.equal(tecs.io.transfer(tecs.io.newStringReader(bytes), stream), #bytes)
    t.equal(tecs.io.transfer(assert(stream:newReader()), buffer:newWriter()), #bytes)
    assert(buffer:getString() == bytes)

    local pieces = {}
    local sink = { write = function(_, piece) pieces[#pieces + 1] = piece end }
    t.equal(tecs.io.transfer(buffer, sink), #bytes)
    assert(table.concat(pieces) == bytes)
    t.refused("no space left", tecs.io.transfer(buffer, tecs.io.newFileStream("/dev/full")))
end)

t.fileTest("a reader serves one call at a time, and may be closed during it", function(directory)
    assert(files.write(directory .. "/a", "abc"))
    local reader = assert(files.openRead(directory .. "/a"))
    tecs.batch({
        function() t.equal(reader:read(2), "ab") end,
        function()
            t.refused("another call is waiting", reader:read(1))
            assert(reader:close())
        end,
    })
    t.refused("closed", reader:read(1))
end)

t.test("buffers hold bytes at offsets from zero", function()
    t.equal(tecs.io.newBuffer():length(), 0)
    t.equal(tecs.io.newBuffer(3):getString(), "\0\0\0")
    local buffer = tecs.io.newBuffer("hello")
    local reader = tecs.io.newStringReader("p me")
    t.equal(reader:readInto(buffer, 3, 100), 4)
    t.equal(reader:readInto(buffer, 0, 100), 0)
    t.equal(tostring(buffer), "help me")
    buffer:setString("k", 0)
    buffer:resize(4)
    t.equal({ buffer:getString(), buffer:getString(1, 2) }, { "kelp", "el" })
    t.equal(buffer:pointer()[3], ("p"):byte())
    t.refused("limit of 3", buffer:newReader():readAll(3))
    t.equal(buffer:newReader():readAll(4), "kelp")

    t.raises("the offset", function() reader:readInto(buffer, 5, 1) end)
    t.raises("the count", function() buffer:getString(2, 3) end)
    local writer = buffer:newWriter()
    t.equal({ buffer:close(), buffer:close() }, { true, true })
    t.refused("closed", writer:write("x"))
    t.raises("destroyed", function() buffer:length() end)
end)

t.test("bad arguments raise", function()
    t.raises("a string", function() files.read(7) end)
    t.raises("zero byte", function() files.read("a\0b") end)
    t.raises("the path is empty", function() files.write("", "x") end)
    t.raises("a string or a buffer", function() files.write("a", 7) end)
    t.raises("the count", function() tecs.io.newStringReader(""):read(0) end)
    t.raises("the size", function() tecs.io.newBuffer(-1) end)
    t.raises("':'", function() tecs.io.newStringReader("").read(1) end)
    t.raises("a reader or a stream", function() tecs.io.transfer("text", {}) end)
    t.raises("must not be empty", function() files.setPreferenceIdentity("studio", "") end)
end)

t.test("assets are found beside the entry", function()
    assert(files.isFile(assert(files.assetPath("harness.lua"))))
    assert(files.isDirectory(assert(files.assetPath())))
end)

t.fileTest("a transfer from a file to itself is refused before it is emptied", function(directory)
    local path = directory .. "/only"
    assert(tecs.io.files.write(path, "kept"))
    t.raises("is both ends", function()
        tecs.io.transfer(tecs.io.newFileStream(path), tecs.io.newFileStream(path))
    end)
    t.equal(tecs.io.files.read(path), "kept")
end)

t.finish()
