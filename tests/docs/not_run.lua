--- The blocks that are compiled and never run: those of `page` that contain `text`.
local notRun = {}

notRun.list = {
    { page = "docs/application.md", text = "openFile(", reason = "it opens a dialog" },
    { page = "docs/editor.md", text = "rotaton", reason = "it shows mistakes on purpose" },
    { page = "docs/io/http.md", text = "https://example.com", reason = "it names a real host" },
}

--- A block that matches one of these may reach beyond the test, and fails until it is listed.
local HAZARDS = {
    "%a://", "connect%s*%(", "resolve%s*%(", "0%.0%.0%.0", '"::"', "[Mm]icrophone", "tecs_dialog_",
    "platform%.%a+File", "openFolder", "messageBox", "message_box",
}

function notRun.entryOf(block)
    for _, entry in ipairs(notRun.list) do
        if entry.page == block.page and block.code:find(entry.text, 1, true) then
            return entry
        end
    end
end

function notRun.allows(block)
    if notRun.entryOf(block) then
        return false
    end
    for _, pattern in ipairs(HAZARDS) do
        local hazard = block.code:match(pattern)
        if hazard then
            error(("%s: '%s' may reach beyond the test; list the block in tests/docs/not_run.lua")
                :format(block.place, hazard), 0)
        end
    end
    return true
end

return notRun
