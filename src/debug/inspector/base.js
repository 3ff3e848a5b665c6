// Calling tools, and building the page. What a game says only ever becomes text nodes.
"use strict";

const token = new URLSearchParams(location.search).get("token");
const byId = (id) => document.getElementById(id);
const grouped = (number) => number.toLocaleString("en");
const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== null));
  return made;
}

const span = (className, text) => element("span", { className }, text);
const link = (text, onclick, title = "") =>
  element("button", { className: "plain", onclick, title }, text);

// Leaves the nodes alone while `key` stays the same, so that focus and clicks survive a refresh.
function rebuild(parent, key, build) {
  const text = JSON.stringify(key);
  if (parent.shown !== text) {
    parent.shown = text;
    parent.replaceChildren(...build());
  }
}

async function callForContent(name, values = {}) {
  const response = await fetch("/mcp", {
    method: "POST",
    headers: { "Authorization": `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify({
      jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: values },
    }),
  });
  if (!response.ok) {
    throw new Error(await response.text());
  }
  const { result, error } = await response.json();
  if (error || result.isError) {
    const cause = result?.structuredContent;
    throw Object.assign(new Error(error?.message ?? cause.error), { cause });
  }
  return result;
}

const call = async (name, values) => (await callForContent(name, values)).structuredContent;

let noticeTimer;

function notify(text) {
  Object.assign(byId("notice"), { textContent: text, hidden: false });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => { byId("notice").hidden = true; }, 6000);
}

const pollers = [];

// Runs `refresh` over and over, and less often the longer it takes, so that a huge world is not
// slowed by being looked at. Returns a function that runs it as soon as may be.
function poll(refresh, interval) {
  let wake = () => {};
  let due = false;
  (async () => {
    for (await sleep(0); ; due = false) {
      const start = performance.now();
      if (!document.hidden) {
        // The header tells of a game that is gone, parked or crashed.
        await refresh().catch(() => {});
      }
      if (!due) {
        const pause = Math.max(interval, Math.min(5000, 4 * (performance.now() - start)));
        await Promise.race([sleep(pause), new Promise((resolve) => { wake = resolve; })]);
      }
    }
  })();
  const hurry = () => {
    due = true;
    wake();
  };
  pollers.push(hurry);
  return hurry;
}

// A call that the user asked for: its failure is shown, and the page catches up after it.
async function act(name, values, tries = 20) {
  try {
    return await call(name, values);
  } catch (failure) {
    if (failure.cause?.retryable && tries > 0) {
      await sleep(50);
      return await act(name, values, tries - 1);
    }
    notify(failure.message);
    return null;
  } finally {
    pollers.forEach((hurry) => hurry());
  }
}
