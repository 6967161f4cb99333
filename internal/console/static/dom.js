// The page is built only from these calls, which take text and never markup.

/** Makes an element. A tag may carry classes, as in "span.pill.ok"; a plain object among the rest sets attributes. */
export function el(tag, ...rest) {
  const [name, ...classes] = tag.split('.');
  const node = document.createElement(name);
  node.classList.add(...classes.filter(Boolean));
  for (const part of rest.flat(2)) {
    if (part?.constructor === Object) {
      for (const [key, value] of Object.entries(part)) node.setAttribute(key, value);
    } else if (part || part === 0) {
      node.append(part);
    }
  }
  return node;
}

const levelWords = {stalled: 'Needs a person', notReady: 'Not ready', attention: 'Attention', unknown: 'Unknown', ok: 'Ready'};

export const pill = (level, text) => el(`span.pill.${level}`, text ?? levelWords[level]);
export const fullName = ref => (ref.namespace ? `${ref.namespace}/${ref.name}` : ref.name);
export const plural = (n, noun) => `${n.toLocaleString()} ${noun}${n === 1 ? '' : 's'}`;

/** A button that opens the tree of an object, on one cluster if that is given. */
export function opener(tag, ref, cluster, ...content) {
  const query = new URLSearchParams({kind: ref.kind, namespace: ref.namespace ?? '', name: ref.name, cluster});
  return el(tag, {type: 'button', 'data-why': query}, content);
}

export const link = ref => opener('button.link', ref, '', fullName(ref));

export function table(headings, rows) {
  return el('div.scroll', el('table',
    el('thead', el('tr', headings.map(text => el('th', {scope: 'col'}, text)))),
    el('tbody', rows.map(cells => el('tr', cells.map(cell => el('td', cell)))))));
}

/** A bar of parts, each [class, share of the whole]. */
export function bar(label, parts) {
  return el('span.bar', {role: 'img', 'aria-label': label, title: label}, parts.filter(([, share]) => share > 0).map(([name, share]) => {
    const part = el(`span.${name}`);
    part.style.width = `${100 * Math.min(share, 1)}%`;
    return part;
  }));
}
