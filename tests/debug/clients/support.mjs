// Starts games for the checks, each with a home folder and a port of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const tecs = process.env.TECS;
export const require = createRequire(join(process.env.PACKAGES, "index.js"));
export const inProject = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

const home = mkdtempSync(join(tmpdir(), "tecs-clients-"));
process.on("exit", () => rmSync(home, { recursive: true, force: true }));

export const environment = {
  ...process.env, HOME: home, XDG_DATA_HOME: home, TECS_MCP_TOKEN: "", SDL_AUDIO_DRIVER: "dummy",
};

// The game ends with the test, if not before.
export async function startGame(test, entry, flags, port = 0) {
  const words = ["run", inProject(entry), "--mcp-port", String(port), ...flags];
  const child = spawn(tecs, words, { env: environment, stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(child, "exit");
  const stop = () => {
    child.kill();
    return ended;
  };
  test.after(stop);
  let log = "";
  const url = await new Promise((resolve, reject) => {
    ended.then(() => reject(new Error(`the game ended:\n${log}`)));
    child.stderr.on("data", (bytes) => {
      log += bytes;
      const found = log.match(/inspector at (\S+)\n/);
      if (found) {
        resolve(new URL(found[1]));
      }
    });
  });
  return { url, port: url.port, token: url.searchParams.get("token"), stop };
}
