// Colours for Go, LLVM IR and assembly. A grammar is one regular expression,
// whose named groups are CSS classes.

const grammar = (classes) => new RegExp(
  Object.entries(classes).map(([name, re]) => `(?<${name}>${re.source})`).join("|"), "gu");
const anyOf = (words) => ({ source: `\\b(?:${words.trim().split(/\s+/).join("|")})\\b(?![.\\p{L}])` });

const GO = grammar({
  comment: /\/\/.*|\/\*[^]*?\*\//,
  string: /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/,
  keyword: anyOf(`break case chan const continue default defer else fallthrough
    for func go goto if import interface map package range return select struct
    switch type var`),
  value: anyOf(`any bool byte comparable complex64 complex128 error float32
    float64 rune string u?int(?:8|16|32|64)? uintptr append cap clear close copy
    delete len make max min new panic print println recover`),
  number: /\b(?:nil|true|false|iota)\b|\d(?:[ep][+-]|[\w.])*/,
  plain: /[\p{L}_][\p{L}\p{N}_]*/u,
});

const IR = grammar({
  symbol: /@(?:"[^"]*"|[-\w$.]+)/,
  value: /%(?:"[^"]*"|[-\w$.]+)/,
  label: /^(?:"[^"]*"|[-\w$.]+):/,
  string: /"[^"]*"/,
  minor: new RegExp(/;.*|, ![\w.]+ !\d+|, align \d+|#\d+|\b(?:captures|range|initializes)\(.*?\)+|/.source +
    anyOf(`dso_local swiftcc inbounds nuw nsw nneg samesign noundef nonnull noalias
      readonly readnone writeonly (?:local_)?unnamed_addr`).source),
  keyword: /^define|(?<=^ {2}|= |tail )[a-z]+/,
  number: /-?\b\d[\w.+]*|\b(?:null|true|false|poison|undef|zeroinitializer)\b/,
  plain: /\w+/,
});

const ASSEMBLY = grammar({
  value: /%\w+|\b(?:[re]?(?:[abcd]x|[sd]i|[sb]p|ip)|[abcd][lh]|[sd]il|r\d+[dwb]?|[xyz]mm\d+)\b(?!\.)/,
  number: /\$?-?\b\d\w*/,
  minor: /\b\w+ ptr\b/,
  symbol: /"(?:[^"\\]|\\.)*"|[\p{L}_.][\p{L}\p{N}_.$]*/u,
});

const ARGUMENTS = grammar({ value: /(?<==)\S+/ });

/** Pairs of a text and its class, which together make up the whole text. */
function* tokens(text, grammar) {
  let end = 0;
  for (const match of text.matchAll(grammar)) {
    const name = Object.keys(match.groups).find((key) => match.groups[key]);
    if (name === "plain") continue;
    yield [text.slice(end, match.index)];
    yield [match[0], name];
    end = match.index + match[0].length;
  }
  yield [text.slice(end)];
}

const paint = ([text, name]) => (name ? element("span", name, text) : text);
