const tierOrder = ["GM", "L1", "L0A", "L0B", "L0C"];
const flowSize = { width: 480, margin: 44, top: 40, row: 40, longestLabel: 44 };

function tiersOf(hops) {
  const used = new Set(hops.flatMap((hop) => [hop.from, hop.to]));
  return [...new Set([...tierOrder.filter((tier) => used.has(tier)), ...used])];
}

function hopShape(hop, from, to, y, style) {
  const full = [hop.api, hop.tensor].filter(Boolean).join(" · ");
  const label = full.length > flowSize.longestLabel ? full.slice(0, flowSize.longestLabel) + "…" : full;
  const mark = { designOnly: "− ", codeOnly: "+ " }[style] ?? "";
  const middle = (from + to) / 2;
  // Near an edge, a label grows inwards.
  const side = middle < flowSize.width / 3 ? "start" : middle > (flowSize.width * 2) / 3 ? "end" : "middle";
  const x = { start: Math.min(from, to) + 8, end: Math.max(from, to) - 8, middle }[side];
  const tip = to - Math.sign(to - from) * 9;
  return shape("g", { class: `hop ${style}` },
    shape("title", {}, `${hop.from} → ${hop.to} ${full}`),
    shape("circle", { cx: from, cy: y, r: from === to ? 5 : 3 }),
    from !== to && shape("line", { x1: from, x2: tip, y1: y, y2: y }),
    from !== to && shape("polygon", { points: `${to},${y} ${tip},${y - 5} ${tip},${y + 5}` }),
    style !== "absent" && shape("text", { x, y: y - 8, "text-anchor": side }, mark + label));
}

/** One side. Both have the same tiers and rows, so a difference is a gap in the other picture. */
function flowPicture(hops, side, compared) {
  const { width, margin, top, row } = flowSize;
  const tiers = tiersOf(hops);
  const height = top + hops.length * row + 10;
  const xOf = (tier) =>
    tiers.length > 1 ? margin + (tiers.indexOf(tier) * (width - 2 * margin)) / (tiers.length - 1) : width / 2;
  const styleOf = (hop) => {
    if (!hop[side]) return "absent";
    if (!compared || (hop.designed && hop.coded)) return "inBoth";
    return hop.designed ? "designOnly" : "codeOnly";
  };
  return shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": say(side) },
    tiers.map((tier) => shape("g", { class: "tier" },
      shape("line", { x1: xOf(tier), x2: xOf(tier), y1: 26, y2: height }),
      shape("rect", { x: xOf(tier) - 34, y: 1, width: 68, height: 26, rx: 6 }),
      shape("text", { x: xOf(tier), y: 19, "text-anchor": "middle" }, tier))),
    hops.map((hop, i) => hopShape(hop, xOf(hop.from), xOf(hop.to), top + (i + 0.7) * row, styleOf(hop))));
}

/** Data goes through the cube's tiers, then in and out of UB. */
function stageOf(hop) {
  if (hop.from === "GM") return hop.to === "UB" ? 5 : 0;
  return { L1: 1, L0A: 2, L0B: 3, L0C: 4 }[hop.from] ?? (hop.to === "GM" ? 7 : 6);
}

function flowCard(flow) {
  const hops = [...flow].sort((a, b) => stageOf(a) - stageOf(b));
  const has = (side) => hops.some((hop) => hop[side]);
  const compared = has("designed") && has("coded");
  const figure = (side, missing) =>
    box("figure", box("figcaption", say(side)),
      has(side) ? flowPicture(hops, side, compared) : box("p.muted", say(missing)));
  return card(say("dataFlow"),
    box("div.pair", figure("designed", "noDesignedFlow"), figure("coded", "noCodedFlow")),
    compared && legend(["inBoth", "designOnly", "codeOnly"].map((style) => [style, say(style)])));
}
