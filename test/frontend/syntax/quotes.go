// A malformed rune or string has one error, and the next line is unharmed.
// RUN: expect-errors check %s
package p

const (
	_ = ''       // ERROR "empty rune literal or unescaped '"
	_ = 'ab'     // ERROR "more than one character in rune literal"
	_ = '\"'     // ERROR "unknown escape"
	_ = "\q\q"   // ERROR "unknown escape"
	_ = "\x1g"   // ERROR "invalid character 'g' in hexadecimal escape"
	_ = "\400"   // ERROR "octal escape value 256 > 255"
	_ = "\ud800" // ERROR "escape is invalid Unicode code point U\+D800"
	_ = 'a       // ERROR "newline in rune literal"
	_ = "\377\u00e9" + `\q`
)
