// Follows player.js in a scene that asks questions. The reader cannot pass one without answering it, except in a deck.
const { votes } = scene, asked = Object.keys(votes).map(Number);
const tried = {}, isAnswered = at => tried[at]?.includes(votes[at][1]);
const area = add(player, "div", { class: "hanoi-votes" });
const fill = (parent, tag, choices) => {
  const row = add(parent, "div", { class: "hanoi-choices" });
  return choices.map(([text], index) => add(row, tag, { class: "hanoi-choice" }, `(${"abcd"[index]}) ${text}`));
};
const box = add(area, "div", {}), row = add(box, "div", { role: "group", "aria-label": words.choices });
const reply = add(box, "div", { class: "hanoi-reply", role: "status" });
// The longest choices and reply, unseen, keep the buttons from moving from step to step.
const longest = (items, size) => items.reduce((a, b) => (size(b) > size(a) ? b : a));
const spacer = add(area, "div", { style: "visibility:hidden" }), every = asked.map(at => votes[at][0]);
fill(spacer, "span", longest(every, choices => choices.map(([text]) => `(a) ${text}`).join().length));
add(spacer, "div", { class: "hanoi-reply" }, longest(every.flat(), ([, text]) => text.length)[1]);

// A question's choices stay for one more step, with the right one marked.
const showVote = (said = "") => {
  if (area.contains(document.activeElement)) player.focus({ preventScroll: true });
  row.replaceChildren();
  reply.textContent = said;
  const at = step in votes ? step : step - 1;
  if (at in votes) {
    const [choices, right] = votes[at];
    fill(row, "button", choices).forEach((button, index) => {
      const isTried = tried[at]?.includes(index);
      if (index === right && at < step) button.classList.add("hanoi-right"), button.prepend("✓ ");
      else if (isTried && index !== right) button.classList.add("hanoi-wrong"), button.prepend("✕ ");
      button.onclick = () => choose(index);
    });
    if (!said && at < step && isAnswered(at)) reply.textContent = words.yes;
  }
  if (step === last && asked.every(isAnswered)) {
    const right = asked.filter(at => tried[at][0] === votes[at][1]).length;
    const score = words.score.replace("{right}", right).replace("{count}", asked.length);
    reply.textContent = `${said} ${score} `.trimStart();
    add(reply, "button", { class: "hanoi-choice" }, words.again).onclick = () => {
      for (const at of asked) delete tried[at];
      go(0, false);
    };
  }
};
const choose = index => {
  const [choices, right] = votes[step] ?? votes[step - 1] ?? [[]];
  if (!choices[index]) return;
  pause();
  if (step in votes) (tried[step] ??= []).push(index);
  if (index === right) return step in votes ? go(step + 1) : showVote();
  const hadFocus = area.contains(document.activeElement);
  showVote(choices[index][1]);
  if (hadFocus) row.querySelectorAll("button")[index].focus({ preventScroll: true });
};
[..."ABCD"].forEach((letter, index) => (keys[letter] = () => choose(index)));
if (!root.closest(".reveal")) {
  gate.step = () => asked.find(at => !isAnswered(at)) ?? last;
  gate.refuse = () => (reply.textContent = words.answerFirst);
}
root.addEventListener("hanoi-step", () => showVote());
root.player.asks = true;
showVote();
