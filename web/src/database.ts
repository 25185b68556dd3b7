// The history and the picked packs. They can outgrow `localStorage`, so they are in IndexedDB.
//
// Each line of the history is a key, so tabs can add lines at once and a repeat is stored once.

const HISTORY = "history";
const FILES = "files";
/** One more byte than the largest pack, so that the game can say that a file is too large. */
const MAX_FILE_BYTES = 64 * 2 ** 20 + 1;

let database: Promise<IDBDatabase> | undefined;
/** The file that was picked last. It opens even if it cannot be stored. */
let picked: { name: string; bytes: Uint8Array } | undefined;

function open(): Promise<IDBDatabase> {
  database ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("slideblur");
    request.onupgradeneeded = () => {
      request.result.createObjectStore(HISTORY);
      request.result.createObjectStore(FILES);
    };
    request.onsuccess = () => {
      // Safari closes the connection of a page that has been in the background.
      request.result.onclose = () => {
        database = undefined;
      };
      resolve(request.result);
    };
    request.onerror = () => {
      database = undefined;
      reject(request.error);
    };
  });
  return database;
}

async function inStore<T>(
  name: string,
  mode: IDBTransactionMode,
  use: (store: IDBObjectStore) => IDBRequest<T>,
): Promise<T> {
  const transaction = (await open()).transaction(name, mode);
  const request = use(transaction.objectStore(name));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** Lines are only ever added, so if there are `known` of them nothing has changed: that is `null`. */
export async function readHistory(known: number): Promise<string[] | null> {
  if ((await inStore(HISTORY, "readonly", (store) => store.count())) === known) return null;
  return (await inStore(HISTORY, "readonly", (store) => store.getAllKeys())).map(String);
}

export async function appendHistory(lines: string[]): Promise<void> {
  await inStore(HISTORY, "readwrite", (store) => {
    for (const line of lines) store.put(null, line);
    return store.count();
  });
  // Without this, a browser may clear a site that has not been visited for a while. Firefox would
  // ask the player, so only an installed game, or one on a phone, makes the request.
  if (matchMedia("(display-mode: standalone), (pointer: coarse)").matches) {
    void navigator.storage?.persist?.();
  }
}

/** A pack is kept, so that its next level can be found after a reload. */
export async function keepFile(file: File): Promise<void> {
  const bytes = new Uint8Array(await file.slice(0, MAX_FILE_BYTES).arrayBuffer());
  picked = { name: file.name, bytes };
  if (!file.name.endsWith(".jsonl") && bytes.length < MAX_FILE_BYTES) {
    await inStore(FILES, "readwrite", (store) => store.put(bytes, file.name)).catch(() => {});
  }
}

export async function readFile(name: string): Promise<Uint8Array | undefined> {
  if (picked?.name === name) return picked.bytes;
  return inStore<Uint8Array>(FILES, "readonly", (store) => store.get(name)).catch(() => undefined);
}
