// Fits each slide to its page. Pictures give way first, then a picture goes beside the text,
// then the slide continues on another. Type shrinks last.
const TALLEST = 580, SHORTEST = 200; // pixels, for a picture in a Markdown cell
const WIDE_ENOUGH = 560, TALL_ENOUGH = 420; // pixels. A picture that is neither cannot be read from the back
const LARGEST_TYPE = 36; // pixels. The heading stays larger
// Where a slide may break, from the best places to the worst.
const BREAKS = [".cell", ".cell > *, .answer > *, .cell > p > img + img", ".cell li:not(li li), .cell tbody > tr, .line", ".sentence"];
const LONG_PARAGRAPH = 400; // characters. A shorter one is never broken

const tooWide = element => element.scrollWidth > element.clientWidth + 1;
const tooTall = sheet => sheet.scrollHeight > sheet.clientHeight + 1;
const visible = (sheet, selector) => [...sheet.querySelectorAll(selector)].filter(part => part.getClientRects().length);
// In a scene, in a verdict and below a title, a picture may be small.
const pictures = sheet => visible(sheet, "img:not(.hanoi-scene *, .picture:has(.hanoi-verdict) *, h1 ~ * *)");
const ownWidths = new Map(); // what each picture's author gave it, before any slide is fitted
function tooSmall(image) {
  const shape = image.naturalWidth / image.naturalHeight, width = Math.min(image.offsetWidth, image.offsetHeight * shape);
  return width + 1 < Math.min(ownWidths.get(image), WIDE_ENOUGH, TALL_ENOUGH * shape);
}
const tooFull = sheet => tooTall(sheet) || pictures(sheet).some(tooSmall);
const anyTooWide = sheet => [sheet, ...sheet.querySelectorAll(".cell, pre")].some(tooWide);

function shrinkPictures(sheet) {
  let height = TALLEST;
  do sheet.style.setProperty("--tallest", `${height}px`);
  while (tooTall(sheet) && (height -= 20) >= SHORTEST);
}

function tryPictureBeside(sheet) {
  const [image, ...others] = visible(sheet, "img, .game");
  if (others.length || !pictures(sheet).some(tooSmall)) return;
  const holder = image.closest(".revealed:has(> :only-child)") ?? image.closest(".picture") ?? image;
  sheet.style.setProperty("--top", `${sheet.querySelector(".cell").offsetTop}px`);
  holder.classList.add("beside");
  if (holder.offsetParent !== sheet || tooFull(sheet) || anyTooWide(sheet)) holder.classList.remove("beside");
}

function firstThatDoesNotFit(sheet) {
  const hidden = [];
  for (const selector of BREAKS) {
    const parts = visible(sheet, selector).filter(part => !part.closest(".hanoi-scene"));
    // Only where something is left above it.
    while (parts.length > 1 && tooFull(sheet) && (parts.length > 2 || !parts[0].contains(parts[1]))) {
      hidden.push(parts.pop());
      hidden.at(-1).classList.add("passed-on");
    }
  }
  for (const part of hidden) part.classList.remove("passed-on");
  return hidden.at(-1);
}

function continueFrom(part, slide) {
  const sheet = slide.firstElementChild, rest = document.createRange();
  while (part.parentElement !== sheet && !part.previousElementSibling) part = part.parentElement;
  const vote = part.matches(".cell:has(> .choices:first-child)"), question = vote && part.previousElementSibling;
  if (question?.previousElementSibling?.matches(".cell")) part = question; // it stays with its choices
  const list = part.matches("ol > li") && part.parentElement, head = part.closest("table")?.tHead;
  rest.setStartBefore(part);
  rest.setEndAfter(sheet.lastChild);
  slide.insertAdjacentHTML("afterend", '<section class="continued"><div class="sheet"></div></section>');
  const heading = sheet.querySelector(":scope > :is(h2, h3)")?.cloneNode(true);
  slide.nextElementSibling.firstChild.append(heading ?? "", rest.extractContents());
  if (list) part.parentElement.start = list.start + list.children.length;
  if (head && !part.matches("table")) part.closest("table").prepend(head.cloneNode(true));
}

function sizeType(sheet) {
  if (!sheet.querySelector("img, h1, .game") && !sheet.parentElement.matches(".continued, :has(+ .continued)")) {
    sheet.classList.add("growing"); // with room to spare it gets larger, as long as no line of code has to wrap
    let size = LARGEST_TYPE;
    do sheet.style.fontSize = `${size}px`;
    while ((tooTall(sheet) || anyTooWide(sheet)) && (size -= 2) >= 32);
    sheet.classList.add("roomy");
    if (tooTall(sheet) || anyTooWide(sheet)) sheet.classList.remove("roomy");
    sheet.classList.remove("growing");
  }
  for (const wide of sheet.querySelectorAll("table, math")) {
    const room = wide.closest(".cell, .sheet").clientWidth;
    for (let size = 95; size >= 30 && Math.max(wide.scrollWidth, wide.offsetWidth ?? 0) > room; size -= 5) wide.style.fontSize = `${size}%`;
  }
  for (let size = 30; size >= 6 && (tooTall(sheet) || tooWide(sheet)); size -= 2) sheet.style.fontSize = `${size}px`;
}

function markSentences(paragraph) {
  for (const text of [...paragraph.childNodes].filter(node => node instanceof Text)) {
    const span = textContent => Object.assign(document.createElement("span"), { className: "sentence", textContent });
    text.replaceWith(...text.data.match(/[^.?!。]*[.?!。]+\s*|[^.?!。]+/g).map(span));
  }
}

function fit() {
  [...document.querySelectorAll(".cell p")].filter(p => p.textContent.length > LONG_PARAGRAPH).forEach(markSentences);
  document.body.classList.add("measuring");
  for (const image of pictures(document)) {
    const isStretched = image.closest(".picture");
    ownWidths.set(image, isStretched ? +image.getAttribute("width") || image.naturalWidth : image.offsetWidth);
  }
  for (let slide = document.querySelector("section"); slide; slide = slide.nextElementSibling) {
    const sheet = slide.firstElementChild;
    shrinkPictures(sheet);
    tryPictureBeside(sheet);
    const part = firstThatDoesNotFit(sheet);
    if (part) continueFrom(part, slide), shrinkPictures(sheet);
    sizeType(sheet);
  }
  document.body.classList.remove("measuring");
  document.querySelectorAll(".sheet").forEach((sheet, index, all) => (sheet.dataset.page = `${index + 1} / ${all.length}`));
}
