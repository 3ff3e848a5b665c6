// The tabs under the picture.
"use strict";

const LOG_LINES = 500;
const LOG_TAIL_BYTES = 48000;

const panel = byId("panel");
const cell = (content, className = "") => element("td", { className }, content);
const heading = (text, className = "") => element("th", { className }, text);
const tableRow = (...cells) => element("tr", {}, ...cells);

let earlierSystems = new Map();

// A mean since the last refresh, which is steadier than the latest turn.
function recentMs(system) {
  const earlier = earlierSystems.get(system.name);
  return earlier && system.turns > earlier.turns
    ? (system.totalMs - earlier.totalMs) / (system.turns - earlier.turns)
    : system.enabled ? system.lastMs : 0;
}

function makeSystemRow({ name, phase, enabled }) {
  const onchange = () => act(enabled ? "systems_stop" : "systems_start", { name });
  const toggle = element("input", { type: "checkbox", checked: enabled, name, onchange });
  return tableRow(cell(element("label", {}, toggle, " ", name)), cell(phase, "dim"),
    cell("", "number"), cell("", "number dim"), cell(element("meter", {})));
}

function showSystems({ systems }) {
  rebuild(panel, ["systems", systems.map(({ name, enabled }) => [name, enabled])], () => [
    element("table", {}, tableRow(heading("System"), heading("Phase"), heading("ms", "number"),
      heading("longest", "number"), heading("")), ...systems.map(makeSystemRow)),
  ]);
  const times = systems.map(recentMs);
  const total = times.reduce((sum, time) => sum + time, 0);
  systems.forEach((system, index) => {
    const { cells } = panel.firstChild.rows[index + 1];
    cells[2].textContent = times[index].toFixed(3);
    cells[3].textContent = system.longestMs.toFixed(3);
    cells[4].firstChild.value = total > 0 ? times[index] / total : 0;
  });
  earlierSystems = new Map(systems.map((system) => [system.name, system]));
}

function showArchetypes({ archetypes, matched: all }) {
  const makeRow = ({ id, count, rowBytes, components }) => tableRow(
    cell(link(components.join(", ") || "(none)", () => showEntities(`archetype:${id}`))),
    cell(grouped(count), "number"), cell(grouped(Math.ceil(count * rowBytes / 1024)), "number dim"));
  rebuild(panel, ["archetypes", archetypes, all], () => [
    element("table", {}, tableRow(heading(`Components (${archetypes.length} of ${all})`),
      heading("entities", "number"), heading("KiB", "number")), ...archetypes.map(makeRow)),
  ]);
}

function showStates({ stack, states }) {
  const button = (text, tool, values) =>
    element("button", { onclick: () => act(tool, values) }, text);
  rebuild(panel, ["states", stack, states], () => [
    element("p", {}, span("dim", "Stack: "), stack.join(" › ") || "empty", " ",
      stack.length > 0 ? button("Pop", "states_pop") : null),
    element("p", {}, ...states.flatMap((name) =>
      [button(`Push ${name}`, "states_push", { name }), " "])),
  ]);
}

const log = { offset: null, lines: [], count: 0 };

async function fetchLog() {
  let page = await call("get_logs", { after: log.offset ?? 0 });
  if (page.size - page.offset > LOG_TAIL_BYTES) {
    page = await call("get_logs", { after: page.size - LOG_TAIL_BYTES });
  }
  log.offset = page.offset;
  log.count += page.lines.length;
  log.lines = [...log.lines, ...page.lines].slice(-LOG_LINES);
}

function showLog() {
  const follows = !panel.shown?.startsWith('["log"') ||
    panel.scrollTop + panel.clientHeight >= panel.scrollHeight - 8;
  rebuild(panel, ["log", log.count], () => log.lines.map(({ time, level, logger, message }) =>
    element("div", { className: `line ${level}` },
      span("dim", `${time ? new Date(time * 1000).toLocaleTimeString("en-GB") : ""} ${logger} `),
      message)));
  if (follows) {
    panel.scrollTop = panel.scrollHeight;
  }
}

const tabs = {
  Systems: [() => call("systems_list", { disabled: true }), showSystems],
  Archetypes: [() => call("archetypes_list", { limit: 200 }), showArchetypes],
  States: [() => call("states_info"), showStates],
  Log: [fetchLog, showLog],
};
let chosenTab;

const refreshPanel = poll(async () => {
  const tab = chosenTab;
  const [fetchData, show] = tabs[tab];
  const data = await fetchData();
  if (tab === chosenTab) {
    show(data);
  }
}, 600);

function chooseTab(tab) {
  chosenTab = tab;
  rebuild(panel, null, () => []);
  rebuild(byId("tabs"), tab, () => Object.keys(tabs).map((name) => element("button",
    { className: name === tab ? "chosen" : "", onclick: () => chooseTab(name) }, name)));
  refreshPanel();
}

chooseTab("Systems");
