return {
    check = function(page)
        local files = tecs.io.files
        assert(files.createDirectory("pong/src") and files.createDirectory("pong/assets"))
        assert(files.write("pong/tecs.lua", page.last.code))
        assert(files.write("pong/src/main.lua", "io.write(42)"))
        local args = { os.getenv("TECS_COMMAND"), "run", "pong" }
        local result = tecs.io.Process.new({ args = args, stderr = "stdout" }):communicate()
        assert(result.output == "42", result.output)
    end,
}
