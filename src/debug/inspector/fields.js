// The chosen entity's components, as fields to edit.
"use strict";

let chosenEntity = null;
let componentTypes = new Map();
let editors = [];

const isObject = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

// Every value that gets an input, with the keys that lead to it and its description, if it has one.
function leavesOf(object, fields, path = []) {
  return Object.entries(object).flatMap(([key, value]) => {
    const field = fields?.find(({ name }) => name === key);
    return isObject(value) && Object.keys(value).length > 0
      ? leavesOf(value, field?.fields, [...path, key])
      : [{ path: [...path, key], field, value }];
  });
}

// One for each component, or for each edge of a relationship.
function cardsOf(components) {
  return Object.entries(components).flatMap(([name, value]) => [value].flat().map((values) => {
    const type = componentTypes.get(name);
    const edge = type?.relationship === "many" ? { target: values.target } : {};
    return { name, edge, leaves: leavesOf(values, type?.fields) };
  }));
}

const isText = ({ field, value }) =>
  ["string", "named"].includes(field?.type) || typeof value === "string" && !["float", "double"].includes(field?.type);

function parseTyped(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : text;
  }
}

function makeInput({ field, value }) {
  if (field?.choices && !field.count) {
    return element("select", {}, ...field.choices.map((choice) => element("option", {}, choice)));
  }
  const type = typeof value === "boolean" ? "checkbox" : "text";
  return element("input", { type, disabled: field?.type === "pointer", spellcheck: false });
}

function showValue(input, value) {
  if (input.type === "checkbox") {
    input.checked = value;
  } else if (input !== document.activeElement) {
    input.value = typeof value === "string" ? value : value === null ? "" : JSON.stringify(value);
  }
}

function makeField(entity, card, leaf) {
  const input = makeInput(leaf);
  input.name = [card.name, ...leaf.path].join(".");
  input.disabled ||= "target" in card.edge && leaf.path[0] === "target";
  input.onchange = () => {
    const typed = isText(leaf) && !leaf.field?.count ? input.value : parseTyped(input.value);
    const value = input.type === "checkbox" ? input.checked : typed;
    const values = leaf.path.reduceRight((inner, key) => ({ [key]: inner }), value);
    input.blur();
    act("modify", { entity, component: card.name, values: { ...card.edge, ...values } });
  };
  editors.push(input);
  const label = element("span", { title: leaf.field?.type ?? "" }, leaf.path.join("."));
  const follow = () => chooseEntity(Number(input.value));
  const isEntity = leaf.field?.type === "entity" || !leaf.field && leaf.path[0] === "target";
  return element("label", { className: "field" }, label, input,
    isEntity ? link("→", follow, "Go to it") : null);
}

function makeCard(entity, card) {
  const remove = () => act("remove", { entity, component: card.name, ...card.edge });
  return element("div", { className: "card" },
    element("h3", {}, card.name, link("×", remove, `Remove ${card.name}`)),
    ...card.leaves.map((leaf) => makeField(entity, card, leaf)));
}

function makeAdder({ entity, components }) {
  const names = [...componentTypes.values()]
    .filter(({ name, relationship }) => !relationship && !(name in components))
    .map(({ name }) => name).sort();
  const onchange = ({ target }) => {
    act("set", { entity, component: target.value });
    target.value = "";
  };
  return element("select", { onchange }, element("option", { value: "" }, "Add a component…"),
    ...names.map((name) => element("option", {}, name)));
}

async function fetchEntity(entity) {
  try {
    return await call("info", { entity });
  } catch (failure) {
    if (failure.cause && !failure.cause.retryable && !failure.cause.crashed) {
      rebuild(byId("details"), entity, () => [span("dim", failure.message)]);
    }
    throw failure;
  }
}

const refreshDetails = poll(async () => {
  if (chosenEntity === null) {
    return;
  }
  const info = await fetchEntity(chosenEntity);
  if (Object.keys(info.components).some((name) => !componentTypes.has(name))) {
    const { components } = await call("components_info");
    componentTypes = new Map(components.map((type) => [type.name, type]));
  }
  const { entity } = info;
  const cards = cardsOf(info.components);
  const shape = cards.map(({ name, edge, leaves }) =>
    [name, edge, leaves.map(({ path, value }) => [path, typeof value])]);
  rebuild(byId("details"), [entity, info.name, shape], () => {
    editors = [];
    const despawn = element("button", { onclick: () => act("despawn", { entity }) }, "Despawn");
    const title = element("span", {}, info.name ?? "Entity", span("dim", ` ${entity}`));
    return [element("h2", {}, title, despawn), ...cards.map((card) => makeCard(entity, card)),
      makeAdder(info)];
  });
  cards.flatMap(({ leaves }) => leaves).forEach(({ value }, at) => showValue(editors[at], value));
}, 250);

function chooseEntity(entity) {
  chosenEntity = entity;
  for (const row of byId("rows").children) {
    row.classList.toggle("chosen", row.entity === entity);
  }
  refreshDetails();
}
