std = "luajit"
max_line_length = 100
read_globals = { "tecs" }
self = false

-- A callback names the arguments that it is given, used or not.
files["tests"] = { unused_args = false }
files["examples"] = { unused_args = false }
