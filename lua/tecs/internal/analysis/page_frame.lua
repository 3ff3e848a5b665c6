--- The explorer's page without its contents. The address's fragment names the tab or the card.
return [[
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>ECS explorer</title>
<style>
:root { color-scheme: dark; font: 14px/1.5 system-ui, sans-serif; scroll-padding-top: 80px }
body { margin: 0; background: #11141c; color: #dde2ee }
a { color: #8fb8ff; text-decoration: none }
a:hover { text-decoration: underline }
header { position: sticky; top: 0; display: flex; flex-wrap: wrap; gap: 8px 24px;
    align-items: center; padding: 12px 24px; background: #1a1f2c; border-bottom: 1px solid #2b3246 }
h1 { margin: 0; font-size: 17px }
nav a { display: inline-block; padding: 6px 14px; border-radius: 6px; color: #aab3c8 }
nav a[aria-current] { background: #2f3c5e; color: #fff }
nav b { font-weight: normal; opacity: .7 }
input { margin-left: auto; padding: 6px 10px; border: 1px solid #39425b; border-radius: 6px;
    background: #11141c; font: inherit }
section { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(520px, 100%), 1fr));
    gap: 16px; padding: 24px }
[hidden] { display: none }
article { padding: 14px 18px; border: 1px solid #2b3246; border-radius: 8px; background: #171b27;
    overflow-wrap: anywhere }
article:target { border-color: #8fb8ff }
h2 { display: inline; margin-right: 12px; font-size: 16px }
p { margin: 4px 0; color: #aab3c8 }
table { width: 100%; margin-top: 8px; border-collapse: collapse; table-layout: fixed }
caption { color: #8790a8; font-size: 11px; text-align: left; text-transform: uppercase }
td { padding: 3px 0; border-top: 1px solid #222839 }
td:nth-child(2) { width: 136px }
td:last-child { width: 46% }
.at { color: #8790a8; font: 12px ui-monospace, monospace }
.use { padding: 1px 8px; border-radius: 9px; background: #2b3246; font-size: 12px }
.read { background: #1d4636 }
.write, .readwrite { background: #65401a }
.unknownmutation, .unresolved { background: #632a3c }
</style>
<header>
<h1>ECS explorer</h1>
<nav>{{TABS}}</nav>
<input type="search" placeholder="Filter" aria-label="Filter">
</header>
{{SECTIONS}}
<script>
const filter = document.querySelector("input");

function applyFilter() {
    const words = filter.value.toLowerCase();
    for (const card of document.querySelectorAll("article")) {
        card.hidden = !card.textContent.toLowerCase().includes(words);
    }
}

function showTab() {
    const target = document.getElementById(location.hash.slice(1));
    const shown = target?.closest("section") ?? document.querySelector("section");
    for (const tab of document.querySelectorAll("nav a")) {
        const section = document.querySelector(tab.hash);
        section.hidden = section !== shown;
        tab.ariaCurrent = section === shown ? "page" : null;
    }
    if (target?.hidden) {
        filter.value = "";
        applyFilter();
    }
    target?.scrollIntoView();
}

filter.addEventListener("input", applyFilter);
addEventListener("hashchange", showTab);
showTab();
</script>
</html>
]]
