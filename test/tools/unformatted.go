// Unformatted names the files that gofmt would change. It serves the lint when
// the Go tree has sources only.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"go/format"
	"log"
	"os"
)

func main() {
	flag.Parse()
	for _, name := range flag.Args() {
		text, err := os.ReadFile(name)
		if err != nil {
			log.Fatal(err)
		}
		if tidy, err := format.Source(text); err != nil || !bytes.Equal(tidy, text) {
			fmt.Println(name, "is not formatted as gofmt would")
		}
	}
}
