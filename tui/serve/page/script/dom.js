// Builds elements, and brings the page up to date with them. A string only ever becomes a text node.

const SVG_TAGS = new Set(["svg", "path", "text"]);
const HANDLERS = ["onclick", "oninput", "onsubmit"];

/** Make an element from a tag with classes, such as "p.note". Empty attributes and children are left out. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined || value === null) continue;
    if (name === "class") element.classList.add(...[value].flat().filter(Boolean));
    else if (name === "key") element.dataset.key = value;
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (HANDLERS.includes(name) || name === "checked") element[name] = value;
    else if (name === "value" && tag === "input") element.value = value;
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}

/** Give `parent` these children, but keep each element that is still wanted, with its focus and scroll. */
export function update(parent, ...children) {
  const spare = [...parent.childNodes];
  const wanted = present(children).map((child) => {
    const fresh = child instanceof Node ? child : document.createTextNode(child);
    const index = spare.findIndex((old) => isSame(old, fresh));
    return index < 0 ? fresh : refresh(spare.splice(index, 1)[0], fresh);
  });
  for (const old of spare) old.remove();
  wanted.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

function isSame(old, fresh) {
  if (old.nodeName !== fresh.nodeName) return false;
  return old.classList?.[0] === fresh.classList?.[0] && old.dataset?.key === fresh.dataset?.key;
}

function refresh(old, fresh) {
  if (old instanceof Text) {
    if (old.textContent !== fresh.textContent) old.textContent = fresh.textContent;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    // Whether a fold is open is the reader's choice.
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name === "open" || old.getAttribute(name) === value) continue;
    // The page's policy forbids setting the style attribute itself.
    if (name === "style") old.style.cssText = fresh.style.cssText;
    else old.setAttribute(name, value);
  }
  for (const name of HANDLERS) old[name] = fresh[name];
  if (old instanceof HTMLInputElement) {
    if (old.value !== fresh.value) old.value = fresh.value;
    old.checked = fresh.checked;
  }
  update(old, [...fresh.childNodes]);
  return old;
}
