package simulation

import (
	"fmt"
	"testing"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/retry"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/event"
)

func (s *scripted) writeCheckpoint(eachPart time.Duration) {
	engine := s.nodes[0].engine
	for checkpoint, done := engine.BeginCheckpoint(s.now), false; !done; {
		part := engine.NextPart(s.now, checkpoint)
		s.now = s.now.Add(eachPart)
		done = engine.PartWritten(s.now, part, s.store.write(s.now, part))
	}
}

// Reading on would park what a fast endpoint is about to take, which costs more than sending it.
func TestIntakeWaitsForAFastEndpointThroughABriefPauseButNotASilence(t *testing.T) {
	t.Parallel()
	s := script(lane.DestinationConfig{Policy: &retry.BuiltIn()[0], MaxInFlight: 32}, 200)
	s.memory = 256 << 20
	s.nodes = []*node{s.newNode()}
	s.pass(time.Second, round)
	engine := s.nodes[0].engine
	engine.Tick(s.now, lane.Unloaded)
	s.admit("fast", 8000, make([]byte, 1<<10))
	s.writeCheckpoint(80 * time.Millisecond)
	engine.Tick(s.now, lane.Unloaded)

	var inFlight []*lane.Attempt
	answerAfter := func(took time.Duration) {
		s.now = s.now.Add(took)
		result := send.Responded(200)
		result.Duration = took
		for _, a := range inFlight {
			engine.Finish(s.now, a, result)
		}
		inFlight = nil
		for a := engine.Next(s.now); a != nil; a = engine.Next(s.now) {
			inFlight = append(inFlight, a)
		}
	}
	for range 40 {
		answerAfter(2500 * time.Microsecond)
	}
	engine.Tick(s.now, lane.Unloaded)
	if answerAfter(30 * time.Millisecond); engine.Room(s.now) >= engine.BatchRoom() {
		t.Error("intake went on after one slow round of answers")
	}
	if engine.Room(s.now.Add(round)) < engine.BatchRoom() {
		t.Error("intake waited for an endpoint that had gone silent")
	}
}

func TestIntakeWaitsOnceUnpublishedDeadLettersFillTheQueuePool(t *testing.T) {
	t.Parallel()
	s := script(lane.DestinationConfig{Policy: &retry.BuiltIn()[0], MaxInFlight: 32, DeadLetterReason: event.Malformed}, 200)
	s.memory = 256 << 20
	s.nodes = []*node{s.newNode()}
	s.pass(time.Second, round)
	engine, letters := s.nodes[0].engine, 0
	for ; letters < 100 && engine.Room(s.now) >= engine.BatchRoom(); letters++ {
		s.admit(fmt.Sprint("r", letters), 1, largestBody)
		s.writeCheckpoint(0)
	}
	for _, dead := range engine.DeadLettersToPublish() {
		engine.Published(s.now, dead)
	}
	if letters != 16 || engine.Room(s.now) < engine.BatchRoom() {
		t.Errorf("intake waited after %d dead letters, and has %d bytes of room now that Kafka has them", letters, engine.Room(s.now))
	}
}
