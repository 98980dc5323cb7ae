// A scrolling list of rows, each with an origin (see Level.origin).
//
// A function can have 100,000 rows, so they are built a chunk at a time as they
// come into view. Until then a chunk is plain text, which the browser can search.

const ROW_HEIGHT = 20;
const CHUNK_ROWS = 200;

/** The spots that are marked in every pane, and the hue of each that has code. */
const marks = { hovered: null, picked: null, hues: new Map() };

function panel(kind, title, body) {
  body.tabIndex = 0;
  body.ariaLabel = title.join(" ");
  const heading = element("h2", "", title[0], ...title.slice(1).map((t) => element("span", "", t)));
  return element("section", `pane ${kind}`, heading, body);
}

class Pane {
  static made = 0;
  id = `pane${Pane.made++}`;
  built = new Map();
  cursor = -1;

  /** Each row has a text, a trail and perhaps a spot. Subclasses draw them. */
  constructor(kind, title, rows) {
    this.rows = rows;
    this.sheet = element("div", "sheet");
    this.body = element("div", "rows", this.sheet);
    this.body.role = "listbox";
    this.body.style.setProperty("--row", `${ROW_HEIGHT}px`);
    this.element = panel(kind, title, this.body);

    const watcher = new IntersectionObserver((entries) => {
      for (const { isIntersecting, target } of entries)
        if (isIntersecting) this.build(this.chunks.indexOf(target));
    }, { root: this.body, rootMargin: "600px" });
    this.chunks = [];
    for (let first = 0; first < rows.length; first += CHUNK_ROWS) {
      const texts = rows.slice(first, first + CHUNK_ROWS).map((row) => row.text);
      const chunk = element("div", "unbuilt", texts.join("\n"));
      chunk.style.minHeight = `${texts.length * ROW_HEIGHT}px`;
      this.chunks.push(this.sheet.appendChild(chunk));
      watcher.observe(chunk);
    }
  }

  build(number) {
    const chunk = this.chunks[number], first = number * CHUNK_ROWS;
    if (this.built.has(first)) return;
    chunk.className = "";
    chunk.replaceChildren(...this.rows.slice(first, first + CHUNK_ROWS).map((row, i) => {
      const drawn = element("div", "row");
      Object.assign(drawn, { id: `${this.id}-${first + i}`, role: "option", index: first + i });
      this.draw(row, drawn);
      this.built.set(first + i, drawn);
      this.mark(drawn);
      return drawn;
    }));
  }

  /** Whether the row's code comes from the spot, directly or by inlining. */
  comesFrom(row, origin) {
    const spot = origin?.spot;
    return !!spot && row.trail.some((f) => f.line === spot.line && f.file === spot.file);
  }

  mark(drawn) {
    const row = this.rows[drawn.index];
    const hue = row.spot && marks.hues.get(spotKey(row.spot));
    drawn.style.setProperty("--hue", hue ?? "");
    drawn.classList.toggle("linked", hue !== undefined);
    drawn.classList.toggle("hovered", this.comesFrom(row, marks.hovered));
    drawn.classList.toggle("picked", this.comesFrom(row, marks.picked));
    drawn.classList.toggle("cursor", drawn.index === this.cursor);
    drawn.ariaSelected = drawn.classList.contains("picked");
  }

  markAll() {
    for (const drawn of this.built.values()) this.mark(drawn);
  }

  moveTo(index, block = "nearest") {
    this.cursor = index;
    this.build(Math.floor(index / CHUNK_ROWS));
    const drawn = this.built.get(index), left = this.body.scrollLeft;
    this.body.setAttribute("aria-activedescendant", drawn.id);
    drawn.scrollIntoView({ block });
    this.body.scrollLeft = left;
  }

  isInView(index) {
    const row = this.built.get(index)?.getBoundingClientRect();
    const view = this.body.getBoundingClientRect();
    return !!row && row.top >= view.top && row.bottom <= view.bottom;
  }

  /** The first row of each run that comes from the origin. */
  runsFrom(origin) {
    const hits = this.rows.map((row) => this.comesFrom(row, origin));
    return hits.flatMap((hit, i) => (hit && !hits[i - 1] ? [i] : []));
  }

  reveal(origin) {
    const runs = this.runsFrom(origin);
    const seen = runs.find((index) => this.isInView(index));
    if (runs.length) this.moveTo(seen ?? runs[0], seen === undefined ? "center" : "nearest");
  }

  /** The pointer is on this row, or on none if it is undefined. */
  pointAt(index) {}
}
