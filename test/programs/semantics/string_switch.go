// A switch on strings finds what a search with == finds, for each of its cases
// and for each string that is one byte away from one.
package main

import "fmt"

// Most have six bytes, of which no one tells them apart.
var clauses = [][]string{
	{""},
	{"a", "b", "\x00", "\xff"},
	{"alone"},
	{"aaaab\xff", "aaabaa", "aaaba\xff", "aaabba", "aaabb\xff", "aabaaa"},
	{"aabaa\xff", "aababa", "aabab\xff", "aabbaa", "aabba\xff", "aabbba"},
	{"aabbb\xff", "abaaaa", "abaaa\xff", "abaaba", "abaab\xff", "ababaa"},
	{"ababa\xff", "ababba", "ababb\xff", "abbaaa", "abbaa\xff", "abbaba"},
	{"abbab\xff", "abbbaa", "abbba\xff", "abbbba", "abbbb\xff", "baaaaa"},
	{"baaaa\xff", "baaaba", "baaab\xff", "baabaa", "baaba\xff", "baabba"},
	{"baabb\xff", "babaaa", "babaa\xff", "bababa", "babab\xff", "babbaa"},
	{"babba\xff", "babbba", "babbb\xff", "bbaaaa", "bbaaa\xff", "bbaaba"},
	{"世界", "aaaaa\x00"},
}

func find[S ~string](s S) int {
	switch s {
	default:
		return -1
	case "":
		return 0
	case "a", "b", "\x00", "\xff":
		return 1
	case "alone":
		return 2
	case "aaaab\xff", "aaabaa", "aaaba\xff", "aaabba", "aaabb\xff", "aabaaa":
		return 3
	case "aabaa\xff", "aababa", "aabab\xff", "aabbaa", "aabba\xff", "aabbba":
		return 4
	case "aabbb\xff", "abaaaa", "abaaa\xff", "abaaba", "abaab\xff", "ababaa":
		return 5
	case "ababa\xff", "ababba", "ababb\xff", "abbaaa", "abbaa\xff", "abbaba":
		return 6
	case "abbab\xff", "abbbaa", "abbba\xff", "abbbba", "abbbb\xff", "baaaaa":
		return 7
	case "baaaa\xff", "baaaba", "baaab\xff", "baabaa", "baaba\xff", "baabba":
		return 8
	case "baabb\xff", "babaaa", "babaa\xff", "bababa", "babab\xff", "babbaa":
		return 9
	case "babba\xff", "babbba", "babbb\xff", "bbaaaa", "bbaaa\xff", "bbaaba":
		return 10
	case "世界", "aaaaa\x00":
		return 11
	}
}

type name string

var found = map[int]int{}

func try(s string) {
	want := -1
	for i, words := range clauses {
		for _, word := range words {
			if s == word {
				want = i
			}
		}
	}
	if find(s) != want || find(name(s)) != want {
		panic(s)
	}
	found[want]++
}

func main() {
	for _, words := range clauses {
		for _, word := range words {
			try(word)
			for _, b := range []string{"", "a", "b", "c", "\x00", "\x7f", "\xff"} {
				for i := range len(word) + 1 {
					try(word[:i] + b + word[min(i+1, len(word)):])
				}
			}
		}
	}
	fmt.Println(found)
}
