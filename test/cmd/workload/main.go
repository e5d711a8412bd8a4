// Command workload runs in the Pods of the cluster tests. It is a backend on port 8080, and a client that takes orders on 8081.
package main

import (
	"fmt"
	"log"
	"net/http"
	"os"

	"github.com/refgate/refgate/test/cluster/workload"
)

func main() {
	pod, err := os.Hostname()
	if err != nil {
		log.Fatal(err)
	}
	go func() { log.Fatal(http.ListenAndServe(":8081", workload.ClientHandler())) }()
	log.Fatal(http.ListenAndServe(":8080", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, pod) })))
}
