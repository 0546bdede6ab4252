package expression

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/fanlane/fanlane/internal/event"
)

func eventWith(data string) *event.Event {
	ev := &event.Event{Tenant: "acme", ID: "evt_1", Type: "invoice.paid", ResourceID: "inv_1", Sequence: 7, CreatedAt: time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)}
	ev.Body = event.AppendEnvelope(nil, ev, event.Content{APIVersion: "v2", Data: []byte(data)})
	return ev
}

const invoice = `{"amount": 1500, "rate": 0.5, "big": 9007199254740993, "huge": 18446744073709551615, "least": -9223372036854775808,
 "note": "caf\u00e9 <b>", "none": null, "twice": 1, "twice": 2, "a-b": true, "customer": {"z": 1.10, "a": 1e400}, "lines": [{"sku": "A", "n": 2}, {"sku": "B", "n": 3}]}`

func TestFilters(t *testing.T) {
	for source, want := range map[string]string{
		`data.amount > 1000 && api_version == "v2"`:                                                           "true",
		`data.amount > 1500.5 || data.rate > 1`:                                                               "false",
		`type == "invoice.paid" && sequence == 7 && id == idempotency_key && resource_id.startsWith("inv")`:   "true",
		`timestamp(created_at).getHours("Europe/Paris") == 4`:                                                 "true",
		`data.big == 9007199254740993 && data.big != 9007199254740992 && data.big > 9007199254740992`:         "true",
		`data.huge == 18446744073709551615u && data.twice == 2 && data["a-b"]`:                                "true",
		`data.lines.exists(l, l.sku in ["B", "C"] && l.n > 2) && data.note.matches("^caf.")`:                  "true",
		`data.lines[0] == {"n": 2, "sku": "A"} && {"n": 2, "sku": "A"} in data.lines && "z" in data.customer`: "true",
		`type(data.amount) == int && type(data.customer) == map && type(data.lines) == list`:                  "true",
		`data.absent > 1`:                             "false",
		`!(data.absent > 1)`:                          "false",
		`data.none.id == 1`:                           "false",
		`data.lines[5].n == 1`:                        "false",
		`data.lines.all(l, l.absent == 1)`:            "false",
		`data.absent > 1 || data.amount > 1`:          "true",
		`!has(data.absent) && has(data.none)`:         "true",
		`data.?absent.orValue(3) == 3`:                "true",
		`data.note > 1`:                               "line 1, column 11: no such overload for values of these types",
		"true &&\n data.amount / 0 == 1":              "line 2, column 14: division by zero",
		`data.amount`:                                 "line 1, column 1: a filter must give true or false, and this gives int",
		`timestamp(created_at).getHours("Local") > 1`: "line 1, column 32: name a time zone",
	} {
		if err := CheckFilter(t.Context(), "acme", source); err != nil {
			t.Errorf("%s: %v", source, err)
		}
		matches, err := New(source).Matches(t.Context(), eventWith(invoice))
		got := fmt.Sprint(matches)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

func TestTransformsGiveTheSameBytesEachTime(t *testing.T) {
	for source, want := range map[string]string{
		`{"text": "Paid: " + resource_id, "a": [1, 2.5, null, true]}`:                             `{"text":"Paid: inv_1","a":[1,2.5,null,true]}`,
		`[data.big, data.big + 2, data.huge, data.least]`:                                         `[9007199254740993,9007199254740995,18446744073709551615,-9223372036854775808]`,
		`{"c": data.customer}`:                                                                    `{"c":{"z": 1.10, "a": 1e400}}`,
		`data.note`:                                                                               `"café <b>"`,
		`{"q": 1, "b": 2, "z": 3, "a": 4}.map(k, k) + data.customer.map(k, k)`:                    `["q","b","z","a","z","a"]`,
		`data.lines.filter(l, l.n > 2).map(l, {"sku": l.sku.lowerAscii()})`:                       `[{"sku":"b"}]`,
		`{?"a": data.?absent, "b": data.?absent, ?"c": data.?amount}`:                             `{"b":null,"c":1500}`,
		`"%.2f for %s".format([double(data.amount) / 100.0, data.lines.map(l, l.sku).join("+")])`: `"15.00 for A+B"`,
		`[timestamp(created_at), duration("90s"), b"hi", base64.encode(b"hi"), {1: "x"}[1]]`:      `["2026-01-02T03:04:05Z","90s","aGk=","aGk=","x"]`,
		`data.amount > 1 ? data.lines[1].sku : data.absent`:                                       `"B"`,
		`{"a": data.absent}`:                                                                      `line 1, column 11: no such key: absent`,
		`{"a": 1, "a": 2}`:                                                                        `line 1, column 1: a map has the same key twice`,
		`{1: 2}`:                                                                                  `line 1, column 1: a key in JSON must be a string, and this is int`,
		`data.customer.a`:                                                                         `line 1, column 1: JSON has no number +Inf`,
		`data.big * data.big`:                                                                     `line 1, column 10: integer overflow`,
	} {
		if err := CheckTransform(t.Context(), "acme", source); err != nil {
			t.Errorf("%s: %v", source, err)
		}
		for range 20 {
			got, err := New(source).JSON(t.Context(), eventWith(invoice))
			if err != nil {
				got = []byte(err.Error())
			}
			if string(got) != want {
				t.Errorf("%s: got %s, want %s", source, got, want)
				break
			}
		}
	}
}

func TestTheManualsExamples(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/filtering.md")
	if err != nil {
		t.Fatal(err)
	}
	ev := eventWith(`{"amount": 1999, "currency": "EUR", "lines": [{"sku": "GIFT-1", "n": 1}]}`)
	var got []string
	for _, table := range regexp.MustCompile(`(?s)\| Write \|.*?\n\n`).FindAllString(string(manual), -1) {
		for _, row := range regexp.MustCompile("`(.*)`").FindAllStringSubmatch(table, -1) {
			body, err := New(row[1]).JSON(t.Context(), ev)
			if err := errors.Join(err, CheckTransform(t.Context(), "acme", row[1])); err != nil {
				t.Errorf("%s: %v", row[1], err)
			}
			got = append(got, string(body))
		}
	}
	const want = `true true true true {"text":"inv_1 paid 19.99"} {"id":"evt_1","type":"invoice.paid","resource_id":"inv_1"} {"id":"evt_1"} [{"sku":"GIFT-1"}]`
	if strings.Join(got, " ") != want {
		t.Errorf("got %s", got)
	}
}

func TestARefusalNamesItsPosition(t *testing.T) {
	for source, want := range map[string]string{
		`data.amount > `:                                "line 1, column 15: Syntax error",
		"true &&\n  amount > 1":                         "line 2, column 3: undeclared reference to 'amount'",
		`"é" == id && sequence == ""`:                   "line 1, column 23: found no matching overload",
		`resource_id`:                                   "line 1, column 1: a filter must give true or false, and this gives string",
		`id.matches("(")`:                               "line 1, column 12: error parsing regexp",
		`id.matches(data.p)`:                            "must be one quoted string",
		`id.matches("(abc){500}")`:                      "too large",
		`id.matches(r"(?i)[B-\x{1E942}]")`:              "ignores case",
		"data.?a" + strings.Repeat(".optMap(x, x)", 28): "exceed",
		"id == '\x00'":                                  "without a NUL",
		" ":                                             "Syntax error",
		`google.protobuf.Struct{} == data`:              "write an object as a map",
		strings.Repeat("(", 100) + "true" + strings.Repeat(")", 100): "recursion",
		"1 in [" + strings.Repeat("1,", 600) + "1]":                  "at most 500 values",
		"id == '" + strings.Repeat("x", MaxBytes) + "'":              "at most 4096 bytes",
	} {
		if err := CheckFilter(t.Context(), "acme", source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %s", source, err, want)
		}
	}
}

// allocated counts for the whole process, so the tests of this package do not run in parallel.
func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestCostlyExpressionsAreCutOffInBoundedMemory(t *testing.T) {
	ev := eventWith(`{"s": "` + strings.Repeat("a", 200_000) + `", "l": [` + strings.Repeat("1,", 5000) + `1], "deep": ` +
		strings.Repeat("[", 5000) + strings.Repeat("]", 5000) + `}`)
	doubled := func(start, step string) string { return start + strings.Repeat(".map(x, "+step+")", 14) }
	for _, source := range []string{
		`data.l.map(a, data.l.map(b, data.l.map(c, 1)))`,
		`data.l.map(a, data.l.map(b, {"k": b}))`,
		`data.l.all(a, data.l.all(b, data.absent))`,
		`data.s.replace("", data.s)`,
		`data.l.map(a, data.s.split(""))`,
		`data.l.map(a, "").join(data.s)`,
		`data.l.map(a, data.s.upperAscii())`,
		`data.l.map(a, data.s)`,
		`data.l.map(a, data)`,
		`data.s.indexOf(data.s.substring(100000) + "b")`,
		`data.s.matches("(a?){100}b")`,
		`data.l.map(a, data.l == data.l)`,
		`data.l.map(a, 2 in data.l)`,
		`data.l.map(a, data[?data.s])`,
		`data.l.map(a, {data.s: 1}.size())`,
		`data.l.map(a, "%s".format([data.l]))`,
		`data.l.map(a, timestamp(created_at).getHours("Asia/Tokyo"))`,
		`data.l.map(a, data.deep == data.deep)`,
		doubled("[id]", "x + x + x + x"),
		doubled("[[1]]", "x + x + x + x"),
		doubled("[1]", "[x, x, x, x]"),
		doubled("[1]", `{"a": x, "b": x, "c": x}`) + ".map(x, x == x)",
		doubled("[1]", `[x, x, x, x]`) + ".map(x, optional.of(x) == optional.of(x))",
		`"%s".format([` + doubled("[1e308]", "[x, x, x, x]") + "])",
		doubled("[1]", "{x: {x: {x: {x: x}}}}"),
	} {
		var err error
		began := time.Now()
		bytes := allocated(func() {
			if err := CheckTransform(t.Context(), "acme", source); err != nil {
				t.Errorf("%s: %v", source, err)
			}
			_, err = New(source).JSON(t.Context(), ev)
		})
		t.Logf("%v, %d MiB: %.50s: %v", time.Since(began), bytes>>20, source, err)
		if _, refused := errors.AsType[*Error](err); !refused || bytes > 96<<20 {
			t.Errorf("%s: %v, after allocating %d MiB", source, err, bytes>>20)
		}
	}
}

func TestALargeEventCanStillBeReadWhole(t *testing.T) {
	ev := eventWith(`{"lines": [` + strings.Repeat(`{"sku": "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "description": "One of ten thousand lines", "n": 1},`, 9999) + `{"n": 2}]}`)
	body, err := New(`data.lines.map(l, {"n": l.n})`).JSON(t.Context(), ev)
	if err != nil || !strings.HasSuffix(string(body), `{"n":1},{"n":2}]`) {
		t.Fatal(err)
	}
}

func TestDataIsParsedOnceAndOnlyIfRead(t *testing.T) {
	in := NewInput(eventWith(`{"n": 1, "s": "`+strings.Repeat("a", 100_000)+`"}`), MaxSteps)
	spent := func(source string) int {
		p, before := New(source), in.Steps
		p.Compile()
		if matches, decided := p.TryFilter(in); !matches || !decided {
			t.Fatalf("%s: %v, %v", source, matches, decided)
		}
		return before - in.Steps
	}
	if unread, first, second := spent(`sequence == 7`), spent(`data.n == 1`), spent(`data.n < 2`); unread > 10 || first < 1000 || second > 10 {
		t.Errorf("the steps were %d, %d and %d", unread, first, second)
	}
}

func TestATenantHasOneTurnAndAQuickExpressionNeedsNone(t *testing.T) {
	quick := New(`sequence == 7`)
	quick.Compile()
	release, err := longTurns.Take(t.Context(), "busy", "first")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	waiters := make(chan error)
	for i := range 1000 {
		go func() {
			done, err := longTurns.Take(ctx, "busy", fmt.Sprint(i))
			if err == nil {
				<-ctx.Done()
				done()
			}
			waiters <- err
		}()
	}
	if matches, err := quick.Matches(t.Context(), eventWith("{}")); !matches || err != nil {
		t.Fatal(matches, err)
	}
	cancel()
	for range 1000 {
		if <-waiters == nil {
			t.Fatal("a tenant had two turns at once")
		}
	}
	if release(); longTurns.Waiting("busy") != 0 {
		t.Errorf("%d still wait", longTurns.Waiting("busy"))
	}
}

func BenchmarkEvaluate(b *testing.B) {
	ev := eventWith(`{"amount": 1500, "currency": "EUR", "padding": "` + strings.Repeat("x", 1000) + `"}`)
	b.Run("filter", func(b *testing.B) {
		p := New(`data.amount > 1000 && api_version == "v2"`)
		for b.Loop() {
			_, _ = p.Matches(b.Context(), ev)
		}
	})
	b.Run("transform", func(b *testing.B) {
		p := New(`{"text": "Paid: " + resource_id, "amount": data.amount, "data": data}`)
		for b.Loop() {
			_, _ = p.JSON(b.Context(), ev)
		}
	})
}
