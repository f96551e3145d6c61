const rowsAtOnce = 100;
const verdictUrgency = [0, 2, 3, 1];

const rows = data.operators.map((operator) => {
  const counted = operator.findings.filter((finding) => finding.counted);
  const [confirmed, drifted, unchecked] = [0, 1, 2].map((i) => sum(operator.aspects.map((counts) => counts[i])));
  const names = operator.findings.flatMap((finding) => [finding.rule, finding.subject]);
  return {
    operator,
    counted,
    added: counted.filter((finding) => finding.isNew).length,
    oldest: counted.map((finding) => finding.since).filter(Boolean).sort()[0] ?? "",
    checked: confirmed + drifted,
    claims: confirmed + drifted + unchecked,
    text: [operator.name, operator.path, operator.owner, ...names].join(" ").toLowerCase(),
  };
});

// `first` is the direction of a column's first click.
const columns = [
  { key: "operator", first: 1, value: (row) => row.operator.path,
    cell: ({ operator }) => [operatorLink(operator.path, operator.name), box("div.muted", operator.path)] },
  { key: "owner", style: "optional", first: 1, value: (row) => row.operator.owner, cell: (row) => row.operator.owner },
  { key: "verdict", first: -1, value: (row) => verdictUrgency[row.operator.verdict] * 1e6 + row.counted.length,
    cell: ({ operator }) => [verdictBadge(operator.verdict), !operator.documents.length && box("div.muted", say("noDesign"))] },
  { key: "findings", style: "number", first: -1, value: (row) => row.counted.length, cell: (row) => row.counted.length || "–" },
  { key: "added", style: "number.optional", scheduled: true, first: -1, value: (row) => row.added, cell: (row) => row.added || "–" },
  { key: "claimsChecked", style: "number.optional", first: 1, value: (row) => (row.claims ? row.checked / row.claims : 2),
    cell: (row) => (row.claims ? say("ofTotal", row.checked, row.claims) : "–") },
  { key: "oldestSince", style: "number.optional", scheduled: true, first: 1, value: (row) => row.oldest || "9999", cell: (row) => row.oldest || "–" },
].filter((column) => data.scheduled || !column.scheduled);

const findingFilters = {
  ...(data.scheduled && { withNew: (row) => row.added > 0 }),
  withGaps: (row) => row.operator.gaps.length > 0,
  noDesign: (row) => row.operator.documents.length === 0,
};

// Outlives the table, so that coming back from an operator finds it as it was left.
const query = { text: "", verdict: "", owner: "", having: "", column: columns[2], direction: -1 };

function matchingRows() {
  const terms = query.text.toLowerCase().split(/\s+/);
  const having = findingFilters[query.having] ?? ((row) => row.counted.some((finding) => String(finding.layer) === query.having));
  const { value } = query.column;
  return rows
    .filter((row) =>
      terms.every((term) => row.text.includes(term)) &&
      (!query.verdict || String(row.operator.verdict) === query.verdict) &&
      (!query.owner || row.operator.owner === query.owner) &&
      (!query.having || having(row)))
    .sort((a, b) => query.direction * ((value(a) > value(b)) - (value(a) < value(b))));
}

function headerCell(column, refresh) {
  const sorted = query.column === column;
  const sort = () => {
    query.direction = sorted ? -query.direction : column.first;
    query.column = column;
    refresh();
    document.getElementById(`sort-${column.key}`).focus();
  };
  return element(`th.${column.style ?? ""}`, { "aria-sort": sorted && (query.direction > 0 ? "ascending" : "descending") },
    element("button", { id: `sort-${column.key}`, click: sort }, say(column.key)));
}

function operatorTable() {
  const results = box("div");
  const count = element("span.count", { id: "matches" });
  function refresh() {
    const matches = matchingRows();
    const body = box("tbody");
    const render = (row) => box("tr", columns.map((column) => box(`td.${column.style ?? ""}`, column.cell(row))));
    count.textContent = say("ofTotal", matches.length, rows.length);
    results.replaceChildren(
      box("table.operators", box("thead", box("tr", columns.map((column) => headerCell(column, refresh)))), body),
      matches.length ? showInSteps(body, matches, render, rowsAtOnce, rowsAtOnce) : box("p.muted", say("noMatch")));
  }
  const setter = (field) => (event) => {
    query[field] = event.target.value;
    refresh();
  };
  const choice = (field, all, options) =>
    element("select", { id: field, "aria-label": say(all), change: setter(field) },
      [["", say(all)], ...options].map(([value, label]) => element("option", { value, selected: String(value) === query[field] }, label)));
  const owners = [...new Set(rows.map((row) => row.operator.owner))].sort();
  const numbered = (labels) => labels.map((label, i) => [i, pick(label)]);
  refresh();
  const section = card([say("operators"), count],
    box("div.filters",
      element("input", { id: "search", type: "search", value: query.text, placeholder: say("search"), "aria-label": say("search"), input: setter("text") }),
      choice("verdict", "allVerdicts", numbered(data.verdicts)),
      choice("owner", "allOwners", owners.map((owner) => [owner, owner])),
      choice("having", "anyFinding", [...numbered(data.layers), ...Object.keys(findingFilters).map((key) => [key, say(key)])])),
    results);
  section.id = "operators";
  return section;
}
