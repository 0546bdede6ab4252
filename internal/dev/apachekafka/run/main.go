// Command run is "make kafka": a throwaway Apache Kafka, until it is interrupted.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/fanlane/fanlane/internal/dev/apachekafka"
)

func main() {
	var opts apachekafka.Options
	flag.IntVar(&opts.Brokers, "brokers", 1, "number of brokers")
	flag.IntVar(&opts.Port, "port", 9092, "port of the first broker, if it is free")
	flag.Parse()
	if err := run(opts); err != nil {
		log.Fatal(err)
	}
}

func run(opts apachekafka.Options) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	fmt.Println("Starting Apache Kafka. The first time, Maven fetches it.")
	jars, err := apachekafka.Jars(ctx)
	if err != nil {
		return err
	}
	if opts.Dir, err = os.MkdirTemp("", "fanlane-kafka-"); err != nil {
		return err
	}
	defer os.RemoveAll(opts.Dir)
	cluster, err := apachekafka.Start(ctx, opts)
	if err != nil {
		return err
	}
	defer cluster.Close()

	brokers := strings.Join(cluster.Addrs(), ",")
	fmt.Printf(`
Ready. Ctrl-C stops it and deletes its data.

  export FANLANE_KAFKA_BROKERS=%[1]s
  java -cp '%[2]s/*' %[3]s --bootstrap-server %[1]s --describe --all-groups
`, brokers, jars, apachekafka.ConsumerGroups)
	<-ctx.Done()
	return nil
}
