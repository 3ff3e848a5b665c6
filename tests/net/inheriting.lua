-- A child of the process tests, whose own child shares its output.
io.write("before\n")
assert(tecs.io.Process.new({ args = { "echo", "child" }, stdout = "inherit" })):wait()
io.write("after\n")
