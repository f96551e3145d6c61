const now = data.trend.at(-1);
const before = data.trend.at(-2);
const runsInChart = 26;
const counted = rows.flatMap((row) => row.counted.map((finding) => ({ ...finding, path: row.operator.path })));
const added = counted.filter((finding) => finding.isNew);

/** A tile with a filter leads to the table, narrowed to what it counts. */
function tile(style, label, value, note, filter) {
  const narrow = () => {
    Object.assign(query, { text: "", verdict: "", owner: "", having: "" }, filter);
    render();
    document.getElementById("operators").scrollIntoView();
  };
  return element(`${filter ? "button" : "div"}.tile.${style}`, filter ? { click: narrow } : {},
    box("span.label", label), box("strong", value), box("span.muted", note));
}

function tiles() {
  const claims = now.checked + now.unchecked;
  const change = (verdict) => {
    if (!before) return say("ofOperators", rows.length);
    const difference = now.verdicts[verdict] - before.verdicts[verdict];
    return difference ? say("sinceLast", (difference > 0 ? "+" : "−") + Math.abs(difference)) : say("unchanged");
  };
  return [
    box("div.tiles.four", data.verdicts.map((label, verdict) =>
      tile(`verdict${verdict}`, pick(label), now.verdicts[verdict], change(verdict), { verdict: String(verdict) }))),
    box("div.tiles.three",
      tile("plain", say("openFindings"), sum(now.layers),
        data.scheduled ? say("newAndFixed", added.length, data.fixed.length) : say("errorsAndWarnings")),
      tile("plain", say("claimsChecked"), claims ? `${Math.floor((100 * now.checked) / claims)}%` : "–", say("ofTotal", now.checked, claims)),
      tile("plain", say("noDesign"), now.withoutDesign, say("ofOperators", rows.length), { having: "noDesign" })),
  ];
}

/** A stacked column for each run; `field` is "verdicts" or "layers", and `style` colours it. */
function trendChart(title, field, style) {
  const runs = data.trend.slice(-runsInChart);
  const highest = Math.max(1, ...runs.map((run) => sum(run[field])));
  const labelEvery = Math.ceil(runs.length / 6);
  const column = (run, i) => {
    const parts = run[field].map((count, part) => `${pick(data[field][part])} ${count}`);
    const labelled = (runs.length - 1 - i) % labelEvery === 0;
    return element("div.column", { title: [run.date, ...parts].join("\n") },
      box("span.total", (labelled || runs.length <= 13) && sum(run[field])),
      run[field].map((count, part) => element(`i.${style}${part}`, { style: `height: ${(120 * count) / highest}px` })).reverse(),
      box("span.date", labelled && run.date.slice(5)));
  };
  return card(title, box("div.chart", runs.map(column)), legend(data[field].map((label, part) => [style + part, pick(label)])));
}

/** Each entry is a label, and its count now and in the last run. */
function comparison(title, entries) {
  const highest = Math.max(1, ...entries.flatMap(([, current, last]) => [current, last ?? 0]));
  const bar = (style, count) => box("div.bar", element(`i.${style}`, { style: `width: ${(88 * count) / highest}%` }), count);
  if (!entries.length) return card(title, box("p.muted", say("none")));
  return card(title,
    box("div.bars", entries.map(([label, current, last]) =>
      [box("span", pick(label)), box("div", bar("thisRun", current), before && bar("lastRun", last ?? 0))])),
    before && legend(["thisRun", "lastRun"].map((key) => [key, say(key)])));
}

function comparisons() {
  const causes = Object.entries(data.rootCauses)
    .map(([cause, label]) => [label, now.rootCauses[cause] ?? 0, before?.rootCauses[cause]])
    .filter(([, current, last]) => current || last)
    .sort((a, b) => b[1] - a[1]);
  return box("div.pair",
    comparison(say("byLayer"), data.layers.map((label, layer) => [label, now.layers[layer], before?.layers[layer]])),
    comparison(say("byRootCause"), causes));
}

function findingList(title, findings) {
  const list = box("ul.list");
  const item = (finding) =>
    box("li", operatorLink(finding.path, finding.path), " ", box("span.muted", finding.rule),
      box("div.brief", sentence(finding.message)), box("div.muted", origin(finding)));
  return card([title, box("span.count", findings.length)], list,
    findings.length ? showInSteps(list, findings, item, 3, 20) : box("p.muted", say("none")));
}

function findingLists() {
  const oldest = counted.filter((finding) => finding.since).sort((a, b) => a.since.localeCompare(b.since));
  return box("div.triple",
    findingList(say("added"), added), findingList(say("fixed"), data.fixed), findingList(say("oldest"), oldest));
}

function overview() {
  return [
    data.only.length > 0 && box("p.banner", say("only", data.only.join(", "))),
    tiles(),
    data.notices.length > 0 && card(say("notices"),
      box("ul.list", data.notices.map((notice) => box("li", sentence(notice.message), box("div.muted", notice.place))))),
    before && box("div.pair",
      trendChart(say("verdictTrend"), "verdicts", "verdict"), trendChart(say("findingTrend"), "layers", "layer")),
    data.scheduled ? findingLists() : data.fixed.length > 0 && findingList(say("fixed"), data.fixed),
    comparisons(),
    operatorTable(),
  ];
}
