// The list of entities. It asks only for the rows in view, however many there are.
"use strict";

const ROW_HEIGHT = 26;
// Browsers cap an element's height, so past this a pixel of scrolling covers more rows.
const MAX_EXTENT = 8000000;

const list = byId("list");
let trail = [];
let matched = 0;

const rowsInView = () => Math.max(1, Math.floor(list.clientHeight / ROW_HEIGHT));

function firstRow() {
  const travel = list.scrollHeight - list.clientHeight;
  const last = Math.max(0, matched - rowsInView());
  return travel > 0 ? Math.min(last, Math.round(list.scrollTop / travel * last)) : 0;
}

// A search covers the whole world; without one, the list is one level of the hierarchy.
function currentFilter() {
  const words = byId("search").value.split(/\s+/).filter((word) => word !== "");
  if (words.length === 0) {
    return { parent: trail.at(-1)?.entity ?? 0 };
  }
  const after = (prefix) =>
    words.filter((word) => word.startsWith(prefix)).map((word) => word.slice(prefix.length));
  return {
    include: after("has:"),
    archetype: after("archetype:").map(Number)[0],
    search: words.filter((word) => !/^(has|archetype):/.test(word)).join(" "),
  };
}

function showEntities(search, parents = []) {
  byId("search").value = search;
  trail = parents;
  list.scrollTop = 0;
  refreshList();
}

function makeRow(row) {
  const open = () => showEntities("", [...(byId("search").value ? [] : trail), row]);
  return element("div", {
    className: row.entity === chosenEntity ? "row chosen" : "row",
    entity: row.entity,
    title: row.types.join(", "),
    onpointerdown: () => chooseEntity(row.entity),
  }, span("id", row.entity), row.name === undefined ? null : span("name", row.name),
  span("types", row.types.filter((type) => type !== "Name").join(", ")),
  row.children ? link(`${grouped(row.children)} ›`, open, "Show its children") : null);
}

const makeTrail = () => [
  link("World", () => showEntities("")),
  ...trail.flatMap((row, depth) =>
    ["›", link(row.name ?? row.entity, () => showEntities("", trail.slice(0, depth + 1)))]),
];

const refreshList = poll(async () => {
  const filter = currentFilter();
  const ask = () => call("query",
    { ...filter, offset: firstRow(), limit: Math.min(1000, rowsInView()), values: false });
  const page = await ask().catch((failure) => {
    if (!failure.cause || failure.cause.retryable || failure.cause.crashed) {
      throw failure;
    }
    return { matched: 0, entities: [], problem: failure.message };
  });
  const offset = firstRow();
  matched = page.matched;
  byId("extent").style.height = `${Math.min(matched * ROW_HEIGHT, MAX_EXTENT)}px`;
  byId("matched").textContent = grouped(matched);
  rebuild(byId("trail"), trail, makeTrail);
  rebuild(byId("rows"), [page.entities, page.problem], () => page.entities.length > 0
    ? page.entities.map(makeRow)
    : [element("p", { className: "dim", style: "padding: 0 14px" }, page.problem ?? "No entities.")]);
  if (page.entities.length === 0 && offset !== firstRow()) {
    refreshList();
  }
}, 700);

list.onscroll = refreshList;
byId("search").oninput = ({ target }) => showEntities(target.value, trail);

list.onkeydown = (event) => {
  const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const rows = [...byId("rows").children];
  const next = rows[rows.findIndex(({ entity }) => entity === chosenEntity) + direction];
  if (next?.entity) {
    event.preventDefault();
    chooseEntity(next.entity);
  }
};
