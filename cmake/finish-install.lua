-- Run by `cmake --install` with the built command and the prefix.
local ffi = require("ffi")
ffi.cdef("char *realpath(const char *path, char *resolved);")

local function resolve(path)
    local buffer = ffi.new("char[4096]")
    if ffi.C.realpath(path, buffer) == nil then
        return nil, "cannot find " .. path
    end
    return ffi.string(buffer)
end

require("tecs.internal.shipping.install")(arg[1], arg[2], resolve)
