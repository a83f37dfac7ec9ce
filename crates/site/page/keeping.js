// Asks the browser to keep the games, and tells the player if it will not.

const TOLD = "polydle told";

/** @param {string} text Stands below the page's bar until it is closed. */
function tell(text) {
  const note = Object.assign(document.createElement("p"), { className: "banner", role: "status" });
  const close = Object.assign(document.createElement("button"), { className: "button", textContent: "OK" });
  close.onclick = () => note.remove();
  note.append(text, " ", close);
  document.querySelector(".bar")?.after(note);
}

/** Fails where all storage is blocked. The page cannot then remember even which game it shows. */
export function checkAllowed() {
  try {
    sessionStorage.getItem(TOLD);
  } catch {
    throw new Error("This browser blocks all storage for this site. Allow its cookies and site data, and reload.");
  }
}

export const tellOfRefusal = () =>
  tell("This browser refuses to store anything, so a game is lost when you leave this page.");

/** Asks once there is a finished game to keep. A refusal is told the first time, and beside the export. */
export async function askToKeep() {
  const isBesideExport = document.querySelector("[download]") !== null;
  if ((localStorage.getItem(TOLD) && !isBesideExport) || (await navigator.storage?.persist())) return;
  localStorage.setItem(TOLD, "yes");
  tell(
    "This browser may clear your games. To keep them, add this page to your home screen, or export them from the menu.",
  );
}
