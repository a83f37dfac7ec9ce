"use strict";

const byId = (id) => document.getElementById(id);
const slider = byId("step");
const first = Number(slider.min);
const last = Number(slider.max);
const current = () => Number(slider.value);

/** Shows the game as it stood after a move. */
function go(wanted) {
  const step = Math.min(Math.max(wanted, first), last);
  slider.value = step;
  for (const element of document.querySelectorAll("[data-from]")) {
    element.classList.toggle("seen", Number(element.dataset.from) <= step);
  }
  for (const element of document.querySelectorAll("[data-at]")) {
    element.classList.toggle("now", Number(element.dataset.at) === step);
  }
  byId("position").textContent = `${step} / ${last}`;
  // A disabled button would lose the keyboard's focus.
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", step === first);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", step === last);
}

const actions = {
  first: () => go(first),
  back: () => go(current() - 1),
  next: () => go(current() + 1),
  last: () => go(last),
};
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
for (const button of document.querySelectorAll("[data-go]")) {
  button.addEventListener("click", () => go(Number(button.dataset.go)));
}
slider.addEventListener("input", () => go(current()));
document.addEventListener("keydown", (event) => {
  const action = actions[keys[event.key]];
  if (action && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    action();
  }
});

for (const toggle of document.querySelectorAll("[role=switch]")) {
  const apply = () => document.body.classList.toggle(toggle.id, toggle.checked);
  toggle.addEventListener("change", apply);
  apply();
}

go(first);
