// The document that driver/Explore.cpp wrote, and the look-ups into it.
//
// A row of code names a place, and a place names the one that it was inlined
// into, so each row has a trail of frames, innermost first. The row's spot is
// the first frame that is in the package's own files. Rows are linked across
// panes by their spots and trails alone.

const program = JSON.parse(document.getElementById("document").textContent);
const files = new Map(program.files.map((file) => [file.name, file]));

const spotKey = ({ file, line }) => `${line}:${file}`;
const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);
const shortName = (name) => name.replace(program.qualifier, "");
const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/** Children that are strings become text, never markup. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** The package at -O0 or at -O2. */
class Level {
  constructor(name, { functions, data, findings, lines, places }) {
    Object.assign(this, { name, lines, places });
    this.functions = new Map(functions.map((f) => [f.name, f]));
    this.data = new Map(data.map((rows) => [rows[0][0], rows]));
    this.findings = Map.groupBy(findings, spotKey);
    this.allocators = new Set(
      findings.filter((f) => f.kind === "heap").flatMap((f) => f.functions));
  }

  /** What links a row that came from this place. */
  origin(place) {
    const trail = [];
    while (place) {
      const [line, column, caller] = this.places[place];
      trail.push({ ...this.lines[line], column });
      place = caller;
    }
    return { trail, spot: trail.find((frame) => files.has(frame.file)) };
  }
}

const O0 = new Level("-O0", program.levels["-O0"]);
const O2 = new Level("-O2", program.levels["-O2"]);

const isInstruction = ([, , kind]) => kind !== "label" && kind !== "data";

/** Either level can have functions that the other lacks, such as clones. */
const functions = [...new Map([...O0.functions, ...O2.functions]).values()].sort(
  (a, b) => a.file.localeCompare(b.file) || a.line - b.line);

/** By spot, the function in which that line is written. Made on first use. */
let owners;
function ownerOf(spot) {
  if (!owners) {
    owners = new Map(O0.lines.toReversed().map((l) => [spotKey(l), l.func]));
    for (const f of functions.toReversed()) owners.set(spotKey(f), f.name);
  }
  const name = owners.get(spotKey(spot));
  return functions.find((f) => f.name === name);
}
