package bench

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"
)

var (
	countries = []string{"US", "US", "US", "GB", "DE", "FR", "CA", "NL", "ES", "AU"}
	syllables = strings.Fields(`al an ar ba bel bro ca chen da del di el en fa fer ga gon ha hol il in ja jo ka kin la len li lo
		ma mar mi mo na nel ni no ol or pa per ra ren ri ro sa sen shi son ta ter ti to va ver wa wil ya za`)
	// vocabulary begins with the words that are used most.
	vocabulary = strings.Fields(`the to for and of with please order at in on is plan monthly delivery account customer if a by from
		not we per extra pack blue black large small standard premium annual seat usage leave door call before after office gift wrap
		invoice number billing address changed requested refund partial credit applied balance remaining time unused upgrade team
		support storage transfer overage discount loyalty renewal trial ended cotton shirt wool socks leather wallet steel bottle
		ceramic mug wireless charger cable adapter keyboard monitor stand lamp desk chair cushion blanket towel organic coffee beans
		roast green tea chocolate almond olive oil notebook pencil marker backpack jacket waterproof running shoes medium white grey
		navy red oak walnut bamboo glass filter replacement cartridge battery warranty installation repair consulting hours workshop
		ticket admission reservation deposit cleaning fee shipping express weekend morning afternoon neighbour reception parcel locker
		fragile signature required building floor apartment gate code bell broken behind garage porch thanks birthday present receipt
		purchase reference department project quarter January February March April contract approved manager finance overdue reminder
		second notice agreed phone email yesterday tomorrow Friday Monday damaged returned exchange size colour wrong missing arrived
		late again subscription licence domain hosting bandwidth requests messages minutes region backup archive analytics dashboard
		Street Avenue Road Lane Park Hill Station Market Bridge Harbour café Straße crème señal 10% 2x 500g 1.5m 256GB`)
)

// jsonWriter writes compact JSON with random values. It is quick, because payloads
// are made while the load is timed. No key or value needs escaping.
type jsonWriter struct {
	*rand.Rand
	text []byte
}

// key is empty for an element of an array.
func (w *jsonWriter) key(key string) {
	if n := len(w.text); n > 0 && w.text[n-1] != '{' && w.text[n-1] != '[' {
		w.text = append(w.text, ',')
	}
	if key != "" {
		w.write(`"`, key, `":`)
	}
}

func (w *jsonWriter) write(parts ...string) {
	for _, part := range parts {
		w.text = append(w.text, part...)
	}
}

func (w *jsonWriter) open(key string, bracket byte) {
	w.key(key)
	w.text = append(w.text, bracket)
}

func (w *jsonWriter) close(bracket byte) { w.text = append(w.text, bracket) }

func (w *jsonWriter) raw(key string, parts ...string) {
	w.key(key)
	w.write(parts...)
}

func (w *jsonWriter) number(key string, value int) { w.raw(key, strconv.Itoa(value)) }

// amount is in cents, and more often small than large.
func (w *jsonWriter) amount(key string) { w.number(key, 99+w.IntN(1+w.IntN(200_000))) }

func (w *jsonWriter) word(key string, choices ...string) {
	w.raw(key, `"`, choices[w.IntN(len(choices))], `"`)
}

func (w *jsonWriter) time(key string, at time.Time) {
	w.word(key, at.Format("2006-01-02T15:04:05.000Z"))
}

func (w *jsonWriter) id(key, prefix string, length int) {
	const alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	w.raw(key, `"`, prefix)
	for range length {
		w.text = append(w.text, alphabet[w.IntN(len(alphabet))])
	}
	w.write(`"`)
}

func (w *jsonWriter) uuid(key string) {
	w.key(key)
	w.text = fmt.Appendf(w.text, `"%08x-%04x-4%03x-%04x-%012x"`, w.Uint32(), w.IntN(1<<16), w.IntN(1<<12), 0x8000+w.IntN(1<<14), w.Int64N(1<<48))
}

func (w *jsonWriter) name(key, suffix string) {
	w.raw(key, `"`)
	for range 3 + w.IntN(4) {
		w.write(syllables[w.IntN(len(syllables))])
	}
	w.write(suffix, `"`)
}

// words is free text, in which some words are far more common than others.
func (w *jsonWriter) words(key string, count int, prefix string) {
	w.raw(key, `"`, prefix)
	for range count {
		share := w.Float64()
		w.write(vocabulary[int(share*share*float64(len(vocabulary)))], " ")
	}
	w.text[len(w.text)-1] = '"'
}
