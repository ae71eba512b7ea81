// Runs the workbook's Python away from the page's thread, so that typing never waits for it.

import { loadPyodide } from "./pyodide/pyodide.mjs";
import { keep, kept, news } from "./store.js";

/** Python draws a question in the middle of an event, so this cannot be asynchronous. */
function read(name) {
  const request = new XMLHttpRequest();
  request.open("GET", name, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${name}: ${request.status}`);
  return request.response;
}

async function start() {
  const checker = fetch("checker.zip").then((file) => file.arrayBuffer());
  const python = await loadPyodide();
  python.unpackArchive(await checker, "zip");
  return python.pyimport("bridge").Tab(read, keep);
}

const tab = start();

async function answer(message) {
  try {
    const reply = JSON.parse((await tab).answer(JSON.stringify(message), await news()));
    await kept();
    postMessage({ id: message.id, reply });
  } catch (error) {
    console.error(error);
    postMessage({ id: message.id });
  }
}

let turn = Promise.resolve();
self.onmessage = ({ data }) => (turn = turn.then(() => answer(data)));
