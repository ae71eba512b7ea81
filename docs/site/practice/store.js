// The student's record in the browser's storage: texts that are only ever added, by any tab.

const TEXTS = "record";
let database = null; // also once it has failed
let newest = 0; // the key of the last text that this tab has read
let writing = Promise.resolve();

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });
const fail = () => void (database = null);

async function open() {
  const request = indexedDB.open("data-mining-workbook", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(TEXTS, { autoIncrement: true });
  database = await result(request);
}
const opened = open().catch(fail);

async function readOn() {
  const store = database.transaction(TEXTS).objectStore(TEXTS);
  const range = IDBKeyRange.lowerBound(newest, true);
  const [keys, texts] = await Promise.all([store.getAllKeys(range), store.getAll(range)].map(result));
  newest = keys.at(-1) ?? newest;
  return texts.join("\n");
}

async function add(text) {
  const transaction = database.transaction(TEXTS, "readwrite");
  transaction.objectStore(TEXTS).add(text);
  await result(transaction);
}

/** What has been stored since the last call. */
export const news = async () => (await opened.then(readOn).catch(fail)) ?? "";

/** Start to store a text. Returns whether the storage has worked so far. */
export function keep(text) {
  writing = add(text).catch(fail);
  return database !== null;
}

/** Wait until all is stored. */
export const kept = () => writing;
