// The diagrams of `glassgo layout` as pictures: a row for each word, a column
// for each byte.

const WORD = 8;
/** The document says which words of a field are pointers only this far. */
const MOST_WORDS = 4;

function fieldBox(className, column, bytes, ...text) {
  const box = element("div", `field ${className}`, ...text);
  box.style.gridColumn = `${column + 2} / span ${bytes}`;
  return box;
}

/** A box for each word that the field touches, each row after its offset. */
function* boxesOf({ offset, size, name, type, pointers, isPadding }) {
  const end = offset + size;
  for (let at = offset, word = 0; at < end; word++) {
    const column = at % WORD, bytes = Math.min(WORD - column, end - at);
    if (!column) yield element("div", "offset", `${at}`);
    if (word === MOST_WORDS) {
      const tail = end % WORD, rest = end - at - tail;
      if (rest) {
        yield fieldBox("rest", 0, WORD, element("span", "", `${name}: ${count(rest, "more byte")}`));
        at += rest;
        continue;
      }
    }
    const kind = isPadding ? "padding" : pointers[word] === "p" ? "pointer" : "";
    const box = fieldBox(kind, column, bytes,
      element("b", "", isPadding ? "padding" : name),
      element("span", "", isPadding ? count(size, "byte") : word ? `continued, from byte ${at - offset}` : type));
    box.title = `${name} ${type}\n${count(size, "byte")} at offset ${offset}`;
    yield box;
    at += bytes;
  }
}

function figureOf({ title, size, align, rows }) {
  const padding = rows.reduce((sum, row) => sum + (row.isPadding ? row.size : 0), 0);
  const caption = element("figcaption", "", element("b", "", title),
    ` ${count(size, "byte")}`, padding ? `, ${padding} of them padding` : "", `, aligned to ${align}`);
  const ruler = Array.from({ length: WORD }, (_, i) => element("div", "byte", `+${i}`));
  const words = element("div", "words", element("div", "offset"), ...ruler,
    ...rows.flatMap((row) => [...boxesOf(row)]));
  const empty = rows.filter((row) => !row.size).map(({ name, type, offset }) =>
    element("p", "minor", `${name} ${type} is at offset ${offset} and takes no room.`));
  return element("figure", "", caption, size ? words : "", ...empty);
}

function layoutPanel(type) {
  const parts = type.parts.map((part) => (part.rows ? figureOf(part) : element("p", "", part)));
  const legend = element("div", "legend", element("div", "field pointer", "pointer"),
    element("div", "field", "other data"), element("div", "field padding", "padding"));
  return panel("layout", ["Layout", type.name, ""], element("div", "", ...parts, legend));
}
