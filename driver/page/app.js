// The index, the views and the input. What is shown is named in the address,
// as in #func=main.f&view=3, so reloading, links and Back all work.

const VIEWS = [
  { name: "-O2", panes: [[IRPane, O2], [AssemblyPane, O2]] },
  { name: "-O0", panes: [[IRPane, O0], [AssemblyPane, O0]] },
  { name: "Compare assembly", panes: [[AssemblyPane, O0], [AssemblyPane, O2]] },
  { name: "Compare IR", panes: [[IRPane, O0], [IRPane, O2]] },
];
const SUBJECTS = { func: functions, type: program.types, file: program.files };

const byId = (id) => document.getElementById(id);
const shown = { kind: null, subject: null, view: null };
let source, code = [];
const allPanes = () => [source, ...code];

// What is shown

function go(kind, subject, view = shown.view, spot) {
  const address = new URLSearchParams({ [kind]: subject.name, view: VIEWS.indexOf(view) + 1 });
  if (location.hash !== `#${address}`) history.pushState(null, "", `#${address}`);
  show(kind, subject, view, spot);
}

function showAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const lists = Object.entries(SUBJECTS);
  const [kind, subject] = [
    ...lists.map(([kind, list]) => [kind, list.find((s) => s.name === address.get(kind))]),
    ...lists.map(([kind, list]) => [kind, list[0]]),
  ].find(([, subject]) => subject);
  show(kind, subject, VIEWS[address.get("view") - 1] ?? VIEWS[0]);
}

/** Shows the file in the source pane, which keeps its place if it can. */
function showFile(name) {
  const file = files.get(name) ?? source?.file ?? program.files[0];
  const levels = [...new Set(shown.view.panes.map(([, level]) => level))];
  const old = source, names = (list) => list.map((level) => level.name).join();
  if (old?.file === file && names(old.levels) === names(levels)) return;
  const hadFocus = old?.body === document.activeElement;
  source = listen(new SourcePane(file, levels));
  old ? old.element.replaceWith(source.element) : byId("panes").prepend(source.element);
  if (hadFocus) source.body.focus();
}

function panelsFor(kind, subject, view) {
  const absent = (title, why) => panel("", title, element("div", "absent", why));
  code = [];
  if (kind === "type") return [layoutPanel(subject)];
  if (kind === "file") return [absent(["Code"], "Pick a line of a function to see its code.")];
  return view.panes.map(([PaneOfKind, level]) => {
    const f = level.functions.get(subject.name);
    if (!f) return absent([level.name], `${subject.name} is not a function of its own at ${level.name}.`);
    code.push(listen(new PaneOfKind(f, level)));
    return code.at(-1).element;
  });
}

/** Spot is a line to pick. Otherwise a new subject is shown from its start. */
function show(kind, subject, view, spot) {
  const main = byId("panes"), isNew = subject !== shown.subject;
  const focused = [...main.children].findIndex((p) => p.contains(document.activeElement));
  Object.assign(shown, { kind, subject, view });
  const start = kind === "file" ? { file: subject.name, line: 1 } : subject;
  if (isNew) marks.picked = marks.hovered = null;
  showFile((marks.picked?.spot ?? start).file);
  while (source.element.nextSibling) source.element.nextSibling.remove();
  main.append(...panelsFor(kind, subject, view));
  if (focused > 0) (main.children[focused] ?? main.lastChild).lastChild.focus();

  // A turn of the golden angle keeps neighbouring lines far apart in hue.
  const spots = code.flatMap((pane) => pane.rows.flatMap((row) => row.spot ?? []));
  marks.hues = new Map(spots.map((s) => [spotKey(s), (s.line * 137.5) % 360]));
  if (!spot) source.showDeclaration(start);
  spot ??= kind === "type" ? start : undefined;
  pick(spot ? { spot, trail: [spot] } : marks.picked);
  updateIndex();
}

// Links between rows

function describe({ file, line, column, func, code }) {
  return element("span", "", element("b", "", `${baseName(file)}:${line}${column ? `:${column}` : ""}`),
    func ? ` in ${func}` : "", code ? element("code", "", code) : "");
}

/** How much code a line of source has become. */
function tally(origin) {
  return code.map((pane) => {
    const rows = pane.rows.filter((row) => pane.comesFrom(row, origin));
    return ` · ${count(rows.length, "instruction")} in ${pane.name}`;
  }).join("");
}

function updateMarks() {
  for (const pane of allPanes()) pane.markAll();
  const origin = marks.hovered ?? marks.picked;
  byId("trail").replaceChildren(...(
    !origin ? ["Point at a row to see what it is linked to. Click to bring that into view."]
    : !origin.trail.length ? ["This row comes from no one line of the source."]
    : [...origin.trail.map(describe), origin.spot?.func ? "" : tally(origin)]));
}

/** Marks the origin, and scrolls to it in every pane but the one it is from. */
function pick(origin, from) {
  marks.picked = origin;
  marks.hovered = null;
  if (origin?.spot) showFile(origin.spot.file);
  for (const pane of allPanes()) if (pane !== from) pane.reveal(origin);
  updateMarks();
}

/** A line of source that has no code here leads to the function that has it. */
function pickRow(pane, index) {
  const row = pane.rows[index];
  pane.moveTo(index);
  pane.pointAt(index);
  const owner = pane === source && !code.some((c) => c.runsFrom(row).length) && ownerOf(row.spot);
  if (owner && owner !== shown.subject) go("func", owner, shown.view, row.spot);
  else pick(row, pane);
}

function follow(pane, { index, name, spot }) {
  if (name) go("func", functions.find((f) => f.name === name));
  else if (spot) pick({ spot, trail: [spot] });
  else {
    pane.moveTo(index, pane.isInView(index) ? "nearest" : "center");
    pickRow(pane, index);
  }
}

function listen(pane) {
  const indexAt = (event) => event.target.closest(".row")?.index;
  const hover = (index) => {
    marks.hovered = pane.rows[index];
    pane.pointAt(index);
    updateMarks();
  };
  // Not mouseover, which also fires when the keyboard scrolls under the pointer.
  pane.body.onmousemove = (event) => {
    if (pane.rows[indexAt(event)] !== marks.hovered) hover(indexAt(event));
  };
  pane.body.onmouseleave = () => hover();
  pane.body.onclick = (event) => {
    if (event.target.target) follow(pane, event.target.target);
    else if (indexAt(event) !== undefined) pickRow(pane, indexAt(event));
  };
  return pane;
}

// The index

const entries = Object.entries(SUBJECTS).flatMap(([kind, list]) => list.map((subject) => {
  const name = { func: shortName, file: baseName }[kind]?.(subject.name) ?? subject.name;
  const link = element("a", "", element("span", "", name), element("span", "allocates"), element("small"));
  link.href = `#${new URLSearchParams({ [kind]: subject.name })}`;
  link.title = subject.name;
  link.onclick = (event) => {
    event.preventDefault();
    go(kind, subject);
  };
  byId({ func: "functions", type: "types", file: "files" }[kind]).append(link);
  return { kind, subject, link };
}));

function updateIndex() {
  const level = shown.view.panes.at(-1)[1];
  for (const { kind, subject, link } of entries) {
    const [, dot, size] = link.children;
    link.ariaCurrent = subject === shown.subject;
    link.tabIndex = subject === shown.subject ? 0 : -1;
    dot.textContent = kind === "func" && level.allocators.has(subject.name) ? "●" : "";
    dot.title = "It allocates on the heap.";
    size.textContent = kind === "type" ? subject.parts[0].size
      : kind === "file" ? subject.text.trimEnd().split("\n").length
      : level.functions.get(subject.name)?.asm.filter(isInstruction).length;
  }
  entries.find((entry) => entry.subject === shown.subject).link.scrollIntoView({ block: "nearest" });
  for (const view of VIEWS) view.button.ariaPressed = view === shown.view;
  document.title = `${shown.subject.name} · glassgo explore`;
}

/** Goes to a neighbour among the entries that the filter has left. */
function step(by) {
  const left = entries.filter((entry) => !entry.link.hidden);
  const next = left[Math.max(0, left.findIndex((entry) => entry.subject === shown.subject) + by)];
  if (next) go(next.kind, next.subject);
  return next?.link;
}

function showView(view) {
  const isCode = shown.kind === "func" || !functions.length;
  isCode ? go(shown.kind, shown.subject, view) : go("func", functions[0], view);
}

function toggleTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark"
                                   : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

// The keyboard

function keysOfPane(pane) {
  const page = Math.floor(pane.body.clientHeight / ROW_HEIGHT) - 2;
  const move = (by) => () => pickRow(pane, Math.max(0, Math.min(pane.cursor + by, pane.rows.length - 1)));
  return {
    ArrowDown: move(1), j: move(1), PageDown: move(page), End: move(Infinity),
    ArrowUp: move(-1), k: move(-1), PageUp: move(-page), Home: move(-Infinity),
    Enter() {
      const links = pane.built.get(pane.cursor)?.querySelectorAll(".link");
      if (links?.length) follow(pane, links[0].target);
    },
  };
}

const KEYS_OF_INDEX = { ArrowDown: () => step(1)?.focus(), ArrowUp: () => step(-1)?.focus() };

const KEYS_OF_FILTER = {
  ArrowDown: () => step(1),
  ArrowUp: () => step(-1),
  Enter() {
    step(0);
    source.body.focus();
  },
};

const KEYS = {
  ...Object.fromEntries(VIEWS.map((view, i) => [i + 1, () => showView(view)])),
  "]": () => step(1),
  "[": () => step(-1),
  "/": () => byId("filter").focus(),
  "?": () => byId("help").togglePopover(),
  t: toggleTheme,
  n() {
    for (const pane of code) {
      const runs = pane.runsFrom(marks.picked);
      if (runs.length) pane.moveTo(runs.find((index) => index > pane.cursor) ?? runs[0], "center");
    }
    updateMarks();
  },
  Escape() {
    byId("help").hidePopover();
    pick(null);
  },
};

document.onkeydown = (event) => {
  const { target, key } = event;
  // Some keyboards need AltGr for a bracket.
  if ((event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph")) return;
  const pane = target === document.body ? source : allPanes().find((p) => p.body === target);
  const keys = target === byId("filter") ? KEYS_OF_FILTER
    : { ...KEYS, ...(target.closest("#index") && KEYS_OF_INDEX), ...(pane && keysOfPane(pane)) };
  if (!keys[key]) return;
  event.preventDefault();
  keys[key]();
};

byId("filter").oninput = ({ target }) => {
  for (const { subject, link } of entries)
    link.hidden = !subject.name.toLowerCase().includes(target.value.toLowerCase());
};
for (const [i, view] of VIEWS.entries()) {
  view.button = byId("views").appendChild(element("button", "", view.name));
  view.button.title = `Key ${i + 1}`;
  view.button.onclick = () => showView(view);
}
byId("theme").onclick = toggleTheme;
byId("package").append(element("b", "", `package ${program.path}`), ` GOAMD64=${program.processor}`);
window.onpopstate = showAddress;
showAddress();
