// The scoring page. Every tap goes into the outbox first, and leaves it only when the laptop has answered.
"use strict";

const LOOK_EVERY = 2000;
const JUST_NOW = 3000; // a tap refused this soon is still in the umpire's mind, so needs only a message
const page = $("page").dataset;
const token = location.hash.slice(1);
const outbox = new Outbox(token);
const board = new Board($("board"), Number(page.fielders));
const dice = [...document.querySelectorAll(".die")].map(() => "");

let match = outbox.match;
let trouble = ""; // why the laptop is not taking anything
let revoked = false;
let held = null; // the laptop's reason for stopping at the first waiting tap, and that tap's id
let enteringFirst = false;
let fielderNext = false;
let syncing = false;
let syncAgain = false;

function make(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

function lineButton(label, line) {
  const button = make("button", label);
  button.dataset.line = line;
  return button;
}

// A screen reader speaks whatever is written again, and a button that is replaced loses its tap.
function write(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

function fill(id, data, build) {
  const key = JSON.stringify(data);
  if ($(id).drawn !== key) $(id).replaceChildren(...data.flatMap((each) => build(each)));
  $(id).drawn = key;
}

function tell(words, bad = false) {
  $("said").textContent = words;
  $("said").classList.toggle("bad", bad);
  fit();
}

// The header and the message cannot grow, so long words get smaller type, and then a button that shows them whole.
function fit() {
  for (const button of document.querySelectorAll("[data-whole]")) {
    const words = $(button.dataset.whole);
    const overflows = () => words.scrollHeight > words.clientHeight + 4;
    words.classList.remove("tight");
    words.classList.toggle("tight", overflows());
    button.hidden = !overflows();
  }
}

function showWhole(id) {
  write("whole-words", $(id).textContent);
  openSheet("whole");
}

function openSheet(id) {
  if (!$(id).open) $(id).showModal();
}

function closeSheets() {
  document.querySelectorAll("dialog[open]").forEach((sheet) => sheet.close());
}

function field() {
  const waiting = outbox.live().filter((tap) => tap.field);
  return waiting.length ? waiting.pop().field : match.field;
}

function tap(line, more = {}) {
  const seen = enteringFirst ? match.version : Math.min(match.version, ...outbox.all().map((each) => each.seen));
  outbox.add({ line, seen, ...more }, enteringFirst);
  if (enteringFirst) sendHeld();
  fielderNext = false;
  dice.fill("");
  closeSheets();
  tell(trouble || held ? `Waiting on this phone: ${line}.` : "");
  if (navigator.vibrate) navigator.vibrate(15);
  sync();
}

// The last tap may have been saved with its reply lost, so the laptop is told which tap is meant.
function undo() {
  enteringFirst = false;
  const last = outbox.live().pop();
  if (!last || last.cancels || last.line.trim().toLowerCase() === "undo") return tap("undo");
  if (held && held.id === last.id) held = null;
  tap("undo", { cancels: last.id, seen: last.seen });
  tell(`Undone: "${last.line}".`);
}

function sendHeld() {
  for (const each of outbox.all()) outbox.put({ ...each, seen: match.version });
  held = null;
  enteringFirst = false;
}

async function sync() {
  draw();
  syncAgain = syncing;
  if (syncing) return;
  syncing = true;
  if (held && !outbox.all().some((each) => each.id === held.id)) held = null; // dropped, here or in another tab
  const taps = held ? [] : outbox.batch(Number(page.mostTaps));
  const reply = await ask("/phone/taps", token, { taps });
  syncing = false;
  revoked = reply.status === 403;
  trouble = reply.match ? "" : reply.error;
  if (reply.match) take(reply, taps);
  draw();
  if (reply.match && (syncAgain || (!held && outbox.all().length))) sync();
}

function take(reply, taps) {
  const was = match && match.number;
  const changed = was && match.version !== reply.match.version;
  outbox.match = match = reply.match;
  reply.done.forEach((id) => outbox.remove(id));
  if (match.game !== page.game) location.replace(`/score/${match.game}${location.hash}`);
  if (reply.said.length) tell(reply.said.join(" "));
  else if (was && was !== match.number) tell(`Match ${was} was changed on the laptop, and is no longer this fixture.`, true);
  else if (changed) tell((!match.paused && match.latest[match.latest.length - 1]) || "");
  if (!reply.error) return;
  const stopped = taps[reply.done.length];
  const waiting = outbox.all();
  // If it has been undone or dropped meanwhile, the next try gets past it.
  if (!outbox.live().some((each) => each.id === stopped.id) && !taps.some((each) => each.cancels === stopped.id)) return;
  if (reply.status === 422 && match.number && waiting.length === 1 && Date.now() - stopped.made < JUST_NOW) {
    outbox.remove(stopped.id);
    tell(reply.error, true);
    if (stopped.typed) $("line").value = stopped.line;
    if (navigator.vibrate) navigator.vibrate([80, 60, 80]);
  } else {
    held = { id: stopped.id, why: reply.error };
    if (match.number) tell("");
    closeSheets();
    // The sheet opens under a thumb that may be on its way to the next ball.
    $("verdicts").disabled = true;
    setTimeout(() => ($("verdicts").disabled = false), 700);
    openSheet("settle");
  }
}

function draw() {
  const waiting = outbox.live();
  const started = Boolean(match && match.number);
  const count = `${waiting.length} not yet saved`;
  const fine = trouble ? "No connection" : match ? "All saved" : "Connecting";
  write("saved", waiting.length ? count + (outbox.fragile ? ": do not reload" : "") : revoked ? "" : fine);
  $("saved").className = trouble || held ? "warning" : "";
  const playing = started && !revoked && !match.paused && (!match.over || waiting.length > 0 || enteringFirst);
  $("pad").hidden = !playing;
  $("bar").hidden = !started || revoked || Boolean(board.draft && playing);
  $("notice").hidden = playing;
  $("start").hidden = !match || started || revoked;
  $("pdf").hidden = !started || !match.over;
  $("field").disabled = $("open-players").disabled = !playing;
  const unsent = waiting.length ? `\n${revoked ? "Never" : "Not"} saved: ${waiting.map((each) => each.line).join(", ")}.` : "";
  write("notice-words", revoked || !match ? trouble + unsent : (started ? match.paused || match.scoreline : match.season) + unsent);
  $("stuck").hidden = !held;
  if (!match) return;
  write("title", (document.title = match.title));
  write("batting", started ? match.batting : match.title);
  write("total", started ? match.total : "");
  write("lines", started ? match.lines.join(" ") : "");
  const unsaved = waiting.map((each) => [each.line.split(" ")[0], "unsaved"]);
  const balls = [...(match.recent || []).map((symbol) => [symbol, ""]), ...unsaved].slice(-8);
  fill("balls", balls, ([text, className]) => make("span", text, { className }));
  if (started) drawMatch();
  if (held) drawHeld(waiting);
  fit();
}

function drawMatch() {
  $("pdf").href = `/card/${match.number}.pdf`;
  $("card").href = `/card/${match.number}`;

  board.draw(match, field());
  $("buttons").hidden = Boolean(board.draft);
  $("placing").hidden = !board.draft;
  if (board.draft) {
    write("placed", `${board.draft.length} of ${board.fielders} placed. Tap to place or lift a fielder.`);
    $("set").disabled = board.draft.length !== board.fielders;
  }
  if ($("fielder")) {
    $("fielder").hidden = field().length > 0;
    $("fielder").setAttribute("aria-pressed", fielderNext);
  }
  for (const face of document.querySelectorAll("[data-die]")) {
    face.setAttribute("aria-pressed", dice[face.dataset.die] === face.textContent);
  }

  fill("turns", match.players, ([heading, choices]) => {
    const group = make("div", "", { className: "choices" });
    group.setAttribute("role", "group");
    group.setAttribute("aria-label", heading);
    for (const [label, line, chosen] of choices) {
      group.appendChild(lineButton(label, line)).setAttribute("aria-pressed", chosen);
    }
    return [make("h3", heading), group];
  });
  fill("rarer", match.rarer, ([label, line]) => lineButton(label, line));
  fill("latest", match.latest.slice(-4), (line) => make("li", line));
}

function drawHeld(waiting) {
  write("why", match.paused || held.why);
  write("theirs", match.number ? [...match.latest.slice(-4), `${match.scoreline}.`].join("\n") : "Nothing yet.");
  $("send").hidden = $("ahead").hidden = !match.number || Boolean(match.paused);
  fill("held", waiting, (each) => {
    const words = each.cancels || each.line === "undo" ? "undo the laptop's latest entry" : each.line;
    const drop = make("button", "Drop", { onclick: () => dropTaps([each]) });
    drop.setAttribute("aria-label", `Drop ${words}`);
    const item = make("li", "");
    item.append(make("span", words), drop);
    return item;
  });
}

// Taps behind a dropped one stay held, so that the umpire can drop several before sending the rest.
function dropTaps(taps) {
  taps.forEach((each) => outbox.remove(each.id));
  const [next] = outbox.live();
  if (next) held.id = next.id;
  else {
    outbox.all().forEach((each) => outbox.remove(each.id));
    held = null;
    closeSheets();
  }
  draw();
}

function tapBoard(cell) {
  const place = cell.dataset.spot;
  if (board.draft) {
    const why = board.toggle(place, match);
    return tell(why, Boolean(why));
  }
  const meanings = JSON.parse(fielderNext || field().includes(place) ? cell.dataset.manned : cell.dataset.empty);
  if (meanings.length === 1 && fielderNext) tell(`No fielder may stand on ${place}.`, true);
  else if (meanings.length === 1) tap(meanings[0][1]);
  else if (meanings.length) {
    write("choose-title", `The fielder on ${place}`);
    fill("meanings", meanings, ([label, line]) => lineButton(label, line));
    openSheet("choose");
  }
}

function tapDie(face) {
  dice[face.dataset.die] = face.textContent;
  if (dice.every(Boolean)) tap(dice.join(""));
}

function setField(line, places) {
  board.draft = null;
  tap(line, { field: places });
}

async function advise() {
  const reply = await ask("/phone/advice", token);
  if (reply.error) return tell(reply.error, true);
  board.draft = null;
  if (reply.line) setField(reply.line, reply.field);
  $("advice").textContent = reply.words.join(" ");
  $("basis").textContent = reply.basis.join(" ");
  openSheet("advised");
  draw();
}

async function start() {
  const reply = await ask("/phone/start", token);
  tell(reply.error || "For the toss, tap More.", Boolean(reply.error));
  sync();
}

const actions = {
  undo,
  advise,
  start,
  field() {
    board.draft = [...field()];
    tell("");
    board.cells.find((cell) => cell.tabIndex === 0).focus();
  },
  clear: () => (board.draft = []),
  keep: () => (board.draft = null),
  set: () => setField(board.line(match), board.draft),
  fielder() {
    fielderNext = !fielderNext;
    tell(fielderNext ? "Now tap the fielder's square." : "");
  },
  send() {
    sendHeld();
    closeSheets();
    sync();
  },
  ahead() {
    enteringFirst = true;
    closeSheets();
    tell("The next entry goes before the waiting taps, and then they are all sent.");
  },
  discard: () => dropTaps(outbox.all()),
};

document.addEventListener("click", ({ target }) => {
  const { line, spot, die, open, whole, close } = target.dataset;
  if (line) tap(line);
  else if (spot) tapBoard(target);
  else if (die) tapDie(target);
  else if (open) openSheet(open);
  else if (whole) showWhole(whole);
  else if (close !== undefined) closeSheets();
  else if (target.id === "said") tell("");
  else if (target.tagName === "BUTTON" && actions[target.id]) actions[target.id]();
  draw();
  if (target.id === "set" || target.id === "keep") $("field").focus(); // they have just been hidden
});

$("typed").addEventListener("submit", (event) => {
  event.preventDefault();
  const line = $("line").value.trim();
  $("line").value = "";
  if (line.toLowerCase() === "undo") undo();
  else if (line) tap(line, { typed: true });
});

// A digit is the die that is due, or else the runs on the button that shows it.
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector("dialog[open]")) return;
  const keys = document.querySelectorAll(dice.length ? `[data-die="${dice.indexOf("")}"]` : ".figure");
  const key = [...keys].find((button) => button.textContent === event.key && button.offsetParent);
  if (key) key.click();
});

// A reload with the wifi down would leave the browser's error page, with the taps safe but out of sight.
addEventListener("beforeunload", (event) => {
  if (!revoked && (trouble || outbox.fragile)) event.preventDefault();
});
addEventListener("hashchange", () => location.reload());
addEventListener("storage", ({ key }) => {
  if (key === outbox.matchKey && outbox.match) match = outbox.match;
  draw();
});
addEventListener("resize", fit);
addEventListener("online", sync);
document.addEventListener("visibilitychange", sync);
setInterval(() => (!document.hidden || outbox.all().length) && sync(), LOOK_EVERY);
sync();
