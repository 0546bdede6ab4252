//go:build programs

package packaging

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/fanlane/fanlane/internal/dev/child"
	"github.com/fanlane/fanlane/internal/testkit/browser"
)

// The test types each sh block of the page, and waits for the lines of each text block. It then goes on with a guide.
func TestGettingStarted(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile(root + "/docs/getting-started.md")
	must(t, err)
	guide, err := os.ReadFile(root + "/docs/pacing.md")
	must(t, err)
	port, err := child.FreePort(0)
	must(t, err)
	// These are the only changes to what is printed, as port 9000 may be taken.
	walk := strings.NewReplacer("9000", strconv.Itoa(port), "\nfanlane listen", "\nfanlane listen --address "+child.Loopback(port)).Replace(string(page) + string(guide))
	blocks := regexp.MustCompile("(?s)```(sh|text)\n(.*?)```").FindAllStringSubmatch(walk, -1)
	install, serve, ready, steps := blocks[0][2], blocks[1][2], blocks[2][2], blocks[3:]

	// Finding the program already built saves "go install" from linking it again.
	goBin, clone := t.TempDir(), t.TempDir()
	must(t, build())
	must(t, exec.Command("cp", filepath.Join(bin, "fanlane"), goBin).Run())
	bash := func(dir string, args ...string) *exec.Cmd {
		cmd := exec.Command("bash", args...)
		cmd.Dir, cmd.Env = dir, environ([]string{"GOBIN=" + goBin, "PATH=" + goBin + ":" + os.Getenv("PATH")})
		return cmd
	}
	if out, err := bash(root, "-ec", install).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	start(t, bash(clone, "-c", "exec "+serve)).await(shown(ready))

	shell := bash(clone, "-e")
	keyboard, err := shell.StdinPipe()
	must(t, err)
	terminal := start(t, shell)
	enter := func(commands string) {
		_, err := io.WriteString(keyboard, commands)
		must(t, err)
	}
	enter("trap 'kill $(jobs -p) 2>/dev/null' EXIT\n")
	var screen strings.Builder
	for _, step := range steps {
		if strings.HasPrefix(step[2], "kill") {
			// The listener prints a request before it answers. Unlike a reader, the test could stop it in between.
			enter(`until [[ $(api '/v1/webhooks/deliveries?resource_id=inv_7' '' -G -H 'Fanlane-Tenant: acme') == *'"status":"delivered"'* ]]; do sleep 0.1; done` + "\n")
		}
		if step[1] == "sh" {
			enter(step[2])
		} else {
			screen.WriteString(shown(step[2]))
			terminal.await(screen.String())
		}
	}
	enter("wait; echo the listener has stopped\n")
	terminal.await("the listener has stopped")

	tab := browser.Open(t)
	tab.Do(chromedp.Navigate(terminal.await(`"url":"([^"]+/portal/[^"]+)"`)[1]))
	tab.AwaitText(child.Loopback(port) + "/hooks")
	find(tab, "inv_8")
	tab.AwaitText("Resource timeline", "invoice.created", "invoice.paid")
	tab.Press("invoice.created")
	tab.AwaitText("Attempt 1", "500", "Attempt 2", "200")
}

// shown is a pattern for these lines in this order, with any others between them. An ellipsis stands for any text.
func shown(lines string) string {
	return strings.NewReplacer("…", ".*", "\n", "(?s:.*)").Replace(regexp.QuoteMeta(lines))
}

// find uses the portal's search field.
func find(tab *browser.Tab, id string) {
	tab.Fill("q", id)
	tab.Press("Find")
}
