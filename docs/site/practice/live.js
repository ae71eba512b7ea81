// Brings to life the sheets of a page, which can be read and answered before Python has loaded.

import { mount } from "./page.js";

const { lang: language, dataset } = document.documentElement;
const status = document.getElementById("status");
const say = (state) => (status.textContent = status.dataset[state] ?? "");

/** A value that outlives the page, until the next release. Without storage, it does not. */
function memory(storage, name) {
  const key = `${location.pathname.replace(/index\.html$/, "")} ${name}`;
  const { release } = status.dataset;
  return {
    get() {
      try {
        return JSON.parse(window[storage].getItem(key))[release];
      } catch {
        return undefined;
      }
    },
    set(value) {
      try {
        window[storage].setItem(key, JSON.stringify({ [release]: value }));
      } catch (error) {
        console.warn(error);
      }
    },
  };
}

/** Start one page. Returns the function to call with each of its replies. */
function connect(root, id) {
  const place = memory("localStorage", `place ${id}`); // where the student left a drill
  const outbox = memory("sessionStorage", `outbox ${id}`); // events that have had no reply yet
  const left = place.get();
  if (left) root.innerHTML = left.html;
  const spec = left?.spec ?? JSON.parse(root.nextElementSibling.textContent);
  worker.postMessage({ id, spec, language, top: dataset.content_root });

  const waiting = [null]; // the page's opening comes first
  const failed = []; // these are sent again after a reload
  const note = () => outbox.set([...failed, ...waiting.filter(Boolean)]);
  function send(event) {
    waiting.push(event);
    root.ariaBusy = "true";
    note();
    worker.postMessage({ id, event });
  }
  outbox.get()?.forEach(send);
  const update = mount(root, send);

  return (reply) => {
    const event = waiting.shift();
    if (!reply) return void (event && failed.push(event));
    note();
    if (reply.spec) place.set({ spec: reply.spec, html: reply.html });
    root.ariaBusy = String(waiting.length > 0);
    // Older HTML would empty, for a moment, the boxes whose events are still waiting.
    update(waiting.length ? { download: reply.download } : reply);
  };
}

say("loading");
const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const receivers = [...document.querySelectorAll(".live")].map(connect);

const { serviceWorker } = navigator; // only over HTTPS, or from this computer
const known = serviceWorker?.controller;
serviceWorker?.addEventListener("controllerchange", () => say(known ? "renewed" : "kept"));
// Fetching the rest of the site waits for Python, which needs the network first.
const keepOffline = () => serviceWorker?.register(`${dataset.content_root}offline.js`);
worker.addEventListener("message", () => keepOffline()?.catch(console.warn), { once: true });

worker.onerror = () => say("failed");
worker.onmessage = ({ data: { id, reply } }) => {
  if (!reply) say("failed");
  else if (status.textContent !== status.dataset.renewed) say("ready");
  receivers[id](reply);
};
