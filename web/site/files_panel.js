// Importing, exporting and deleting the player's files. It is part of the page, so it works even if the game has stopped.

import * as files from "./files.js";
import { download, element, receive } from "./page.js";

/** This is one byte more than the largest save. The game refuses a file that long, so the rest need not be read. */
const MOST_BYTES = 64 * 2 ** 20 + 1;

/**
 * @param {string} label
 * @param {() => void} action
 */
function button(label, action) {
  return Object.assign(document.createElement("button"), { textContent: label, onclick: action });
}

function listFiles() {
  const rows = files.paths().map((path) => {
    const row = document.createElement("li");
    const name = Object.assign(document.createElement("span"), { textContent: path.slice(1) });
    const remove = () => {
      if (confirm(`Delete ${name.textContent}? It cannot be brought back.`)) files.remove(path);
      listFiles();
    };
    row.append(name, button("Export", () => download(path)), button("Delete", remove));
    return row;
  });
  element("file-list").replaceChildren(...(rows.length > 0 ? rows : ["There are no files yet."]));
}

/** @param {Iterable<File>} chosen */
async function importFiles(chosen) {
  for (const file of [...chosen]) {
    try {
      receive(file.name, new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()));
    } catch {
      alert(`${file.name} cannot be read. If it is a folder, import the files that are in it.`);
    }
  }
}

export function setUpFilesPanel() {
  const panel = /** @type {HTMLDialogElement} */ (element("files"));
  const chooser = /** @type {HTMLInputElement} */ (element("chooser"));
  const show = () => {
    listFiles();
    element("import").hidden = !element("failure").hidden;
    panel.showModal();
  };
  panel.addEventListener("wanted", show);
  panel.addEventListener("close", () => element("game").focus());
  for (const opener of document.querySelectorAll(".show-files")) opener.addEventListener("click", show);
  element("close-files").onclick = () => panel.close();
  element("import").onclick = () => chooser.click();
  chooser.onchange = () => {
    importFiles(chooser.files ?? []);
    chooser.value = "";
    panel.close();
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    importFiles(event.dataTransfer?.files ?? []);
    panel.close();
  });
}
