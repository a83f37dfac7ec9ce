// Whatever changes the game waits its turn, so keys typed during a request are kept.

import { dialog } from "./dialogs.js";
import { alertIn } from "./dom.js";
import { complain } from "./table.js";

let queue = Promise.resolve();
/** Steps in the queue that may clear the draft. */
let holding = 0;

/** Whether a key has to wait for the steps before it. */
export const areKeysHeld = () => holding > 0;

/** @param {unknown} error Shows it where the player is looking. */
export function report(error) {
  if (dialog.open && dialog.querySelector("[role=alert]")) alertIn(dialog, error);
  else complain(error instanceof Error ? error.message : String(error));
}

/** @param {() => unknown} step One that the player can go on typing through. */
export function enqueueAside(step) {
  queue = queue.then(step).then(() => {}, report);
}

/** @param {() => unknown} step */
export function enqueue(step) {
  holding++;
  enqueueAside(step);
  enqueueAside(() => holding--);
}
