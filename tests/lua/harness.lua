--- The harness of the Lua tests. A file calls `test` for each behaviour and ends with `finish`.
local harness = {}

local failures, total = 0, 0

local function show(value)
    if type(value) ~= "table" or getmetatable(value) then
        return type(value) == "string" and ("%q"):format(value) or tostring(value)
    end
    local parts = {}
    for key, item in pairs(value) do
        parts[#parts + 1] = ("%s = %s"):format(tostring(key), show(item))
    end
    return "{" .. table.concat(parts, ", ") .. "}"
end

--- Plain tables are compared by content, and everything else by identity.
local function same(actual, expected)
    if type(actual) ~= "table" or type(expected) ~= "table" or getmetatable(expected) then
        return type(actual) == type(expected) and actual == expected
    end
    for key, item in pairs(expected) do
        if not same(actual[key], item) then
            return false
        end
    end
    for key in pairs(actual) do
        if expected[key] == nil then
            return false
        end
    end
    return true
end

function harness.equal(actual, expected)
    if not same(actual, expected) then
        error(("expected %s, got %s"):format(show(expected), show(actual)), 2)
    end
end

--- NaN on either side fails.
function harness.within(actual, expected, tolerance)
    local isClose = actual == expected or math.abs(actual - expected) <= tolerance
    if not isClose then
        error(("expected %s within %s, got %s"):format(expected, tolerance, actual), 2)
    end
end

function harness.near(actual, expected)
    -- A tail call, so that the error points at the test.
    return harness.within(actual, expected, 1e-4)
end

--- `action` must raise an error that contains `text` and points at one of its own lines.
function harness.raises(text, action)
    local succeeded, message = pcall(action)
    if succeeded then
        error("expected an error containing " .. show(text), 2)
    elseif not tostring(message):find(text, 1, true) then
        error(("expected an error containing %s, got %s"):format(show(text), show(message)), 2)
    end
    local source = debug.getinfo(action, "S")
    local file, line = message:match("^(.-):(%d+): ")
    line = tonumber(line)
    if file ~= source.short_src or line < source.linedefined or line > source.lastlinedefined then
        error("the error points elsewhere: " .. message, 2)
    end
end

--- For an error that a callback raised somewhere else in the file. Returns the message.
function harness.fails(text, action)
    local succeeded, message = pcall(action)
    if succeeded or not tostring(message):find(text, 1, true) then
        error(("expected an error containing %s, got %s"):format(show(text), show(message)), 2)
    end
    return message
end

function harness.test(name, body)
    total = total + 1
    local passed, message = xpcall(body, debug.traceback)
    if not passed then
        failures = failures + 1
        io.stderr:write(("FAILED %s\n%s\n\n"):format(name, tostring(message)))
    end
end

--- Runs `body(world)` with an ordinary world and with a checked one.
function harness.worldTest(name, body)
    for _, checked in ipairs({ false, true }) do
        harness.test(checked and name .. " (checked)" or name, function()
            body(tecs.ecs.newWorld({ checked = checked, fixedMaxSteps = 100 }))
        end)
    end
end

local names = 0

--- Gives the options a name that no other component has.
function harness.named(options)
    names = names + 1
    options.name = "Component" .. names
    return options
end

--- Collects until nothing is left, compiled code and what it refers to included.
function harness.collect()
    jit.flush()
    for _ = 1, 4 do
        collectgarbage()
    end
end

--- Runs `body`, and returns the text of the log's lines meanwhile.
function harness.logged(body)
    local path = os.tmpname()
    assert(tecs.log.openFile(path))
    body()
    tecs.log.closeFile()
    local file = assert(io.open(path, "rb"))
    local text = file:read("*a")
    file:close()
    os.remove(path)
    return text
end

function harness.finish()
    if failures > 0 or total == 0 then
        error(("%d of %d tests failed"):format(failures, total), 0)
    end
    print(("%d tests passed"):format(total))
end

return harness
