// Soak a net/http server: every answer must be right, and its memory must level
// off. The server is this program again, in a process of its own.
package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"math"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

const (
	connections = 500
	requests    = 200_000
	tolerance   = 0.1
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// serve prints its address, and answers until its standard input ends.
func serve() {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	fmt.Println(listener.Addr())
	http.HandleFunc("POST /shout/{id}", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, r.PathValue("id"), strings.ToUpper(string(must(io.ReadAll(r.Body)))))
	})
	server := http.Server{ReadTimeout: time.Hour, WriteTimeout: time.Hour}
	go func() { log.Fatal(server.Serve(listener)) }()
	io.Copy(io.Discard, os.Stdin)
}

// ask sends one request, and checks the answer. Sizes vary from nothing to more
// than the server buffers.
func ask(connection net.Conn, answers *bufio.Reader, id int) {
	body := strings.Repeat("go", id%61*id%3001)
	must(fmt.Fprintf(connection, "POST /shout/%d HTTP/1.1\r\nHost: soak\r\nContent-Length: %d\r\n\r\n%s", id, len(body), body))
	answer := must(http.ReadResponse(answers, nil))
	text := string(must(io.ReadAll(answer.Body)))
	if answer.StatusCode != http.StatusOK || text != fmt.Sprint(id, strings.ToUpper(body)) {
		log.Fatalf("request %d: %s: %.100q", id, answer.Status, text)
	}
}

func residentKB(process int) (size float64) {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", process)))
	_, rest, _ := strings.Cut(string(status), "VmRSS:")
	must(fmt.Sscan(rest, &size))
	return size
}

func main() {
	if len(os.Args) > 1 {
		serve()
		return
	}
	server := exec.Command(must(os.Executable()), "serve")
	server.Stderr = os.Stderr
	leash, output := must(server.StdinPipe()), must(server.StdoutPipe())
	must(0, server.Start())
	var address string
	must(fmt.Fscanln(output, &address))

	var clients [connections]net.Conn
	for i := range clients {
		clients[i] = must(net.Dial("tcp", address))
	}
	var memory [2]float64
	for half := range memory {
		var asking sync.WaitGroup
		for i, connection := range clients {
			asking.Go(func() {
				answers := bufio.NewReader(connection)
				for id := half*requests/2 + i; id < (half+1)*requests/2; id += connections {
					ask(connection, answers, id)
				}
			})
		}
		asking.Wait()
		memory[half] = residentKB(server.Process.Pid)
	}
	leash.Close()
	must(0, server.Wait())

	fmt.Printf("%d requests over %d connections: %.0f KB at half way, %.0f KB at the end\n",
		requests, connections, memory[0], memory[1])
	if math.Abs(memory[1]/memory[0]-1) > tolerance {
		log.Fatal("the server's memory has not levelled off")
	}
}
