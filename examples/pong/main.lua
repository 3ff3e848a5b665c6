-- Pong for two processes, over UDP. Up and Down, or W and S, move; Escape quits.
--
--     tecs run examples/pong -- host [PORT [ADDRESS]]    0.0.0.0 lets other machines join
--     tecs run examples/pong -- join [PORT [ADDRESS]]
--
-- The host plays the match and sends all of it on every step, and the guest sends its stick. So a
-- lost datagram needs no repair: the next one replaces it.
local court, link, rules = require("court"), require("link"), require("rules")
local log, phases = tecs.log.get("pong"), tecs.ecs.phases

local role, port, address = arg[1] or "host", tonumber(arg[2] or 47800), arg[3] or "127.0.0.1"
assert(role == "host" or role == "join", "the first argument is host or join")

local function stickOf(input)
    local down = input:keyDown("Down") or input:keyDown("S")
    local up = input:keyDown("Up") or input:keyDown("W")
    return (down and 1 or 0) - (up and 1 or 0)
end

local function hostStep(match)
    local peer, guestStick = link.host(port, address), 0
    log:info("hosting on port %d; to start the match, run this again with `-- join`", peer.port)
    return function(stick, dt)
        local news = peer:receive(1)
        guestStick = news and math.max(-1, math.min(news[1], 1)) or guestStick
        if peer.connected then
            rules.step(match, stick, guestStick, dt)
            peer:send(rules.pack(match))
        end
    end
end

local function guestStep(match)
    local peer = link.join(port, address)
    return function(stick)
        peer:send({ stick })
        local news = peer:receive(#rules.FIELDS)
        if news then
            rules.unpack(match, news)
        end
    end
end

local function plugin(world, app)
    local match, score = rules.newMatch(), "0 : 0"
    local step = (role == "host" and hostStep or guestStep)(match)
    local show = court.build(world)

    world:addSystem({ name = "pong.Play", phase = phases.FixedUpdate, run = function(dt)
        step(stickOf(app.input), dt)
        show(match)
        local latest = ("%d : %d"):format(match.leftScore, match.rightScore)
        if latest ~= score then
            score = latest
            log:info("the score is %s", score)
        end
        if app.input:keyPressed("Escape") then
            app:requestQuit()
        end
    end })
end

local title = role == "host" and "Pong: you are on the left" or "Pong: you are on the right"
local window = { title = title, width = rules.WIDTH, height = rules.HEIGHT }
return tecs.newApplication({ plugin = plugin, window = window })
