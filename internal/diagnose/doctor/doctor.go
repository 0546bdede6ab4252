// Package doctor checks an installation and says how to fix what is wrong. It only reads.
package doctor

import (
	"context"
	"sync"
	"time"

	"github.com/fanlane/fanlane/config"
)

// reportGrace is the time that a check has after the deadline to report what it was waiting for.
const reportGrace = time.Second

// Examine checks every server that cfg names, concurrently, and allows each the timeout.
func Examine(ctx context.Context, cfg *config.Config, timeout time.Duration) []Finding {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var running sync.WaitGroup
	var lists []*findingList
	examine := func(subject string, check func(context.Context, reporter)) {
		c := new(findingList)
		lists = append(lists, c)
		running.Go(func() { check(ctx, reporter{c, subject}) })
	}

	own := newDatabase(ctx, cfg.Database.URL)
	defer own.close()
	examine("database", own.examineOwn)
	names := []string{own.name()}
	for _, url := range cfg.Relay.Sources {
		db := newDatabase(ctx, url)
		defer db.close()
		names = append(names, db.name())
		examine("source "+db.name(), func(ctx context.Context, n reporter) { db.examineSource(ctx, n, own) })
	}
	examine("relays", func(ctx context.Context, n reporter) { examineRelays(ctx, n, own, names) })
	examine("incidents", func(ctx context.Context, n reporter) { examineIncidents(ctx, n, own) })
	examine("kafka", func(ctx context.Context, n reporter) { examineKafka(ctx, n, cfg, own) })
	examine("secrets", func(ctx context.Context, n reporter) { examineSecrets(ctx, n, cfg, own) })
	examine("mail", func(ctx context.Context, n reporter) { examineMail(ctx, n, cfg.SMTP) })
	examine("tracing", func(ctx context.Context, n reporter) { examineTracing(ctx, n, cfg.Tracing) })

	late := new(findingList)
	finished := make(chan struct{})
	go func() {
		running.Wait()
		close(finished)
	}()
	select {
	case <-finished:
		if own.usable && own.waitTimedOut.Load() {
			reporter{late, "doctor"}.warn("time", "The database was slow, so some checks that need it were left out.", "Raise --timeout.")
		}
	case <-time.After(timeout + reportGrace):
		reporter{late, "doctor"}.fail("time", "Some checks did not finish.", "Raise --timeout.")
	}
	var findings []Finding
	for _, c := range append(lists, late) {
		findings = append(findings, c.read()...)
	}
	return findings
}
