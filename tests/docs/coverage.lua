--- Finds the lines of blocks that never ran, where a wrong name would go unnoticed.
local util = require("jit.util")
local coverage = {}

local missed = {}

local function addLines(lines, prototype)
    local info = util.funcinfo(prototype)
    for position = 1, info.bytecodes - 1 do
        lines[util.funcinfo(prototype, position).currentline] = true
    end
    for index = 1, info.gcconsts do
        local constant = util.funck(prototype, -index)
        if type(constant) == "proto" then
            addLines(lines, constant)
        end
    end
end

function coverage.expect(block, chunk)
    local lines = {}
    addLines(lines, chunk)
    local number = block.line
    for text in block.code:gmatch("(.-)\n") do
        -- A function that returns early has code at its `end` which cannot run.
        missed[block.page .. ":" .. number] = lines[number] and not text:find("^%s*end%f[%W]")
        number = number + 1
    end
end

function coverage.start()
    jit.off()
    debug.sethook(function(_, line)
        missed[debug.getinfo(2, "S").short_src .. ":" .. line] = nil
    end, "l")
end

function coverage.finish()
    debug.sethook()
    local places = {}
    for place, isMissed in pairs(missed) do
        places[#places + 1] = isMissed and place or nil
    end
    table.sort(places)
    assert(#places == 0, "the page's context must make these run: " .. table.concat(places, ", "))
end

return coverage
