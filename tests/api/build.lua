--- The build that is under test, as the runner's arguments describe it.
package.path = "../lua/?.lua;" .. package.path

local build = { source = arg[1], tecs = arg[2], readelf = arg[3], libraries = { unpack(arg, 4) } }

--- Runs a program in a folder. Returns its exit code, its output and its error output.
function build.run(folder, ...)
    local result = assert(tecs.io.Process.new({ args = { ... }, cwd = folder })):communicate()
    return result.exit.exitCode, tostring(result.output), tostring(result.errorOutput)
end

--- The output of a program that must succeed.
function build.outputOf(...)
    local code, output, errors = build.run(".", ...)
    assert(code == 0, errors)
    return output
end

return build
