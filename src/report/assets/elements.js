// Repository text reaches the page only through these two, as text nodes and attribute values.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) node.append(child);
  }
  return node;
}

/** `name` is a tag, with any classes after dots: "div.card.wide". */
function element(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  return fill(node, attributes, children);
}

function shape(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const box = (name, ...children) => element(name, {}, children);
const card = (title, ...children) => box("section.card", box("h2", title), children);

/** A message, with what it has in backticks as code. */
const sentence = (pair) => pick(pair).split("`").map((part, i) => (i % 2 ? box("code", part) : part));

const verdictBadge = (verdict) => box(`span.badge.verdict${verdict}`, pick(data.verdicts[verdict]));
const operatorLink = (path, label) => element("a", { href: "#" + encodeURIComponent(path) }, label);

const legend = (entries) =>
  box("div.legend", entries.map(([style, label]) => box("span", box(`i.${style}`), label)));

/** Renders `first` of the items into `list`, and gives the button that renders more. */
function showInSteps(list, items, render, first, step) {
  let shown = 0;
  const button = element("button.more", { click: () => show(step) });
  function show(count) {
    list.append(...items.slice(shown, shown + count).map(render));
    shown += count;
    button.textContent = say("showMore", items.length - shown);
    button.hidden = shown >= items.length;
  }
  show(first);
  return button;
}

function origin(finding) {
  const commit = finding.introduced;
  if (!commit) return finding.since && say("firstSeen", finding.since);
  const when = say(commit.confirmed ? "introduced" : "probably", finding.since);
  return [when, commit.commit.slice(0, 10), commit.mergeRequest, pick(commit.side)].filter(Boolean).join(" · ");
}
