// Compare gives Kong Ingress Controller (KIC) and Refgate the same scenarios, on
// each router flavor, and fails on any difference between their configs that
// differences.yaml does not list. `make compare KIC=path` runs it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/refgate/refgate/test/sandbox"
	"github.com/refgate/refgate/test/standin/router"
)

var flavors = []string{router.Traditional, router.TraditionalCompatible, router.Expressions}

func main() {
	kic := flag.String("kic", "", "Path to a binary of Kong Ingress Controller 3.5.")
	dir := flag.String("dir", sandbox.Path("bin", "compare-results"), "Where to keep each config and log.")
	again := flag.Bool("again", false, "Start nothing, and compare the configs that the last run kept.")
	flag.Parse()
	log.SetFlags(log.Ltime)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	var err error
	if !*again {
		err = record(ctx, *kic, *dir)
	}
	stop()
	if err == nil {
		err = judge(*dir)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// resultFile names a file about one controller's run.
func resultFile(dir string, s suite, flavor, controller, extension string) string {
	return filepath.Join(dir, s.name+"."+flavor+"."+controller+extension)
}

func judge(dir string) error {
	allowed, err := readAllowances()
	if err != nil {
		return err
	}
	unlisted := 0
	for _, flavor := range flavors {
		entities, listed := 0, 0
		for _, s := range suites {
			theirs, theirErr := readConfig(resultFile(dir, s, flavor, "kic", ".json"), flavor)
			ours, ourErr := readConfig(resultFile(dir, s, flavor, "refgate", ".json"), flavor)
			if err := errors.Join(theirErr, ourErr); err != nil {
				return err
			}
			entities += len(theirs)
			for _, d := range diff(theirs, ours) {
				if allowed.allows(flavor, d) {
					listed++
				} else {
					unlisted++
					fmt.Printf("UNLISTED on %s: %s\n", flavor, d)
				}
			}
		}
		fmt.Printf("%s: %d entities of KIC's compared, %d listed differences\n", flavor, entities, listed)
	}
	unused := allowed.unused()
	for _, entry := range unused {
		fmt.Println("NO LONGER DIFFERS:", entry)
	}
	if unlisted+len(unused) > 0 {
		return fmt.Errorf("%d differences are not listed, and %d that are listed were not found; the configs and logs are in %s", unlisted, len(unused), dir)
	}
	fmt.Println("No unlisted difference.")
	return nil
}
