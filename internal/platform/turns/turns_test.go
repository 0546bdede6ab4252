package turns

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestANewcomerWaitsForOneTurnOfEachTenantAndSibling(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		line, served := NewLine(1), make(chan string, 100)
		ask := func(tenant, member string) {
			go func() {
				done, _ := line.Take(t.Context(), tenant, member)
				served <- member
				time.Sleep(time.Second)
				done()
			}()
			synctest.Wait()
		}
		for range 50 {
			ask("a", "busy")
		}
		ask("a", "sibling")
		ask("b", "neighbour")
		time.Sleep(time.Minute)
		synctest.Wait()
		if first := []string{<-served, <-served, <-served}; !slices.Equal(first, []string{"busy", "neighbour", "sibling"}) {
			t.Errorf("the first turns went to %v", first)
		}
		if len(served) != 49 || len(line.queues) > 0 {
			t.Errorf("%d more were served, and %d queues are left", len(served), len(line.queues))
		}
	})
}

func TestATenantThatSharesHasEveryTurnUntilAnotherAsks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const atOnce = 10
		line, began := NewLine(atOnce), time.Now()
		for i := range 100 * atOnce {
			go func() {
				done, _ := line.Share(t.Context(), "busy", i%3)
				time.Sleep(time.Second)
				done()
			}()
		}
		if synctest.Wait(); line.Waiting("busy") != 99*atOnce {
			t.Errorf("%d wait", line.Waiting("busy"))
		}
		done, _ := line.Share(t.Context(), "quiet", 1)
		if done(); time.Since(began) > time.Second {
			t.Errorf("the other tenant waited for %s", time.Since(began))
		}
		time.Sleep(time.Hour)
	})
}

func TestAWaitThatIsGivenUpTakesNoTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		line := NewLine(1)
		done, _ := line.Take(t.Context(), "a", 1)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := line.Take(ctx, "b", 1); err == nil || line.Waiting("b") > 0 {
			t.Errorf("got %v, with %d waiting", err, line.Waiting("b"))
		}
		done()
		if _, err := line.Take(t.Context(), "b", 1); err != nil {
			t.Error(err)
		}
	})
}
