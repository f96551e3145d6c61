const operatorsByHash = new Map(data.operators.map((operator) => ["#" + encodeURIComponent(operator.path), operator]));

function render() {
  const operator = operatorsByHash.get(location.hash);
  const switchLanguage = () => {
    language = 1 - language;
    render();
  };
  const facts = [data.project, data.branch, now.commit.slice(0, 10), now.date, data.base && say("since", data.base.slice(0, 10))];
  document.documentElement.lang = pick(["en", "zh-CN"]);
  document.title = [operator?.name, say("title"), data.project].filter(Boolean).join(" · ");
  document.getElementById("top").replaceChildren(
    box("div", box("b", "ascdrift"), box("span.title", say("title")), box("span.facts", facts.filter(Boolean).join(" · "))),
    element("button", { id: "language", click: switchLanguage }, say("otherLanguage")));
  document.getElementById("view").replaceChildren(box("div.stack", operator ? operatorView(operator) : overview()));
}

let overviewScroll = 0;
window.addEventListener("hashchange", (event) => {
  if (!operatorsByHash.has(new URL(event.oldURL).hash)) overviewScroll = window.scrollY;
  render();
  window.scrollTo(0, operatorsByHash.has(location.hash) ? 0 : overviewScroll);
});
render();
