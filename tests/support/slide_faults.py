"""A script that lists what is off the current slide, covered by a picture, too small to read, or raw LaTeX."""

FAULTS = """() => {
  const slide = Reveal.getCurrentSlide(), sheet = slide.firstElementChild, frame = sheet.getBoundingClientRect();
  const faults = [], outside = r => r.width && (r.left < frame.left - 1 || r.right > frame.right + 1
    || r.top < frame.top - 1 || r.bottom > frame.bottom + 1);
  if (frame.left < -1 || frame.top < -1 || frame.right > innerWidth + 1 || frame.bottom > innerHeight + 1)
    faults.push("off screen");
  const pictures = [...sheet.querySelectorAll(".beside")].map(picture => picture.getBoundingClientRect());
  const covered = r => pictures.some(p => r.right > p.left + 1 && r.bottom > p.top + 1);
  for (const e of sheet.querySelectorAll(":not(svg *, style, script, option)")) {
    if (outside(e.getBoundingClientRect())) faults.push(`outside: ${e.tagName}`);
    const text = [...e.childNodes].filter(n => n.nodeType === 3).map(n => n.data).join("").trim();
    if (text && parseFloat(getComputedStyle(e).fontSize) * Reveal.getScale() < 18) faults.push(`small: ${text}`);
    if (text && !e.closest(".beside") && covered(e.getBoundingClientRect())) faults.push(`covered: ${text}`);
    if (/\\$.*\\$/.test(text)) faults.push(`raw mathematics: ${text}`);
  }
  return faults.map(fault => `${sheet.querySelector("h1, h2").textContent}: ${fault}`);
}"""
