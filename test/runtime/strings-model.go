// Searches, comparisons and conversions agree with plain loops and with package
// utf8, on seeded random text of every short length.
// RUN: glassgo run %s | FileCheck %s
package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"
)

var random = rand.New(rand.NewPCG(1, 2))

func text(alphabet string, n int) string {
	b := make([]byte, n)
	for i := range b {
		b[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(b)
}

func index(s, pattern string) int {
	for i := 0; i+len(pattern) <= len(s); i++ {
		if slices.Equal([]byte(s[i:i+len(pattern)]), []byte(pattern)) {
			return i
		}
	}
	return -1
}

func decode(s string) (runes []rune, valid []byte) {
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		runes, valid, s = append(runes, r), utf8.AppendRune(valid, r), s[size:]
	}
	return runes, valid
}

func main() {
	failures := 0
	check := func(holds bool, what string, inputs ...string) {
		if !holds {
			failures++
			fmt.Printf("%s %q\n", what, inputs)
		}
	}
	for i := range 20000 {
		s, t := text("a\xff", i%150), text("a\xff", 1+random.IntN(1+i%40))
		check(strings.Index(s, t) == index(s, t), "strings.Index", s, t)
		check(bytes.Index([]byte(s), []byte(t)) == index(s, t), "bytes.Index", s, t)
		others := slices.DeleteFunc([]byte(s), func(b byte) bool { return b == t[0] })
		check(strings.Count(s, t[:1]) == len(s)-len(others), "Count", s, t)
		check(strings.Compare(s, t) == slices.Compare([]byte(s), []byte(t)), "Compare", s, t)
		check(strings.Compare(s+t, s+s) == strings.Compare(t, s), "Compare after a prefix", s, t)
		reversed := []byte(s + "b" + t)
		slices.Reverse(reversed)
		check(bytes.LastIndexByte(reversed, 'b') == len(t), "LastIndexByte", s, t)
		check(strings.LastIndexByte(s, 'b') == -1, "LastIndexByte of none", s)
		long := text("a\xff", i%700) + s + t
		same := strings.Clone(long)
		changed := []byte(long)
		changed[random.IntN(len(long))]++
		check(long == same && long != string(changed), "==", long)
		check(strings.Compare(long, string(changed)) == slices.Compare([]byte(long), changed), "Compare of long ones", long)
		check(strings.IndexByte(long+"b", 'b') == len(long), "IndexByte", long)
		check(strings.Index(long, s) == index(long, s), "Index of a long pattern", long, s)
		sparse := text(strings.Repeat("c", 1+i%500)+"a\xff", i%2000) + s
		check(strings.Index(sparse, t) == index(sparse, t), "Index in a long text", sparse, t)
		check(s+t+s == string(slices.Concat([]byte(s), []byte(t), []byte(s))), "+", s, t)

		// The bytes at the edges of UTF-8's ranges.
		u := text("a\x80\x8f\x90\x9f\xa0\xbf\xc1\xc2\xe0\xed\xef\xf0\xf4\xf5", i%20)
		runes, valid := decode(u)
		check(slices.Equal([]rune(u), runes), "[]rune", u)
		check(string(runes) == string(valid), "string", u)
	}
	fmt.Println("failures:", failures) // CHECK: failures: 0
}
