// Carries a page's events to Python, and shows the HTML that comes back, keeping the focus and
// whatever is being typed. It knows nothing of the course, and holds no wording.

const TYPED = "input[type=text], textarea";
const BOXES = `${TYPED}, .wb-options > :first-child`;
const PAUSE = 600; // milliseconds without a key, after which prose is saved

function morph(old, fresh) {
  const differs = old.nodeName !== fresh.nodeName || old.dataset?.id !== fresh.dataset?.id;
  if (differs) return old.replaceWith(fresh);
  if (old.isEqualNode(fresh)) return;
  if (!old.attributes) return void (old.nodeValue = fresh.nodeValue);
  const typing = old.matches(TYPED) && old.matches(":focus") && old.value !== old.defaultValue;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  if (old.matches(TYPED) && !typing) old.value = old.sent = fresh.value;
  if (old.type === "checkbox") old.checked = fresh.checked;
  morphChildren(old, fresh);
}

function morphChildren(old, fresh) {
  const [before, after] = [[...old.childNodes], [...fresh.childNodes]];
  after.forEach((node, i) => (before[i] ? morph(before[i], node) : old.append(node)));
  before.slice(after.length).forEach((node) => node.remove());
}

function download({ name, text }) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  link.click();
}

/** Make the page in `root` live. Returns the function to call with each reply. */
export function mount(root, send) {
  let pressed = false; // a reply waits for a click to end, so that no button moves from under it
  const waiting = [];
  let entered = null; // a box on which Enter was pressed, before there was a next one
  let pause;

  const emit = (control, value) => send({ value, ...JSON.parse(control.dataset.event) });
  const find = (id) => root.querySelector(`[data-id^="${CSS.escape(id)}"]`);
  const exact = (id) => root.querySelector(`[data-id="${CSS.escape(id)}"]`) ?? find(id);

  function commit(box) {
    if (!box.matches?.(TYPED) || box.value === (box.sent ?? box.defaultValue)) return false;
    emit(box, (box.sent = box.value));
    return true;
  }

  function advance(box, selector) {
    const later = (other) => box.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
    const next = [...root.querySelectorAll(selector)].find(later);
    next?.focus();
    return next;
  }

  function update(reply) {
    if (pressed) return void waiting.push(reply);
    const focused = root.contains(document.activeElement) ? document.activeElement : null;
    if (reply.html) {
      const fresh = document.createElement("div");
      fresh.innerHTML = reply.html;
      morphChildren(root, fresh);
    }
    if (reply.top) root.scrollIntoView({ block: "start" });
    if (reply.download) download(reply.download);
    if (reply.focus) exact(reply.focus)?.focus();
    if (focused && !root.contains(document.activeElement)) {
      (exact(focused.dataset.id ?? "") ?? root.querySelector("[data-id]"))?.focus();
    }
    if (reply.html && entered) {
      const said = entered.closest(".wb-part, .wb-line")?.querySelector(".wb-said:not(:empty)");
      said?.scrollIntoView({ block: "nearest" });
      const right = entered.parentNode?.querySelector(".wb-right, .wb-follows");
      if (right && entered === document.activeElement) advance(entered, `${BOXES}, .wb-main`);
      entered = null;
    }
  }

  const listeners = {
    keydown(event) {
      const box = event.target;
      const command = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
      if (!command) event.stopPropagation(); // JupyterLab would take a letter for a shortcut
      if (event.key !== "Enter" || event.shiftKey || !box.matches("input[type=text]")) return;
      event.preventDefault();
      const [sent, group] = [commit(box), box.closest(".wb-parts, .wb-working, .wb-paper")];
      const boxes = [...group.querySelectorAll(BOXES)];
      if (sent && box === boxes.at(-1)) entered = box;
      else advance(box, `${BOXES}, .wb-main`);
    },
    focusout: ({ target }) => commit(target),
    input({ target }) {
      clearTimeout(pause);
      if (target.matches("textarea")) pause = setTimeout(commit, PAUSE, target);
    },
    async change({ target }) {
      if (target.type === "checkbox") emit(target, target.checked ? "1" : "");
      if (target.matches("select")) emit(target, target.value);
      if (target.files?.length) emit(target, await target.files[0].text());
      if (target.files) target.value = "";
    },
    click({ target }) {
      const button = target.closest("button[data-event]");
      if (!button) return;
      commit(document.activeElement); // a tap on a phone's button leaves the focus in the box
      emit(button, "");
    },
    pointerdown: ({ target }) => (pressed = Boolean(target.closest("button, label, summary"))),
  };
  for (const [name, listener] of Object.entries(listeners)) root.addEventListener(name, listener);
  for (const name of ["pointerup", "pointercancel"]) {
    document.addEventListener(name, () =>
      setTimeout(() => {
        pressed = false;
        waiting.splice(0).forEach(update);
      }),
    );
  }
  return update;
}

/** The same, as a widget in a notebook. */
export default {
  render({ model, el }) {
    const update = mount(el, (event) => model.send(event));
    const show = () => update({ html: model.get("html") });
    model.on("change:html", show);
    model.on("msg:custom", update);
    show();
  },
};
