// Names are made of Unicode's letters and digits, and of nothing else.
// RUN: expect-errors check %s
package p

var größe, 世界, x٣ int
var ٣x int  // ERROR "identifier cannot begin with digit U\+0663"
var a☺ int  // ERROR "invalid character U\+263A '☺' in identifier"
var b # int // ERROR "invalid character U\+0023 '#'"
