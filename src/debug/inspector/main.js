// The header, the picture and the rewind slider.
"use strict";

const PICTURE_WIDTH = 800;

const slider = byId("rewind");
let game = null;
let keptFrames = [];
let rateSample = null;

function showStatus(status) {
  Object.assign(byId("status"), { textContent: status, className: `badge ${status}` });
}

function showRate() {
  const now = performance.now();
  if (rateSample === null || now - rateSample.time > 1000 || game.paused) {
    const rate = rateSample && (game.frame - rateSample.frame) * 1000 / (now - rateSample.time);
    byId("rate").textContent = game.paused ? 0 : Math.max(0, Math.round(rate));
    rateSample = { time: now, frame: game.frame };
  }
}

poll(async () => {
  game = await call("context").catch(() => null);
  if (game === null) {
    showStatus("disconnected");
    return;
  }
  showStatus(["crashed", "paused", "parked", "suspended"].find((flag) => game[flag]) ?? "running");
  showRate();
  byId("game").textContent = game.name ?? "";
  byId("frame").textContent = game.frame;
  byId("total").textContent = grouped(game.entities);
  byId("pause").textContent = game.paused ? "Resume" : "Pause";
  byId("crash").hidden = !game.crashed;
  if (byId("traceback").textContent !== (game.traceback ?? "")) {
    byId("traceback").textContent = game.traceback ?? "";
  }
}, 250);

poll(async () => {
  const isHeadless = ["headless", null].includes(game?.mode);
  byId("caption").textContent = isHeadless ? "No picture: the game is headless." : "";
  if (game !== null && !isHeadless) {
    const { content } = await callForContent("screenshot", { save: false, maxWidth: PICTURE_WIDTH });
    byId("picture").src = `data:image/png;base64,${content[1].data}`;
  }
  byId("picture").hidden = isHeadless || !byId("picture").src;
}, 300);

let isDragging = false;
let wantedFrame = null;

poll(async () => {
  const { enabled, frames, frame, problem } = await call("rewind_info");
  if (isDragging || wantedFrame !== null) {
    return;
  }
  keptFrames = frames;
  slider.disabled = frames.length === 0;
  slider.title = problem ?? (enabled ? "Drag to rewind" : "Run the game with --debug to rewind");
  slider.max = Math.max(0, frames.length - 1);
  slider.value = frames.findLastIndex((kept) => kept <= frame);
}, 500);

// One rewind is under way at a time, and the next goes to wherever the slider is by then.
slider.oninput = async () => {
  const isBusy = wantedFrame !== null;
  wantedFrame = keptFrames[slider.value];
  for (let frame = null; !isBusy && frame !== wantedFrame;) {
    frame = wantedFrame;
    await act("rewind", { frame });
  }
  wantedFrame = isBusy ? wantedFrame : null;
};
slider.onpointerdown = () => { isDragging = true; };
onpointerup = () => { isDragging = false; };

byId("pause").onclick = () => act(game?.paused ? "clock_resume" : "clock_pause");
byId("step").onclick = () => act("clock_step");
byId("recover").onclick = () => act("clear_crash");

onkeydown = (event) => {
  const button = { " ": "pause", ".": "step" }[event.key];
  if (button && !event.target.matches("input, select, button")) {
    event.preventDefault();
    byId(button).click();
  }
};
