// Runs once, after the scenes' own scripts: fits the slides, and lets the keys that drive the deck drive the scenes.
const printing = location.search.includes("print-pdf");
const MOST_PRESSES = 100;

// A slide that is too full passes its last cells on to a new one. A single cell that is too long shrinks.
// A slide with no picture and room to spare gets larger type, as long as no line of code has to wrap.
const overflows = sheet => sheet.scrollHeight > sheet.clientHeight + 1 || sheet.scrollWidth > sheet.clientWidth + 1;
document.body.classList.add("measuring");
for (let slide = document.querySelector("section"); slide; slide = slide.nextElementSibling) {
  const sheet = slide.firstElementChild, passed = [];
  while (sheet.scrollHeight > sheet.clientHeight + 1 && sheet.querySelectorAll(":scope > .cell").length > 1) {
    passed.unshift(sheet.removeChild(sheet.lastElementChild));
  }
  if (passed.length) {
    slide.insertAdjacentHTML("afterend", '<section class="continued"><div class="sheet"></div></section>');
    const heading = sheet.querySelector(":scope > :is(h2, h3)")?.cloneNode(true);
    slide.nextElementSibling.firstChild.append(heading ?? "", ...passed);
  }
  if (!sheet.querySelector("img, h1")) {
    sheet.classList.add("growing");
    const wraps = () => [...sheet.querySelectorAll("pre")].some(pre => pre.scrollWidth > pre.clientWidth + 1);
    let size = 42;
    do sheet.style.fontSize = `${size}px`;
    while ((overflows(sheet) || wraps()) && (size -= 2) >= 32);
    sheet.classList.remove("growing");
  }
  for (let size = 30; size >= 6 && overflows(sheet); size -= 2) sheet.style.fontSize = `${size}px`;
}
document.body.classList.remove("measuring");

// Each step of a scene is an empty fragment, so a clicker and the speaker view both move it.
// A scene that is tagged `play`, or is very long, has just one, which sets it playing.
const scenes = printing ? [] : [...document.querySelectorAll(".hanoi-scene")].filter(scene => scene.player);
let following = false;
for (const scene of scenes) {
  scene.plays = !!scene.closest(".play") || scene.player.last > MOST_PRESSES;
  scene.insertAdjacentHTML("beforeend", '<span class="fragment mark"></span>'.repeat(scene.plays ? 1 : scene.player.last));
  scene.addEventListener("click", event => event.detail && event.target.closest("button, .hanoi-player")?.blur());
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

const press = key => () => Reveal.getCurrentSlide().querySelector(".hanoi-scene")?.player?.keys[key]?.();
Reveal.initialize({
  width: 1280, height: 720, margin: 0, center: false, transition: "none", hash: true, slideNumber: "c/t",
  controls: false, scrollActivationWidth: null, pdfSeparateFragments: false, pdfMaxPagesPerSlide: 1,
  plugins: [RevealNotes],
}).then(() => {
  for (const [key, keyCode, description, action] of [
    ["K", 75, "Play or pause the animation", press("Space")],
    ["M", 77, "Go to the next move", press("M")],
    ["O", 79, "Step over a call", press("O")],
    ["↓", 40, "Skip the rest of this slide", () => Reveal.right({ skipFragments: true })],
    ["↑", 38, "Go to the start of the slide before", () => Reveal.slide(Math.max(0, Reveal.getIndices().h - 1), 0, -1)],
  ]) Reveal.addKeyBinding({ key, keyCode, description }, action);
  document.querySelector(".reveal").removeAttribute("role");
});
