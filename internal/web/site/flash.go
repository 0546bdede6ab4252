package site

import (
	"strconv"

	"github.com/fanlane/fanlane/internal/platform/wording"
	"github.com/fanlane/fanlane/internal/web/format"
)

// A URL carries only the key of a flash message, so a crafted link cannot put its own text on a page.
// A busy one is about something that goes on. The page itself has the outcome, so a live page drops it.
var flashMessages = map[string]wording.Badge{
	"saved":         {Tone: wording.Good, Text: "Your changes are saved."},
	"paused":        {Tone: wording.Busy, Text: "You paused the endpoint."},
	"resumed":       {Tone: wording.Busy, Text: "You resumed the endpoint. A delivery that had failed keeps the time of its next try."},
	"lifted":        {Tone: wording.Good, Text: "The suspension is lifted."},
	"deleted":       {Tone: wording.Good, Text: "The endpoint is deleted."},
	"resent":        {Tone: wording.Busy, Text: "You sent the event again, as this new delivery."},
	"replayed":      {Tone: wording.Busy, Text: "You sent the event again. Its new deliveries are listed here."},
	"retried":       {Tone: wording.Busy, Text: "You asked for another try. Its result appears on this page."},
	"skipped":       {Tone: wording.Good, Text: "The delivery is skipped. It is kept as a dead letter, and can be resent."},
	"revoked":       {Tone: wording.Good, Text: "The old secrets no longer sign."},
	"token-revoked": {Tone: wording.Good, Text: "The token is revoked, and its sessions have ended."},
	"signed-out":    {Tone: wording.Good, Text: "You are signed out."},
}

// Flash is the one-line result of the form that led to this page, if one did.
func (v *Visit) Flash() *wording.Badge {
	done := v.Value("done")
	if done == "tested" {
		code, _ := strconv.Atoi(v.Value("code")) // absent without an answer
		ms, _ := strconv.Atoi(v.Value("ms"))
		return new(format.Ping(v.Value("error"), code, ms))
	}
	if flash, known := flashMessages[done]; known {
		return &flash
	}
	return nil
}
