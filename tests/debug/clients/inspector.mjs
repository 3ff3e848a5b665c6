// Chromium uses the inspector as a person would.
import assert from "node:assert/strict";
import { existsSync, mkdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { require, startGame } from "./support.mjs";

const { chromium } = require("playwright-core");
const executablePath = process.env.PATH.split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
  .find(existsSync);

async function open(context, flags) {
  const game = await startGame(context, "examples/inspect.lua", flags);
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  context.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => {
    if (!request.url().startsWith(game.url.origin) && !request.url().startsWith("data:")) {
      problems.push(request.url());
    }
  });
  await page.goto(game.url.href);
  const call = (name, values) => page.evaluate((words) => call(...words), [name, values]);
  const see = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
  const photograph = async (name) => {
    if (process.env.PICTURES) {
      mkdirSync(process.env.PICTURES, { recursive: true });
      await page.screenshot({ path: join(process.env.PICTURES, `${name}.png`) });
    }
  };
  return { page, problems, call, see, photograph };
}

test("it edits a field, steps, rewinds and switches a system", async (context) => {
  const { page, problems, call, see, photograph } = await open(context, ["--offscreen", "--debug"]);
  await page.click("#pause");
  await see("#status", "paused");
  await page.locator(".row", { hasText: "Sun" }).getByTitle("Show its children").click();
  await page.locator(".row", { hasText: "Azure" }).filter({ hasNotText: "path" }).click();
  const radius = page.locator('[name="Orbit.radius"]');
  assert.equal(await radius.inputValue(), "225");
  await radius.fill("150");
  await radius.press("Enter");

  const { frame } = await call("clock_info");
  await page.click("#step");
  await see("#frame", new RegExp(`^${frame + 1}$`));
  const { components } = (await call("query", { search: "Azure", include: ["Orbit"] })).entities[0];
  const { x, y } = components.Transform2D;
  assert.ok(Math.abs(Math.hypot(x - 640, y - 360) - 150) < 0.01);

  await page.locator("#rewind").fill("0");
  await page.waitForFunction(() => document.querySelector('[name="Orbit.radius"]').value === "225");
  assert.ok((await call("clock_info")).frame < frame);
  await page.click("#pause");
  await see("#status", "running");
  await page.locator("#picture:visible").waitFor();
  await page.locator('[name="Name.value"]').scrollIntoViewIfNeeded();
  await page.waitForTimeout(2500);
  await photograph("inspector");

  await page.uncheck('[name="game.Orbit"]');
  await page.waitForFunction(() => panel.shown.includes('["game.Orbit",false]'));
  await page.locator('[name="Transform2D.scaleX"]').fill("wide");
  await page.keyboard.press("Enter");
  await see("#notice", "Transform2D.scaleX: expected a number");
  assert.deepEqual(problems, []);
});

test("it shows HTML as text, a million entities and a crash", async (context) => {
  const { page, problems, call, see, photograph } = await open(context, ["--headless"]);
  const markup = "<img src=x id=planted><b>bold</b>";
  await call("spawn", { components: { Name: markup } });
  await call("run_lua", { code: `tecs.log.get("game"):warn(${JSON.stringify(markup)})` });
  await page.locator(".row", { hasText: markup }).click();
  await see("h2", markup);
  await page.getByRole("button", { name: "Log" }).click();
  await see(".line", markup);
  assert.equal(await page.locator("#planted").count(), 0);

  await call("run_lua", { code: `for index = 1, 1000000 do
    world:spawn(tecs.ecs.Name("rock " .. index), tecs.Transform2D(index, 0)) end` });
  await see("#matched", "1,000,007");
  await page.locator("#list").evaluate((list) => { list.scrollTop = list.scrollHeight; });
  await see(".row", "rock 1000000");
  await photograph("million");
  assert.ok(await page.locator(".row").count() < 40);
  await page.fill("#search", "ROCK 765432");
  await see("#matched", /^1$/);

  await call("run_lua", { code: `world:addSystem({ name = "Faulty", phase = tecs.ecs.phases.Update,
    run = function() if not failed then failed = true; error("planted fault") end end })` });
  await see("#traceback", "planted fault");
  await photograph("crash");
  await page.click("#recover");
  await see("#status", "running");
  assert.deepEqual(problems, []);
});
