// The official SDK calls every tool: over HTTP and through `tecs mcp`, with and without a handshake.
import assert from "node:assert/strict";
import { test } from "node:test";
import { environment, require, startGame, tecs } from "./support.mjs";

const GAME = "tests/debug/clients/game.lua";
const identity = { name: "check", version: "1" };

const sdks = {
  "2025-11-25": {
    ...require("@modelcontextprotocol/sdk/client/index.js"),
    ...require("@modelcontextprotocol/sdk/client/streamableHttp.js"),
    ...require("@modelcontextprotocol/sdk/client/stdio.js"),
  },
  "2026-07-28": {
    ...require("@modelcontextprotocol/client"),
    ...require("@modelcontextprotocol/client/stdio"),
    options: { versionNegotiation: { mode: { pin: "2026-07-28" } } },
  },
};

const transports = {
  HTTP: (sdk, game) => new sdk.StreamableHTTPClientTransport(new URL("/mcp", game.url),
    { requestInit: { headers: { Authorization: `Bearer ${game.token}` } } }),
  stdio: (sdk, game) => new sdk.StdioClientTransport(
    { command: tecs, args: ["mcp"], env: { HOME: environment.HOME, TECS_MCP_PORT: game.port } }),
};

async function connect(context, sdk, transport) {
  const client = new sdk.Client(identity, sdk.options);
  await client.connect(transport);
  context.after(() => client.close());
  return client;
}

async function callEveryTool(client) {
  const uncalled = new Set((await client.listTools()).tools.map(({ name }) => name));
  // Each member of `expected` is a value, or a function that judges one.
  async function call(name, values, expected) {
    const { content, structuredContent, isError } = await client.callTool({ name, arguments: values });
    assert.ok(!isError, `${name}: ${content[0].text}`);
    assert.deepEqual(JSON.parse(content[0].text), structuredContent);
    for (const [key, wanted] of Object.entries(expected)) {
      const value = structuredContent[key];
      const holds = typeof wanted === "function" ? wanted(value) : value === wanted;
      assert.ok(holds, `${name}: ${key} in ${content[0].text}`);
    }
    uncalled.delete(name);
    return { ...structuredContent, content };
  }
  const some = (list) => list.length > 0;
  const named = (wanted) => (list) => list.some(({ name }) => name === wanted);

  await call("ping", {}, { pong: true });
  await call("context", {}, { mode: "offscreen", crashed: false });
  await call("capabilities", {}, { lua: true, physics: true });
  await call("help", {}, { commands: (all) => "query" in all });
  await call("describe", { command: "ping" }, { whenParked: true });
  await call("get_logs", { contains: "inspector" }, { lines: some });
  await call("profile_start", { intervalMs: 1 }, { started: true });
  await call("profile_stop", {}, { path: (path) => path.endsWith("/profile.collapsed") });
  await call("clear_crash", {}, { cleared: false });
  await call("send_event", { kind: "keyDown", scancode: "A" }, { sent: (e) => e.scancode === "A" });
  await call("run_lua", { code: "1 + 1" }, { returned: 1, values: ([sum]) => sum === 2 });
  await call("stats", {}, { entities: 1 });
  await call("components_info", {}, { components: named("Transform2D") });

  const { entity } = await call("spawn", { components: { Name: "new" } }, {});
  const component = "Transform2D";
  await call("set", { entity, component, values: { x: 5 } }, { values: ({ x }) => x === 5 });
  await call("modify", { entity, component, values: { y: 6 } }, { values: ({ x, y }) => x + y === 11 });
  await call("query", { include: ["Name"] }, { matched: 2 });
  const { archetype } = await call("info", { entity }, { name: "new" });
  await call("archetypes_info", { id: archetype }, { count: 1 });
  await call("remove", { entity, component }, { skipped: false });
  await call("despawn", { entity }, { skipped: false });

  await call("systems_stop", { name: "game.Idle" }, { enabled: false });
  await call("systems_start", { name: "game.Idle" }, { enabled: true });
  await call("systems_info", { name: "game.Idle" }, { phase: "Update" });
  await call("systems_list", {}, { systems: named("game.Idle") });
  await call("states_push", { name: "menu" }, { current: "menu" });
  await call("states_info", {}, { stack: some });
  await call("states_pop", {}, { current: null });
  await call("archetypes_list", {}, { matched: 1 });
  await call("resources_list", {}, { resources: named("score") });
  await call("resources_info", { name: "score" }, { value: ({ points }) => points === 3 });
  const { path } = await call("snapshot_save", {}, {});
  await call("snapshot_load", { path }, { entities: 1 });
  const { frame } = await call("clock_pause", {}, { paused: true });
  await call("clock_step", { frames: 3 }, { frame: frame + 3 });
  await call("clock_info", {}, { frame: frame + 3 });
  const { frames } = await call("rewind_info", {}, { frames: some });
  await call("rewind", { frame: frames.at(-1) }, { frame: frames.at(-1) });
  await call("clock_resume", {}, { paused: false });

  await call("render_info", {}, { width: 64 });
  const shot = await call("screenshot", {}, { width: 64 });
  assert.equal(Buffer.from(shot.content[1].data, "base64").toString("latin1", 1, 4), "PNG");
  await call("screenshot_info", { id: shot.id }, { path: shot.path });
  await call("sample_pixels", { points: [[32, 32]] }, { pixels: ([{ r, g }]) => r === 255 && g === 0 });
  await call("camera_move", { zoom: 2 }, { zoom: 2 });
  await call("camera_info", {}, { zoom: 2, x: 32 });
  await call("layers_list", {}, { layers: some });
  await call("layers_info", { layer: 2 }, { parallax: 1 });
  await call("materials_list", {}, { materials: named("star") });
  await call("materials_info", { name: "star" }, { builtin: true });
  await call("physics_info", {}, { bodies: 1 });
  await call("physics_raycast", { x1: 0, y1: 32, x2: 64, y2: 32 }, { hit: true, x: 24 });
  await call("audio", {}, { clips: some });
  const assets = "../../../examples/";
  await call("reload_sound", { path: `${assets}lantern/assets/sounds/jump.ogg` }, { reloaded: some });
  await call("reload_image", { path: `${assets}animation/coin.png` }, { reloaded: some });
  await call("reload_shaders", {}, { reloaded: some });
  await call("watch", { enabled: true, poll: true }, { enabled: true, changes: 0 });
  assert.deepEqual([...uncalled], []);
}

for (const [revision, sdk] of Object.entries(sdks)) {
  for (const [name, makeTransport] of Object.entries(transports)) {
    test(`every tool answers over ${name}, in revision ${revision}`, async (context) => {
      const game = await startGame(context, GAME, ["--offscreen", "--debug"]);
      await callEveryTool(await connect(context, sdk, makeTransport(sdk, game)));
    });
  }
}

test("the bridge starts before the game, and follows it across a restart", async (context) => {
  const sdk = sdks["2025-11-25"];
  const first = await startGame(context, GAME, ["--headless"]);
  await first.stop();
  const client = await connect(context, sdk, transports.stdio(sdk, first));
  assert.equal(client.getServerVersion().name, "tecs");
  assert.equal((await client.callTool({ name: "ping" })).structuredContent.retryable, true);
  for (let run = 0; run < 2; run++) {
    const game = await startGame(context, GAME, ["--headless"], first.port);
    assert.equal((await client.callTool({ name: "ping" })).structuredContent.pong, true);
    await game.stop();
  }
});
