//go:build programs

package packaging

import (
	"flag"
	"os/exec"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/fanlane/fanlane/internal/testkit/browser"
)

var picture = flag.String("picture", "", "save the README's screenshot in this `file`")

// The standard policy waits 30 s before a retry, which leaves time to picture the blocked lane.
const oneMoreOrder = `
api() { curl -fsS "$FANLANE_API_URL$1" -H "Authorization: Bearer $FANLANE_API_ADMIN_TOKEN" -d "$2" "${@:3}"; }
api /v1/tenants/demo-shop '{"retry_policy": "standard"}' -X PATCH
for status in placed paid shipped refunded; do
  api /v1/events '{"tenant": "demo-shop", "type": "order.'$status'", "resource_id": "order_104", "data": {}}'
done`

// TestTakePicture is "make picture". It sends an order through the demo, and saves that order's timeline.
func TestTakePicture(t *testing.T) {
	if *picture == "" {
		t.Skip("only with -picture")
	}
	dir := t.TempDir()
	demo := start(t, command(t, nil, "fanlane", "dev", "--demo", "--dir", dir))
	tab := browser.Open(t)
	tab.Do(chromedp.EmulateViewport(1200, 600, chromedp.EmulateScale(1.5)), chromedp.Navigate(demo.await(`Portal +(\S+)\n`)[1]))
	demo.await("The archive is now repaired")

	emit := exec.Command("bash", "-ec", oneMoreOrder)
	emit.Env = environ(readEnv(t, dir))
	if out, err := emit.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	demo.await(`warehouse +order_104 #4`)
	demo.await(`archive +order_104 #4`)
	demo.await(`mailer +order_104 #2`)
	find(tab, "order_104")
	tab.AwaitText("blocks this lane", "2 events wait behind it")
	tab.SavePicture(*picture)
}
