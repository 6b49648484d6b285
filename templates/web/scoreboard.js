// Follows the server's events, and says so when the scores may be old.
"use strict";

const SILENCE = 15000; // the server speaks every five seconds
const tiles = document.getElementById("tiles");
const trouble = document.getElementById("trouble");
let source, watchdog;

function show(news) {
  const shown = news.order.map((number) => {
    const old = document.getElementById(`match-${number}`);
    if (!news.tiles[number]) return old;
    const fresh = document.createRange().createContextualFragment(news.tiles[number]).firstElementChild;
    if (!old) return fresh;
    // The link stays, so that it keeps the keyboard's focus.
    old.className = fresh.className;
    old.dataset.version = fresh.dataset.version;
    old.firstElementChild.replaceChildren(...fresh.firstElementChild.childNodes);
    return old;
  });
  if (shown.length !== tiles.children.length || shown.some((tile, at) => tile !== tiles.children[at])) {
    tiles.replaceChildren(...shown);
  }
  tiles.dataset.count = shown.length;
  trouble.textContent = news.trouble;
}

function after(wait, next) {
  clearTimeout(watchdog);
  watchdog = setTimeout(next, wait);
}

function lost() {
  source.close();
  trouble.textContent = "Out of touch with the laptop, so these scores may be old.";
  after(1500, listen);
}

// A hidden tab lets go of its connection: a browser allows only six to one server.
function listen() {
  if (source) source.close();
  clearTimeout(watchdog);
  if (document.hidden) return;
  source = new EventSource("/events");
  source.onerror = lost;
  source.onmessage = (event) => {
    show(JSON.parse(event.data));
    after(SILENCE, lost);
  };
  after(SILENCE, lost);
}

document.addEventListener("visibilitychange", listen);
addEventListener("online", listen);
listen();
