--- Checks the manual's links to files, headings and pictures. Links to the web are not followed.
package.path = "../lua/?.lua;" .. package.path
local harness, pages = require("harness"), require("pages")
local test, equal, files = harness.test, harness.equal, tecs.io.files

local root = arg[1]

--- As GitHub makes them: a repeated heading gets a number.
local function anchorsOf(page)
    local anchors, repeats = {}, {}
    for _, line in ipairs(page.prose) do
        local heading = line:match("^#+%s+(.-)%s*$")
        if heading then
            local name = heading:gsub("%]%b()", ""):lower():gsub("[^%w _\128-\255-]", "")
            name = name:gsub(" ", "-")
            anchors[repeats[name] and name .. "-" .. repeats[name] or name] = true
            repeats[name] = (repeats[name] or 0) + 1
        end
    end
    return anchors
end

local function resolve(from, relative)
    if relative == "" then
        return from
    end
    local parts = {}
    for part in (from:gsub("[^/]*$", "", 1) .. relative):gmatch("[^/]+") do
        if part == ".." and #parts > 0 then
            table.remove(parts)
        elseif part ~= "." then
            table.insert(parts, part)
        end
    end
    return table.concat(parts, "/")
end

local function linksOf(page)
    local links = {}
    for number, line in ipairs(page.prose) do
        for target in line:gsub("%b``", ""):gmatch("%]%(([^%s)]+)") do
            if not target:find("^%a+:") then
                local relative, anchor = target:match("^([^#]*)#?(.*)$")
                local place = ("%s:%d: %s"):format(page.path, number, target)
                local path = resolve(page.path, relative)
                table.insert(links, { path = path, anchor = anchor, place = place })
            end
        end
    end
    return links
end

local paths, links, anchors = pages.list(root), {}, {}
for _, path in ipairs(paths) do
    local page = pages.read(root, path)
    links[path], anchors[path] = linksOf(page), anchorsOf(page)
end

local reached = {}

local function visit(path)
    if not reached[path] then
        reached[path] = true
        for _, link in ipairs(links[path] or {}) do
            visit(link.path)
        end
    end
end

visit("README.md")

test("every link leads to a file, and to a heading if it names one", function()
    local broken = {}
    for _, path in ipairs(paths) do
        for _, link in ipairs(links[path]) do
            local hasAnchor = link.anchor == "" or (anchors[link.path] or {})[link.anchor]
            if not hasAnchor or not files.exists(root .. "/" .. link.path) then
                table.insert(broken, link.place)
            end
        end
    end
    equal(broken, {})
end)

test("every page and picture can be reached from the README", function()
    local lost = {}
    for _, name in ipairs(assert(files.glob(root .. "/docs"))) do
        if not reached["docs/" .. name] and files.isFile(root .. "/docs/" .. name) then
            table.insert(lost, name)
        end
    end
    equal(lost, {})
end)

harness.finish()
