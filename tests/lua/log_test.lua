-- The log, from Lua.
local harness = require("harness")
local equal, raises = harness.equal, harness.raises
local log = tecs.log

--- "level logger message" for each line that `action` logs.
local function linesOf(action)
    local path = os.tmpname()
    log.setLevel(log.INFO)
    assert(log.openFile(path))
    action()
    local lines = {}
    for line in io.lines(path) do
        local pattern = '^{"time":[%d.]+,"level":"(.-)","logger":"(.-)","message":"(.*)"}$'
        lines[#lines + 1] = table.concat({ line:match(pattern) }, " ")
    end
    log.closeFile()
    os.remove(path)
    return lines
end

harness.test("a name has one logger, with a method for each level", function()
    local logger = log.get("game")
    assert(logger == log.get("game") and logger ~= log.get("other"))
    local names = { "trace", "verbose", "debug", "info", "warn", "error", "critical" }
    for level, name in ipairs(names) do
        equal(log[name:upper()], level)
        equal(linesOf(function()
            logger:setLevel(name)
            logger[name](logger, "%d%s", level, "!")
        end), { ("%s game %d!"):format(name, level) })
    end
end)

harness.test("a line is formatted only if it is emitted and has arguments", function()
    local logger = log.get("game")
    equal(linesOf(function()
        logger:debug("%d", "no number")
        logger:info("100%d")
        logger:info("a\0b")
        logger:info(nil)
    end), { "info game 100%d", "info game a\\\\0b", "info game nil" })
    raises("cannot format", function() logger:info("%d", "no number") end)
end)

harness.test("the shared level resets every logger", function()
    local logger = log.get("game")
    logger:setLevel(log.TRACE)
    log.setLevel(log.ERROR)
    equal({ logger:enabled(log.WARN), logger:enabled("error") }, { false, true })
end)

harness.test("bad arguments raise, and a file that cannot open gives the reason", function()
    raises("the name", function() log.get(nil) end)
    raises("the level", function() log.setLevel(0) end)
    raises("logger", function() log.get("game").info("text") end)
    local opened, reason = log.openFile("absent/log.jsonl")
    assert(opened == false and reason:find("absent/log.jsonl"))
end)

harness.finish()
