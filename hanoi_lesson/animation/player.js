// The body of a function of `scene`. It plays any scene, and knows nothing of Hanoi.
// Some notebooks run a copy of this script far from its own element.
const root = [...document.querySelectorAll(`[data-scene="${scene.key}"]`)].find(element => !element.player);
if (!root) return;
for (const old of root.querySelectorAll(".hanoi-player, .hanoi-still")) old.remove();
const add = (parent, tag, attributes, text = "") => {
  const element = parent.appendChild(document.createElement(tag));
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  element.textContent = text;
  return element;
};
const { steps, jumps, links, words } = scene, last = steps.length - 1;
const player = add(root, "div", { class: "hanoi-player", tabindex: 0, role: "group", "aria-label": words.player });
add(player, "style", {}, scene.css);
const bar = add(player, "div", { class: "hanoi-bar" });
const stage = add(player, "div", { class: "hanoi-stage" });
stage.innerHTML = scene.svg;
const picture = stage.firstChild, { width, height } = picture.viewBox.baseVal;
// An output may lie in a frame that is far taller than the screen.
player.style.cssText = `--width:${width};--height:${height};--window:min(100vh,${screen.availHeight}px)`;
const captions = add(player, "div", { class: "hanoi-words" });
const caption = add(captions, "div", { class: "hanoi-caption", "aria-live": "polite", "aria-atomic": true });
// The widest captions, unseen, keep the picture and the buttons from moving as the captions change.
// One is not enough: a slightly narrower one may break into more lines.
const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: "15px system-ui, sans-serif" });
const widths = new Map(steps.map(([text]) => [text, ruler.measureText(text).width]));
for (const [text] of [...widths].sort((a, b) => b[1] - a[1]).slice(0, 20)) add(captions, "div", { "data-unseen": text });
root.classList.add("hanoi-live");

const parts = {}, now = {};
for (const group of picture.querySelectorAll("[data-part]")) (parts[group.dataset.part] ??= []).push(group);
const merge = (into, changes) => { for (const part in changes) Object.assign((into[part] ??= {}), changes[part]); };
// What each step replaces, so that going back is as quick as going on.
const undo = steps.map(([, changes]) => {
  const before = {};
  for (const part in changes) before[part] = { ...now[part] };
  merge(now, changes);
  return before;
});
const shift = ([x, y]) => `translate(${x}px,${y}px)`;
const paint = (group, { at, opacity, fill, extent, ink, text }) => {
  const shape = group.firstChild;
  if (at) group.style.transform = shift(at);
  if (extent) shape.setAttribute("width", extent[0]), shape.setAttribute("height", extent[1]);
  if (opacity !== undefined) Object.assign(group.style, { opacity, visibility: opacity ? "" : "hidden" });
  if (shape.tagName === "text") {
    if (ink) shape.style.fill = ink;
    if (text !== undefined) shape.textContent = text;
  } else if (fill && shape.style.fill !== "none") shape.style.fill = fill;
};

let step = -1, timer, flights = [];
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const travel = () => 650 / speed.value;
const fly = (group, from, to, lift) => {
  const route = lift === null ? [from, to] : [from, [from[0], lift], [to[0], lift], to];
  flights.push(group.animate(route.map(at => ({ transform: shift(at) })), { duration: travel(), easing: "ease-in-out" }));
};
// The last step that may be shown now, and what to do if a later one is wanted. An open question holds the reader back.
const gate = { step: () => last, refuse() {} };
const go = (wanted, smooth = true) => {
  const to = Math.max(0, Math.min(gate.step(), wanted)), changes = {};
  scrubber.value = to;
  if (to === step) return wanted > to && to < last && gate.refuse();
  for (const flight of flights.splice(0)) flight.cancel();
  const lifts = steps[Math.max(to, step)][2] ?? {};
  smooth &&= Math.abs(to - step) === 1 && !calm.matches;
  while (step < to) merge(changes, steps[++step][1]);
  while (step > to) merge(changes, undo[step--]);
  for (const part in changes) {
    const from = now[part].at, { at } = changes[part];
    for (const group of parts[part] ?? []) {
      paint(group, changes[part]);
      if (smooth && part in lifts && `${at}` !== `${from}`) fly(group, from, at, lifts[part]);
    }
  }
  merge(now, changes);
  caption.textContent = steps[step][0];
  counter.textContent = `${step} / ${last}`;
  scrubber.setAttribute("aria-valuetext", words.stepOf.replace("{step}", step).replace("{last}", last));
  root.dispatchEvent(new CustomEvent("hanoi-step", { detail: step, bubbles: true }));
};
const pause = () => {
  timer = clearTimeout(timer);
  playButton.textContent = words.play;
};
const tick = () => {
  go(step + 1);
  if (step === gate.step() || !root.isConnected) pause();
  else timer = setTimeout(tick, travel() + Math.max(250, 30 * steps[step][0].length - 900) / speed.value);
};
const play = () => {
  pause();
  if (step === last) go(0, false);
  playButton.textContent = words.pause;
  timer = setTimeout(tick, 150);
};

const keys = {}, goBy = target => () => (pause(), go(target()));
const button = (parent, text, name, key, action) => {
  keys[key] = action;
  const attributes = { type: "button", title: `${name} (${key.replace("Arrow", "")})` };
  const element = add(parent, "button", key === "Space" ? attributes : { ...attributes, "aria-label": name }, text);
  element.onclick = action;
  return element;
};
const playButton = button(bar, words.play, words.playOrPause, "Space", () => (timer ? pause() : play()));
const pair = ([label, back, forward], backKey, forwardKey, targets) => {
  const group = add(bar, "span", { class: "hanoi-pair" });
  button(group, "‹", back, backKey, goBy(() => targets()[0]));
  button(group, `${label} ›`, forward, forwardKey, goBy(() => targets()[1]));
};
pair(words.step, "ArrowLeft", "ArrowRight", () => [step - 1, step + 1]);
for (const key in jumps) pair(words[key], `Shift+${key}`, key, () => jumps[key][step]);
Object.assign(keys, { Home: goBy(() => 0), End: goBy(() => last) });
const scrubber = add(bar, "input", { type: "range", min: 0, max: last, "aria-label": words.position });
scrubber.oninput = () => (pause(), go(+scrubber.value, false));
const counter = add(bar, "span", { class: "hanoi-counter", style: `min-width:${2 * `${last}`.length + 2}ch` });
const speed = add(bar, "select", { "aria-label": words.speed });
for (const value of [0.5, 1, 2, 4, 16]) add(speed, "option", { value }, `${value}×`);
speed.value = 1;

for (const [names, to, name] of links) {
  const groups = names.flatMap(part => parts[part] ?? []), box = groups.find(group => group.firstChild.style.fill !== "none");
  for (const group of groups) Object.assign(group, { onclick: goBy(() => to) }).style.cursor = "pointer";
  for (const [key, value] of [["role", "button"], ["tabindex", 0], ["aria-label", name]]) box.setAttribute(key, value);
  picture.setAttribute("role", "group");
}
player.takeKey = event => {
  const { key, target } = event;
  const name = key === " " ? "Space" : (event.shiftKey ? "Shift+" : "") + (key.length === 1 ? key.toUpperCase() : key);
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const presses = (name === "Space" || name === "Enter") && target !== player;
  const action = presses ? target.onclick : target !== speed && keys[name];
  if (action) event.preventDefault(), action();
  // The notebook or the slides around the player have their own uses for these keys.
  // In a notebook, any letter may edit a cell. Only Shift+Enter, which runs the cell, is passed on.
  const edits = !root.closest(".reveal") && (key.length === 1 || name === "Enter");
  if (action || edits || (target === speed && /Arrow|Space|Enter/.test(name))) event.stopPropagation();
};
// Some notebooks take keys on their way down to the player, so one listener takes them first, for all players.
window.hanoiKeys ??= event => event.target.closest?.(".hanoi-player")?.takeKey?.(event);
addEventListener("keydown", window.hanoiKeys, true);
root.player = { go, play, pause, last, keys };
go(0, false);
