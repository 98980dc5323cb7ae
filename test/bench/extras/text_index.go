// Writes a log through bufio, reads it back a line at a time, and builds an
// index from each word to its lines. Then it sorts the words and reports.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"sort"
	"strconv"
	"strings"
)

func generate(random *rand.Rand, lines int) *bytes.Buffer {
	var text bytes.Buffer
	out := bufio.NewWriter(&text)
	zipf := rand.NewZipf(random, 1.1, 4, 1<<20)
	for i := range lines {
		fmt.Fprintf(out, "%d", i)
		for range 3 + random.IntN(8) {
			out.WriteString(" Item-" + strconv.FormatUint(zipf.Uint64()*7919, 36))
		}
		out.WriteByte('\n')
	}
	out.Flush()
	return &text
}

func main() {
	index := map[string][]int{}
	lines := bufio.NewScanner(generate(rand.New(rand.NewPCG(3, 4)), 300000))
	for lines.Scan() {
		fields := strings.Fields(lines.Text())
		number, err := strconv.Atoi(fields[0])
		if err != nil {
			panic(err)
		}
		for _, word := range fields[1:] {
			word = strings.TrimPrefix(strings.ToLower(word), "item-")
			index[word] = append(index[word], number)
		}
	}

	var words []string
	for word := range index {
		words = append(words, word)
	}
	sort.Strings(words)
	digest := fnv.New64a()
	for _, word := range words {
		var row strings.Builder
		row.WriteString(word)
		for _, number := range index[word] {
			row.WriteByte(',')
			row.WriteString(strconv.Itoa(number))
		}
		fmt.Fprintln(digest, row.String())
	}
	fmt.Println(len(words), digest.Sum64())
}
