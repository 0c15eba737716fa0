"""A script that lists what is off the current slide, too small to read, or raw LaTeX."""

FAULTS = """() => {
  const slide = Reveal.getCurrentSlide(), sheet = slide.firstElementChild, frame = sheet.getBoundingClientRect();
  const faults = [], outside = r => r.width && (r.left < frame.left - 1 || r.right > frame.right + 1
    || r.top < frame.top - 1 || r.bottom > frame.bottom + 1);
  if (frame.left < -1 || frame.top < -1 || frame.right > innerWidth + 1 || frame.bottom > innerHeight + 1)
    faults.push("off screen");
  for (const e of sheet.querySelectorAll(":not(svg *, style, script, option)")) {
    if (outside(e.getBoundingClientRect())) faults.push(`outside: ${e.tagName}`);
    const text = [...e.childNodes].filter(n => n.nodeType === 3).map(n => n.data).join("").trim();
    if (text && parseFloat(getComputedStyle(e).fontSize) * Reveal.getScale() < 18) faults.push(`small: ${text}`);
    if (/\\$.*\\$/.test(text)) faults.push(`raw mathematics: ${text}`);
  }
  return faults.map(fault => `${sheet.querySelector("h1, h2").textContent}: ${fault}`);
}"""
