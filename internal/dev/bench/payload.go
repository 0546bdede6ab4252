package bench

import (
	"math/rand/v2"
	"strconv"
	"time"
)

// payloadSize is the mean size of a payload.
const payloadSize = 1 << 10

// payload is the data of event n: an order, an invoice or a payment, as an application would
// write it, of about the given size. The same n gives the same bytes.
func payload(n, size int) []byte {
	w := &jsonWriter{Rand: rand.New(rand.NewPCG(uint64(n), 0x9e3779b97f4a7c15)), text: make([]byte, 0, size+512)}
	size += size * (w.IntN(41) - 20) / 100
	now := time.Date(2030, 3, 14, 9, 0, 0, 0, time.UTC).Add(time.Duration(n) * 7 * time.Millisecond)

	w.open("", '{')
	items := [...]func(time.Time) string{w.order, w.invoice, w.payment}[w.IntN(3)](now)
	w.word("currency", "usd", "usd", "usd", "eur", "eur", "gbp", "cad", "aud")
	w.time("created_at", now.Add(-time.Duration(w.Int64N(int64(72*time.Hour)))))
	w.time("updated_at", now)
	w.customer()
	w.open("metadata", '{')
	w.uuid("correlation_id")
	w.word("source", "web", "web", "ios", "android", "pos", "api")
	w.close('}')
	w.open(items, '[')
	for w.item(); len(w.text) < size-80; {
		w.item()
	}
	w.close(']')
	w.close('}')
	return w.text
}

// order, invoice and payment write their own fields, and return the key of their items.
func (w *jsonWriter) order(time.Time) string {
	w.id("id", "ord_", 24)
	w.word("object", "order")
	w.number("number", 100_000+w.IntN(900_000))
	w.word("status", "open", "paid", "paid", "fulfilled", "fulfilled", "cancelled")
	w.amount("amount_total")
	w.open("shipping", '{')
	w.word("carrier", "ups", "dhl", "fedex", "usps", "dpd")
	w.id("tracking_number", "1Z", 16)
	w.open("address", '{')
	w.words("line1", 2, strconv.Itoa(1+w.IntN(999))+" ")
	w.name("city", "")
	w.word("postal_code", strconv.Itoa(10_000+w.IntN(90_000)))
	w.word("country", countries...)
	w.close('}')
	w.close('}')
	w.words("note", 3+w.IntN(14), "")
	return "line_items"
}

func (w *jsonWriter) invoice(now time.Time) string {
	w.id("id", "in_", 24)
	w.word("object", "invoice")
	w.id("subscription", "sub_", 24)
	w.word("status", "draft", "open", "paid", "paid", "paid", "void")
	w.word("billing_reason", "subscription_cycle", "subscription_cycle", "subscription_update", "manual")
	w.amount("amount_due")
	w.amount("tax")
	w.number("due_date", int(now.Unix())+w.IntN(30*86400))
	w.id("hosted_url", "https://pay.example.com/i/", 32)
	w.raw("discount", "null")
	w.words("memo", 3+w.IntN(14), "")
	return "lines"
}

func (w *jsonWriter) payment(time.Time) string {
	w.id("id", "pay_", 24)
	w.word("object", "payment")
	w.word("status", "succeeded", "succeeded", "succeeded", "processing", "failed")
	w.amount("amount")
	w.raw("captured", strconv.FormatBool(w.IntN(10) > 0))
	w.open("payment_method", '{')
	w.id("id", "pm_", 24)
	w.open("card", '{')
	w.word("brand", "visa", "visa", "mastercard", "amex")
	w.word("last4", strconv.Itoa(1000+w.IntN(9000)))
	w.number("exp_month", 1+w.IntN(12))
	w.number("exp_year", 2030+w.IntN(6))
	w.id("fingerprint", "", 16)
	w.word("country", countries...)
	w.close('}')
	w.close('}')
	w.number("risk_score", w.IntN(100))
	w.words("description", 3+w.IntN(10), "")
	return "allocations"
}

func (w *jsonWriter) customer() {
	w.open("customer", '{')
	w.id("id", "cus_", 14)
	w.name("name", "")
	w.name("email", strconv.Itoa(w.IntN(100))+[...]string{"@example.com", "@mail.example.org", "@example.net"}[w.IntN(3)])
	w.word("locale", "en-US", "en-US", "en-GB", "de-DE", "fr-FR", "es-ES")
	w.close('}')
}

func (w *jsonWriter) item() {
	w.open("", '{')
	w.id("id", "li_", 14)
	w.id("sku", "SKU-", 6)
	w.words("description", 2+w.IntN(5), "")
	w.number("quantity", 1+w.IntN(3)*w.IntN(3))
	w.amount("unit_amount")
	w.close('}')
}
