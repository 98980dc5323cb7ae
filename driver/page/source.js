// A file of Go, with the verdicts of `glassgo escape` under their lines.

function linesOf(file) {
  if (file.lines) return file.lines;
  file.lines = [[]];
  const text = file.text.replace(/^\uFEFF|\r?\n$/g, "");
  for (const [piece, name] of tokens(text, GO))
    for (const [i, part] of piece.split(/\r?\n/).entries()) {
      if (i) file.lines.push([]);
      file.lines.at(-1).push([part, name]);
    }
  return file.lines;
}

class SourcePane extends Pane {
  constructor(file, levels) {
    const rows = linesOf(file).map((pieces, i) => {
      const spot = { file: file.name, line: i + 1 };
      return { pieces, spot, trail: [spot], text: pieces.map(([text]) => text).join("") };
    });
    super("source", ["Source", baseName(file.name), ""], rows);
    Object.assign(this, { file, levels });
  }

  draw(row, drawn) {
    drawn.dataset.line = row.spot.line;
    drawn.style.setProperty("--indent", `${4 * row.text.match(/^\t{0,6}/)[0].length}ch`);
    drawn.append(...row.pieces.map(paint));
    const findings = this.levels.flatMap((level) =>
      (level.findings.get(spotKey(row.spot)) ?? []).map((f) => ({ ...f, level })));
    if (!findings.length) return;
    const alike = Map.groupBy(findings, (f) => JSON.stringify([f.column, f.message, f.reason]));
    drawn.append(element("div", "notes",
      ...[...alike.values()].map((group) => this.note(group, findings))));
  }

  /** Scrolls only if the first lines of the declaration are not in view. */
  showDeclaration({ file, line }) {
    // A //line directive can claim any place.
    if (file !== this.file.name || line > this.rows.length) return;
    const isSeen = this.isInView(line - 1) && this.isInView(line + 8);
    this.moveTo(line - 1, isSeen ? "nearest" : "start");
  }

  /** Says at which level, and in which functions, if it is not true of all. */
  note(group, others) {
    const { kind, message, reason, level, column, subject, functions } = group.at(-1);
    const note = element("span", `note ${kind}`, message);
    if (group.length < this.levels.length) note.prepend(element("b", "", level.name));
    const opposite = { heap: "stack", stack: "heap" }[kind];
    if (others.some((f) => f.kind === opposite && f.level === level &&
                           f.column === column && f.subject === subject))
      note.append(` (in ${functions.map(shortName).join(", ")})`);
    for (const step of reason) {
      const where = element("span", "minor", `${baseName(step.file)}:${step.line}`);
      if (files.has(step.file)) {
        where.classList.add("link");
        where.target = { spot: step };
      }
      const isHere = spotKey(step) === spotKey(group[0]);
      note.append(element("span", "step", step.message, ...(isHere ? [] : [" at ", where])));
    }
    return note;
  }

  /** The calls through which the marked code was inlined are underlined. */
  mark(drawn) {
    super.mark(drawn);
    const { trail, spot } = marks.hovered ?? marks.picked ?? { trail: [] };
    const here = this.rows[drawn.index];
    drawn.classList.toggle("caller", !this.comesFrom(here, { spot }) &&
                                     this.comesFrom({ trail }, here));
  }
}
