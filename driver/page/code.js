// One function's IR or assembly. A row's target is where it jumps or what it
// calls: {index} for a row of the same pane, {name} for another function.

const unquote = (symbol) => symbol.replace(/^[@%]?"?|"?:?$/g, "");

class CodePane extends Pane {
  constructor(kind, title, rows, level) {
    super(kind, title, rows);
    this.level = level;
    this.name = `${title[0]} ${level.name}`;
    this.labels = new Map(rows.flatMap((row, i) => (row.label ? [[row.label, i]] : [])));
  }

  targetOf(symbol) {
    const name = unquote(symbol);
    if (this.labels.has(name)) return { index: this.labels.get(name) };
    if (this.level.functions.has(name)) return { name };
  }

  paintCode(text, grammar) {
    return [...tokens(text, grammar)].map(([piece, name]) => {
      const painted = paint([piece, name]);
      if (name === "symbol" || name === "value") {
        painted.target = this.targetOf(piece);
        painted.classList.toggle("link", !!painted.target);
      }
      return painted;
    });
  }
}

class IRPane extends CodePane {
  constructor(f, level) {
    const rows = f.ir.map(([text, place]) => ({
      text: text.replace(/: +;/, ":  ;"),
      label: text.match(/^"?([^\s"]+?)"?:/)?.[1],
      ...level.origin(place),
    }));
    const size = f.ir.filter(([text]) => /^ {2}[%a-z]/.test(text)).length;
    super("ir", ["LLVM IR", level.name, count(size, "instruction")], rows, level);
  }

  draw(row, drawn) {
    drawn.append(...this.paintCode(row.text, IR));
  }
}

/** The function's rows, then those of the data that it leads to. */
function withData(f, level) {
  const items = new Set([f.asm]);
  for (const item of items)
    for (const [, , , operands] of item)
      for (const [symbol] of operands.matchAll(ASSEMBLY))
        if (level.data.has(symbol)) items.add(level.data.get(symbol));
  return [...items].flatMap((item, i) => (i ? [["", 0, "data", "", ""], ...item] : item));
}

class AssemblyPane extends CodePane {
  static MOST_LANES = 8;
  static LANE_WIDTH = 6;

  constructor(f, level) {
    let inside = f.name;
    const rows = withData(f, level).map(([operation, place, kind, operands, remark]) => {
      const row = { operation, kind, operands, remark, ...level.origin(place) };
      row.label = kind === "label" && unquote(operation);
      row.text = row.label ? `${operation}:` : `  ${operation.padEnd(7)} ${operands}`;
      const func = row.trail[0]?.func ?? inside;
      if (row.trail.length > 1 && func !== inside) row.inlined = func;
      inside = func;
      return row;
    });
    const size = f.asm.filter(isInstruction).length;
    super("asm", ["Assembly", level.name, count(size, "instruction")], rows, level);
    this.drawJumps();
    // The label's remark, where the parameters arrive, is wanted all the way down.
    const parameters = rows[0].remark;
    rows[0].remark = "";
    if (parameters)
      this.body.before(element("p", "arguments", ...[...tokens(parameters, ARGUMENTS)].map(paint)));
  }

  draw(row, drawn) {
    if (row.label) drawn.append(element("span", "label", row.text));
    else drawn.append("  ", element("span", row.kind === "other" ? "" : "keyword", row.operation.padEnd(7)),
                      " ", ...this.paintCode(row.operands, ASSEMBLY));
    const tone = row.remark.match(/^heap|(?<=^(?!stack)\w+ )check/)?.[0] ?? "";
    if (row.remark) drawn.append(element("span", `remark ${tone}`, row.remark));
    drawn.title = row.remark;
    if (row.inlined) drawn.append(element("span", "remark inlined", `inlined ${row.inlined}`));
  }

  /**
   * An arrow for each jump, in lanes to the left of the code, shortest
   * innermost. Jumps to one label share a lane, and the last lane takes all
   * that find no room.
   */
  drawJumps() {
    const { MOST_LANES, LANE_WIDTH } = AssemblyPane;
    const jumps = this.rows.flatMap((row, from) => {
      const to = /jump|branch/.test(row.kind) ? this.labels.get(row.operands) : undefined;
      return to === undefined ? [] : [{ from, to, top: Math.min(from, to), end: Math.max(from, to) }];
    }).sort((a, b) => a.end - a.top - (b.end - b.top));
    const lanes = [];
    for (const jump of jumps) {
      const isFree = (lane) => lane.every((j) => j.to === jump.to || j.end < jump.top || j.top > jump.end);
      const free = lanes.findIndex(isFree);
      jump.lane = Math.min(free < 0 ? lanes.length : free, MOST_LANES - 1);
      (lanes[jump.lane] ??= []).push(jump);
    }

    const svg = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
    const picture = this.sheet.appendChild(svg("svg"));
    const edge = lanes.length && (lanes.length + 1) * LANE_WIDTH;
    picture.classList.add("jumps");
    this.sheet.style.setProperty("--gutter", `${edge}px`);
    for (const jump of jumps) {
      const [from, to] = [jump.from, jump.to].map((row) => (row + 0.5) * ROW_HEIGHT + 0.5);
      const x = edge - (jump.lane + 1) * LANE_WIDTH - 3.5, turn = Math.sign(to - from) * 4;
      jump.path = picture.appendChild(svg("path"));
      jump.path.classList.toggle("backward", to < from);
      jump.path.setAttribute("d", `M${edge + 14} ${from} H${x + 4} q-4 0 -4 ${turn} V${to - turn}
        q0 ${turn} 4 ${turn} H${edge + 2} m-3 -3 l3 3 l-3 3`);
    }
    this.jumps = jumps;
  }

  pointAt(index) {
    for (const { from, to, path } of this.jumps)
      path.classList.toggle("hovered", index === from || index === to);
  }
}
