function excerptPane(title, excerpt, missing) {
  if (!excerpt) return box("div.pane", box("div.place", box("b", title)), box("p.muted", missing));
  const written = excerpt.lines.filter((line) => line.trim());
  const indent = Math.min(...written.map((line) => line.search(/\S/)));
  return box("div.pane",
    box("div.place", box("b", title), `${excerpt.file}:${excerpt.line}`),
    excerpt.lines.map((text, i) => {
      const number = excerpt.first + i;
      return box(number === excerpt.line ? "div.line.marked" : "div.line", box("span", number), box("code", text.slice(indent)));
    }));
}

function findingArticle(finding) {
  const fact = (key, content) => box("p.fact", box("b", say(key)), content);
  return box(`article.finding.severity${finding.severity}`,
    box("div.tags",
      box(`span.badge.severity${finding.severity}`, pick(data.severities[finding.severity])),
      finding.isNew && box("span.badge.new", say("added")),
      box("code", finding.rule),
      box("span", pick(finding.rootCause)),
      box("span.origin", origin(finding))),
    box("p.message", sentence(finding.message)),
    box("div.pair",
      excerptPane(say("design"), finding.design, say("notInDesign")),
      excerptPane(say("code"), finding.code, say("notInCode"))),
    finding.effects?.map((effect) => fact("follows", sentence(effect))),
    finding.measurements?.map((measurement) => fact("measured", sentence(measurement))),
    finding.related && fact("also", finding.related.join(", ")),
    pick(finding.advice) && fact("next", sentence(finding.advice)));
}

function layerCard(operator, layer) {
  const findings = operator.findings.filter((finding) => finding.layer === layer);
  const notes = findings.filter((finding) => !finding.counted);
  const counted = findings.filter((finding) => finding.counted);
  return card([pick(data.layers[layer]), box("span.count", counted.length || say("noFindings"))],
    counted.map(findingArticle),
    notes.length > 0 && box("details", box("summary", say("notes", notes.length)), notes.map(findingArticle)));
}

function aspectCard(operator) {
  const columns = ["confirmed", "drifted", "unchecked"];
  return box("section.card", box("table.aspects",
    box("thead", box("tr", box("th", say("claimsAbout")), columns.map((key) => box("th.number", say(key))))),
    box("tbody", operator.aspects.map((counts, aspect) =>
      box("tr", box("td", pick(data.aspects[aspect])),
        counts.map((count, i) => box(`td.number.${count ? columns[i] : "muted"}`, count || "–")))))));
}

function uncheckedCard(operator) {
  const gaps = operator.gaps.map((gap) =>
    box("li", box("b", say("notRead")), " ", sentence(gap.reason), " ", sentence(gap.remedy), box("div.muted", gap.place)));
  const claims = operator.unchecked.map((group) =>
    box("li", sentence(group.reason),
      group.claims.map(([rule, subject, place]) => box("div.muted", box("code", subject), ` ${rule} · ${place}`))));
  const items = [...gaps, ...claims];
  return card(say("wentUnchecked"), items.length ? box("ul.list", items) : box("p.muted", say("nothingUnchecked")));
}

function operatorView(operator) {
  const designed = operator.documents.length > 0;
  return [
    element("a.back", { href: "#" }, say("back")),
    box("div.heading", box("h1", operator.name), verdictBadge(operator.verdict)),
    box("p.muted", [operator.path, `${say("owner")} ${operator.owner}`, ...operator.documents].join(" · ")),
    !designed && box("p.banner", say("hazardsOnly")),
    operator.skeletonDiffers && box("p.banner.severe", say("skeletonDiffers")),
    designed && aspectCard(operator),
    data.layers.map((_, layer) => layerCard(operator, layer)),
    operator.silenced > 0 && box("p.muted", say("silenced", operator.silenced)),
    operator.flow.length > 0 && flowCard(operator.flow),
    uncheckedCard(operator),
  ];
}
