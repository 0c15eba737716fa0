// Runs after the scenes' own scripts, and lets the keys that drive the deck drive the scenes and the game.
const MOST_PRESSES = 100;
const inSpeakerView = location.search.includes("receiver");
const isCurrentPreview = inSpeakerView && location.search.includes("postMessageEvents");
const onSlide = selector => Reveal.getCurrentSlide().querySelector(selector);

// Each step of a scene is an empty fragment, so a clicker and the speaker view both move it.
// A scene that is tagged `play`, or is very long, has just one, which sets it playing. It does not play past votes.
function linkScenes() {
  const scenes = [...document.querySelectorAll(".hanoi-scene")].filter(scene => scene.player);
  let following = false;
  for (const scene of scenes) {
    scene.plays = !scene.player.asks && (!!scene.closest(".play") || scene.player.last > MOST_PRESSES);
    scene.insertAdjacentHTML("beforeend", '<span class="fragment mark"></span>'.repeat(scene.plays ? 1 : scene.player.last));
    scene.addEventListener("hanoi-step", ({ detail: step }) => {
      if (following || scene.plays || !Reveal.getCurrentSlide().contains(scene)) return;
      following = true;
      Reveal.navigateFragment(+scene.querySelector(".mark").dataset.fragmentIndex + step - 1);
      following = false;
    });
  }
  const follow = event => {
    if (following) return;
    following = true;
    for (const scene of scenes) {
      const { go, play, pause, last } = scene.player, shown = scene.querySelectorAll(".mark.visible").length;
      const starts = event.type === "fragmentshown" && event.fragment.parentElement === scene;
      pause();
      if (!Reveal.getCurrentSlide().contains(scene)) continue;
      if (scene.plays && starts) play();
      else go(scene.plays ? shown * last : shown);
    }
    following = false;
  };
  for (const name of ["ready", "slidechanged", "fragmentshown", "fragmenthidden"]) Reveal.on(name, follow);
}

// The speaker view passes on only which fragments show. Playing, and the game, are passed on here.
const shared = {
  // A scene whose steps are fragments plays in the class's window alone, and the preview follows it.
  play: () => (inSpeakerView && !onSlide(".hanoi-scene")?.plays) || onSlide(".hanoi-scene")?.player?.keys.Space(),
  game: index => onSlide(".game")?.actions[index](),
};
function share(name, index) {
  shared[name](index);
  if (inSpeakerView) parent.opener?.postMessage({ hanoi: name, index }, "*");
  else if (name === "game") preview?.postMessage({ hanoi: name, index }, "*");
}
let preview; // the speaker view's copy of the current slide
addEventListener("message", ({ data, source }) => {
  if (!data?.hanoi || (inSpeakerView ? source !== parent.opener : source.parent.opener !== window)) return;
  if (data.hanoi === "hello") preview = source;
  else shared[data.hanoi](data.index);
});
if (isCurrentPreview) parent.opener?.postMessage({ hanoi: "hello" }, "*");
for (const game of document.querySelectorAll(".game")) {
  game.querySelectorAll("button").forEach((button, index) => (button.onclick = () => share("game", index)));
}

// A control that the mouse has used gives the keys back to the deck. The menu of speeds does so once it has closed.
const giveKeysBack = () => setTimeout(() => document.activeElement.blur());
addEventListener("pointerup", ({ target }) => target.closest?.("select") || giveKeysBack());
addEventListener("change", ({ target }) => target.matches("select") && giveKeysBack());

// reveal.js shows all of a slide that is entered backwards. Show only what the class has already seen.
function guardGoingBack() {
  const reached = [];
  let left = 0;
  Reveal.on("beforeslidechange", () => {
    const { h, f } = Reveal.getIndices();
    if (!Reveal.isOverview()) reached[(left = h)] = f;
  });
  Reveal.on("slidechanged", () => {
    const { h, f } = Reveal.getIndices(), seen = reached[h] ?? -1;
    if (h < left && f > seen) Reveal.navigateFragment(seen);
  });
}

// The overview may enter a slide backwards too.
function guardOverview() {
  let before;
  Reveal.on("overviewshown", () => (before = Reveal.getIndices()));
  Reveal.on("overviewhidden", () => {
    document.body.classList.add("leaving-overview");
    setTimeout(() => {
      const { h } = Reveal.getIndices();
      Reveal.slide(h, 0, h === before.h ? (before.f ?? -1) : -1);
      document.body.classList.remove("leaving-overview");
    });
  });
}

// reveal.js's help is in English, and lists its own use of the keys that have another use here.
function replaceHelp(rows) {
  new MutationObserver(() => {
    const table = document.querySelector(".r-overlay-help table:not(.replaced)");
    if (!table) return;
    table.classList.add("replaced");
    table.replaceChildren();
    table.parentElement.querySelector(".title").textContent = say("keys");
    for (const texts of rows) {
      const row = table.insertRow();
      for (const text of texts) row.insertCell().textContent = text;
    }
  }).observe(document.querySelector(".reveal"), { childList: true });
}

function addTouchButtons() {
  const bar = document.body.appendChild(Object.assign(document.createElement("nav"), { className: "touch" }));
  for (const [textContent, title, onclick] of [["←", say("previous"), () => Reveal.prev()], ["→", say("next"), () => Reveal.next()]]) {
    bar.append(Object.assign(document.createElement("button"), { textContent, title, ariaLabel: title, onclick }));
  }
}

addEventListener("load", async () => { // pictures have their sizes by now
  fit();
  if (!location.search.includes("print-pdf")) linkScenes();
  if (!inSpeakerView) addTouchButtons();
  guardOverview();
  if (!inSpeakerView || isCurrentPreview) guardGoingBack();
  await Reveal.initialize({
    width: 1280, height: 720, margin: 0, center: false, transition: "none", hash: true, slideNumber: "c/t",
    controls: false, scrollActivationWidth: null, pdfSeparateFragments: false, pdfMaxPagesPerSlide: 1,
    plugins: [RevealNotes],
  });
  const press = key => () => onSlide(".hanoi-scene")?.player?.keys[key]?.();
  const bindings = [
    ["K", 75, say("play"), () => share("play")],
    ["M", 77, say("move"), press("M")],
    ["O", 79, say("over"), press("O")],
    ["↓", 40, say("skip"), () => Reveal.right({ skipFragments: true })],
    ["↑", 38, say("back"), () => Reveal.slide(Math.max(0, Reveal.getIndices().h - 1), 0, -1)],
    ...[..."ABC"].map((peg, index) => [`${index + 1}`, 49 + index, say("peg", { peg }), () => share("game", index)]),
  ];
  for (const [, keyCode, , action] of bindings) Reveal.addKeyBinding(keyCode, action);
  replaceHelp([
    ["→, Space, Page Down", say("next")], ["←, Page Up", say("previous")],
    ...bindings.map(([key, , meaning]) => [key, meaning]),
    ["S", say("notes")], ["B", say("pause")], ["F", say("fullScreen")], ["G", say("jump")], ["Esc", say("overview")],
  ]);
  document.querySelector(".reveal").removeAttribute("role");
});
