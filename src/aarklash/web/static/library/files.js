// From what was dropped or chosen to the body of one request.

import { t } from "../shared/words.js";

/** @typedef {[place: string, file: File]} Placed */

/** @param {string} name @param {LibraryLimits} limits */
const unwanted = (name, limits) => /^(\.|~\$)/.test(name) || limits.unwanted.includes(name);

/** A repository holds much else, which need not travel. @param {string} place @param {LibraryLimits} limits */
function wanted(place, limits) {
  const inner = place.split("/").slice(1);
  const readable = limits.suffixes.some((suffix) => place.toLowerCase().endsWith(suffix));
  return inner.length === 0 || (readable && !inner.some((name) => unwanted(name, limits)));
}

/** @param {Iterable<File>} files @param {LibraryLimits} limits @returns {Placed[]} */
export function chosen(files, limits) {
  return [...files].flatMap((file) => {
    const place = file.webkitRelativePath || file.name;
    return wanted(place, limits) ? [/** @type {Placed} */ ([place, file])] : [];
  });
}

/** Call it during the drop: afterwards the browser takes the entries away. @param {DataTransfer} transfer @param {LibraryLimits} limits */
export async function dropped(transfer, limits) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return chosen(transfer.files, limits);
  /** @type {Placed[]} */
  const found = [];
  let seen = 0;
  /** @param {FileSystemEntry} entry */
  async function walk(entry) {
    const place = entry.fullPath.slice(1);
    const unreadable = (/** @type {(error: Error) => void} */ fail) => () =>
      fail(new Error(t("library-import.unreadable", { name: place })));
    if (++seen > limits.files) throw new Error(t("library-import.too-many", { limit: limits.files }));
    if (entry.isFile) {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      if (wanted(place, limits))
        found.push([place, await new Promise((done, fail) => file.file(done, unreadable(fail)))]);
      return;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    // A reader gives a hundred entries at a time.
    for (;;) {
      /** @type {FileSystemEntry[]} */
      const batch = await new Promise((done, fail) => reader.readEntries(done, unreadable(fail)));
      if (batch.length === 0) return;
      for (const inner of batch) if (!unwanted(inner.name, limits)) await walk(inner);
    }
  }
  for (const entry of entries) await walk(entry);
  return found;
}

/** @param {Placed[]} files @param {LibraryLimits} limits */
export function packed(files, limits) {
  if (files.length === 0) throw new Error(t("library-import.nothing"));
  if (files.length > limits.files) throw new Error(t("library-import.too-many", { limit: limits.files }));
  const contents = JSON.stringify(files.map(([place, file]) => [place, file.size]));
  const body = new Blob([contents, "\n", ...files.map(([, file]) => file)]);
  if (body.size > limits.bytes) throw new Error(t("library-import.too-large", { limit: limits.bytes / 2 ** 20 }));
  return body;
}
