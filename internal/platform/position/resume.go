package position

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/platform/kafka"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/wait"
)

const (
	resumeTimeout = 10 * time.Second
	// listTimeout keeps a partition without a leader from holding up the others.
	listTimeout = 2 * time.Second
	retryPause  = 250 * time.Millisecond
)

// Options has a consumer read the topic for the group, from where the tracker says.
func (t *Tracker) Options() []kgo.Opt {
	return []kgo.Opt{
		kgo.ConsumerGroup(t.cfg.Group),
		kgo.ConsumeTopics(t.cfg.Topic),
		kgo.ConsumeResetOffset(kgo.NewOffset().AtStart()),
		kgo.DisableAutoCommit(),
		kgo.FetchIsolationLevel(kgo.ReadCommitted()),
		// A transaction's marker has an offset too, and lag is 0 only past it.
		kgo.KeepControlRecords(),
		// No position is recorded for a partition that has moved. The consumer calls AllowRebalance after each poll.
		kgo.BlockRebalanceOnPoll(),
		kgo.HeartbeatInterval(time.Second),
		kgo.OnOffsetsFetched(t.readMarks),
		kgo.AdjustFetchOffsetsFn(t.adjust),
	}
}

func (t *Tracker) readMarks(_ context.Context, _ *kgo.Client, resp *kmsg.OffsetFetchResponse) error {
	t.marks = map[int32]time.Time{}
	for _, topic := range resp.Groups[0].Topics {
		for _, p := range topic.Partitions {
			if p.Metadata != nil {
				t.marks[p.Partition] = markTime(p.Offset, *p.Metadata)
			}
		}
	}
	return nil
}

// adjust replaces the group's offsets for partitions that were just assigned. It tries until a rebalance ends ctx.
func (t *Tracker) adjust(ctx context.Context, offsets map[string]map[int32]kgo.Offset) (map[string]map[int32]kgo.Offset, error) {
	for len(offsets[t.cfg.Topic]) > 0 {
		err := t.resume(ctx, offsets[t.cfg.Topic])
		if err == nil {
			break
		}
		if !wait.For(ctx, retryPause) {
			return nil, ctx.Err()
		}
		t.cfg.Log.Warn("finding where to resume failed; retrying", zap.Error(err))
	}
	return offsets, nil
}

func (t *Tracker) resume(ctx context.Context, offsets map[int32]kgo.Offset) error {
	ctx, cancel := context.WithTimeout(ctx, resumeTimeout)
	defer cancel()
	topicID, err := kafka.TopicID(ctx, t.cfg.Admin, t.cfg.Topic)
	if err != nil {
		return err
	}
	known := t.askKafka(ctx, offsets)
	var (
		starts    map[int32]start
		incidents []Incident
		rows      []queries.StartPositionsRow
	)
	err = postgres.InTxWithTimeout(ctx, t.cfg.Pool, resumeTimeout, func(ctx context.Context, tx pgx.Tx) error {
		q := queries.New(tx)
		if err := t.askPostgres(ctx, q, topicID, known); err != nil {
			return err
		}
		starts = map[int32]start{}
		arg := queries.StartPositionsParams{GroupName: t.cfg.Group, Topic: t.cfg.Topic, TopicID: pgtype.UUID{Bytes: topicID, Valid: true}}
		for _, number := range slices.Sorted(maps.Keys(known)) {
			if starts[number] = known[number].decide(); starts[number].offset == unknown {
				return fmt.Errorf("no broker says where partition %d of %s starts", number, t.cfg.Topic)
			}
			arg.Partitions, arg.Offsets = append(arg.Partitions, number), append(arg.Offsets, starts[number].offset)
		}
		if incidents, err = t.incidentsOf(ctx, q, known, starts); err != nil {
			return err
		}
		if rows, err = q.StartPositions(ctx, arg); err != nil {
			return err
		}
		return store(ctx, q, incidents)
	})
	if err != nil {
		return err
	}
	t.track(offsets, starts, rows)
	t.report(incidents...)
	t.logStarts(known, starts)
	return nil
}

func (t *Tracker) askKafka(ctx context.Context, offsets map[int32]kgo.Offset) map[int32]*evidence {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	// If a partition is left out here, Fetched finds its gap at the first fetch.
	earliest, _ := kadm.NewClient(t.cfg.Admin).ListStartOffsets(ctx, t.cfg.Topic)
	ends, _ := kadm.NewClient(t.cfg.Admin).ListEndOffsets(ctx, t.cfg.Topic)
	listed := func(list kadm.ListedOffsets, number int32) int64 {
		if o, ok := list.Lookup(t.cfg.Topic, number); ok && o.Err == nil {
			return o.Offset
		}
		return unknown
	}
	known := map[int32]*evidence{}
	for number, offset := range offsets {
		known[number] = &evidence{
			committed: max(offset.EpochOffset().Offset, unknown), markedAt: t.marks[number], recorded: unknown,
			earliest: listed(earliest, number), end: listed(ends, number),
		}
		// With a leader epoch the client finds where a log was cut, which repeats less than its start.
		if offset.EpochOffset().Epoch >= 0 {
			known[number].end = unknown
		}
	}
	return known
}

// askPostgres checks the witness first, as the positions that are about to be written will replace it.
func (t *Tracker) askPostgres(ctx context.Context, q *queries.Queries, topicID [16]byte, known map[int32]*evidence) error {
	if err := t.Latest().Check(ctx, q); err != nil {
		return err
	}
	rows, err := q.Positions(ctx, t.cfg.Group, t.cfg.Topic)
	for _, row := range rows {
		if e := known[row.Partition]; e != nil {
			e.recorded, e.recordedAt = row.NextOffset, row.RecordedAt
			e.anotherTopic = row.TopicID.Bytes != topicID && row.TopicID.Bytes != [16]byte{} && topicID != [16]byte{}
		}
	}
	return err
}

func (t *Tracker) track(offsets map[int32]kgo.Offset, starts map[int32]start, rows []queries.StartPositionsRow) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, row := range rows {
		s := starts[row.Partition]
		// The group's own offset keeps its leader epoch.
		if s.replaced || s.offset != offsets[row.Partition].EpochOffset().Offset {
			offsets[row.Partition] = kgo.NewOffset().At(s.offset).WithEpoch(-1)
		}
		t.partitions[row.Partition] = &partition{recorded: position{offsets[row.Partition].EpochOffset(), row.RecordedAt}, fetchedUpTo: s.offset}
	}
	t.wakeCommitter()
}

func (t *Tracker) logStarts(known map[int32]*evidence, starts map[int32]start) {
	var forgotten, unseen []int32
	for _, number := range slices.Sorted(maps.Keys(starts)) {
		if e := known[number]; starts[number].forgotten {
			forgotten = append(forgotten, number)
		} else if e.committed == unknown && e.recorded == unknown && e.earliest > 0 {
			unseen = append(unseen, number)
		}
	}
	log := t.cfg.Log.With(zap.String("group", t.cfg.Group), zap.String("topic", t.cfg.Topic))
	if len(forgotten) > 0 {
		log.Warn("Kafka has no offsets for the group: resuming at the position in Postgres", zap.Int32s("partitions", forgotten))
	}
	if len(unseen) > 0 {
		log.Warn("the group has no position, and the topic's oldest records are deleted: starting at the earliest that is left", zap.Int32s("partitions", unseen))
	}
}
