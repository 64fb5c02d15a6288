// Putting the server's HTML on the page.

/**
 * Make the page match each element of an answer, found by its id. The focus and open panels stay as they were.
 * @param {string} html
 */
export function show(html) {
  const answer = document.createElement("template");
  answer.innerHTML = html;
  const focused = document.activeElement?.id;
  const spoken = answer.content.querySelector("[data-spoken]")?.getAttribute("data-spoken");
  for (const part of [...answer.content.children]) {
    const old = document.getElementById(part.id);
    if (old) update(old, part);
  }
  if (spoken) document.getElementById("announcer")?.replaceChildren(spoken);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * Change only what differs: laying out a whole new page of figures takes longer than computing them.
 * @param {ChildNode} old
 * @param {ChildNode} fresh
 */
function update(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old instanceof Text && fresh instanceof Text) {
    old.data = fresh.data;
  } else if (old instanceof Element && fresh instanceof Element && isSameThing(old, fresh)) {
    copyAttributes(old, fresh);
    const children = [...fresh.childNodes];
    for (const extra of [...old.childNodes].slice(children.length)) extra.remove();
    for (const [at, child] of children.entries()) {
      if (at < old.childNodes.length) update(old.childNodes[at], child);
      else old.append(child);
    }
  } else {
    old.replaceWith(fresh);
  }
}

/**
 * A button must not turn into another under the focus, and a control's state is more than its attributes.
 * @param {Element} old
 * @param {Element} fresh
 */
function isSameThing(old, fresh) {
  return old.tagName === fresh.tagName && old.id === fresh.id && !old.matches("input, select");
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}
