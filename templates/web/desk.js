// The laptop's page. Its secret leaves the address bar at once, where a child could read it.
"use strict";

let address = "";
let shown = "";
let troubled = false;

function secret() {
  if (location.hash) {
    sessionStorage.setItem("desk", location.hash.slice(1));
    history.replaceState(null, "", location.pathname);
  }
  return sessionStorage.getItem("desk") || "";
}

async function refresh() {
  const reply = await ask("/desk/links", secret(), { address });
  if (reply.error || troubled) $("said").textContent = reply.error || "";
  troubled = Boolean(reply.error);
  if (troubled || reply.html === shown) return;
  const open = $("links").querySelector("details[open]");
  $("links").innerHTML = shown = reply.html;
  for (const each of $("links").querySelectorAll("details")) {
    each.open = Boolean(open) && each.dataset.title === open.dataset.title;
  }
}

async function act(path, body) {
  const reply = await ask(path, secret(), body);
  await refresh();
  $("said").textContent = reply.error || reply.said.join("\n");
  return !reply.error;
}

$("links").addEventListener("click", ({ target }) => {
  if (target.dataset.revoke) act("/desk/revoke", { token: target.dataset.revoke });
});
$("links").addEventListener("change", ({ target }) => {
  address = target.value;
  refresh();
});
$("new").addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = $("new").querySelector("button");
  button.disabled = true;
  if (await act("/desk/new", Object.fromEntries(new FormData($("new"))))) $("new").reset();
  button.disabled = false;
});
addEventListener("hashchange", refresh);
setInterval(() => document.hidden || refresh(), 3000);
refresh();
