const say = (name, blanks = {}) => WORDS[name].replace(/{(\w+)}/g, (_, blank) => blanks[blank]);

// The puzzle on a slide. A position is three lists of disks, bottom first.
for (const game of document.querySelectorAll(".game")) {
  const { pegs, levels, hand } = JSON.parse(game.dataset.layout), n = levels.length, names = "ABC";
  const history = [[levels.map((_, level) => n - level), [], []]];
  let held = null;
  const show = text => {
    const position = history.at(-1), moves = history.length - 1;
    position.forEach((disks, peg) => disks.forEach((disk, level) => {
      const y = peg === held && level === disks.length - 1 ? hand : levels[level];
      for (const part of game.querySelectorAll(`[data-part=disk${disk}]`)) {
        part.style.transform = `translate(${pegs[peg] - pegs[0]}px, ${y - levels[n - disk]}px)`;
      }
    }));
    if (position[2].length === n && held === null) {
      text = say(moves === 2 ** n - 1 ? "shortest" : "solved");
    }
    game.querySelector("[role=status]").textContent = say("status", { count: moves, text });
  };
  const backTo = length => {
    history.length = length;
    held = null;
    show(say("howTo"));
  };
  const click = peg => {
    const position = structuredClone(history.at(-1)), source = held, top = position[peg].at(-1);
    held = source === null && top ? peg : null;
    if (source === null) return show(say(top ? "lifted" : "empty", { disk: top, peg: names[peg] }));
    if (source === peg) return show(say("putBack", { disk: top, peg: names[peg] }));
    const disk = position[source].pop();
    if (top < disk) return show(say("illegal", { disk, below: top }));
    position[peg].push(disk);
    history.push(position);
    show(say("moved", { disk, source: names[source], peg: names[peg] }));
  };
  // In the order of the buttons: the three pegs, Undo and Restart.
  const undo = () => (held === null ? backTo(Math.max(1, history.length - 1)) : click(held));
  game.actions = [() => click(0), () => click(1), () => click(2), undo, () => backTo(1)];
  backTo(1);
}
