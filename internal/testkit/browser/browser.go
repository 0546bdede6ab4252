// Package browser drives Chromium for tests, by the keyboard as far as it can.
package browser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

// PlainHost is a plain-HTTP host name that the browser treats as insecure, unlike loopback.
const PlainHost = "fanlane.test"

// Tab is a browser tab. It fails its test on any script error or Content Security Policy violation.
type Tab struct {
	t     *testing.T
	ctx   context.Context
	frame *int
}

// Open starts a browser that can reach only loopback, and closes it when the test ends. Each name
// under .test is a site on loopback. The browser takes any certificate, and blocks third-party cookies.
func Open(t *testing.T) *Tab {
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.WindowSize(1280, 900),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("host-resolver-rules", "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	for _, flag := range []string{
		"disable-background-networking", "disable-component-update", "disable-sync", "disable-quic", "no-first-run", "no-proxy-server",
		"ignore-certificate-errors", "test-third-party-cookie-phaseout",
		"disable-site-isolation-trials", // keeps another site's frame in the tab's process, where Frame can reach it
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			t.Errorf("script: %v", e.ExceptionDetails)
		case *log.EventEntryAdded:
			// A refused frame shows an error page, which a test can see for itself.
			if strings.Contains(e.Entry.Text, "Content Security Policy") && !strings.Contains(e.Entry.Text, "frame-ancestors") {
				t.Error(e.Entry.Text)
			}
		}
	}))
	t.Cleanup(cancel)
	return &Tab{t: t, ctx: ctx}
}

// Do runs steps, and fails the test if one does.
func (b *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// WithoutScript turns JavaScript off for the pages.
func (b *Tab) WithoutScript() {
	b.Do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
		return err
	}))
}

// Eval returns the value of a JavaScript expression as text.
func (b *Tab) Eval(expression string) string {
	if b.frame != nil {
		return b.evalInFrame("String(" + expression + ")")
	}
	value, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")")) // it fails while a page loads
	return value
}

// AwaitText waits until the page contains each of the texts.
func (b *Tab) AwaitText(texts ...string) {
	b.t.Helper()
	var page string
	seen := false
	defer func() {
		if !seen {
			b.t.Log("the page reads:", page)
		}
	}()
	for _, text := range texts {
		testbed.Eventually(b.t, "the page says "+text, func() bool {
			page = strings.Join(strings.Fields(b.Eval("document.readyState == 'complete' && document.body.innerText")), " ")
			return strings.Contains(page, text)
		})
	}
	seen = true
}

// Press focuses the first link or button that begins with the label, and hits Enter.
func (b *Tab) Press(label string) {
	b.t.Helper()
	testbed.Eventually(b.t, "a control named "+label, func() bool {
		return b.Eval(fmt.Sprintf(`document.readyState == "complete" && [...document.querySelectorAll("a[href], button, summary")]
			.some(e => !e.matches(".skip") && e.innerText.trim().startsWith(%q) && (e.focus(), document.activeElement == e))`, label)) == "true"
	})
	b.Do(chromedp.KeyEvent("\r"))
}

// Fill replaces a field's text by typing.
func (b *Tab) Fill(name, text string) {
	b.t.Helper()
	testbed.Eventually(b.t, "a field named "+name, func() bool {
		return b.Eval(fmt.Sprintf(`(e => (e.value = "", e.focus(), true))(document.querySelector("[name=%s]"))`, name)) == "true"
	})
	b.Do(chromedp.KeyEvent(text))
}

// Paste presses Ctrl-V in an empty field, and returns what arrives.
func (b *Tab) Paste(name string) (text string) {
	b.t.Helper()
	b.Fill(name, "")
	b.Do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Commands: []string{"paste"}})
		return err
	}))
	testbed.Eventually(b.t, "something is pasted", func() bool {
		text = b.Eval("document.activeElement.value")
		return text != ""
	})
	return text
}

// WantNoOverflow fails the test if the page is wider than the window.
func (b *Tab) WantNoOverflow() {
	b.t.Helper()
	if over := b.Eval("document.documentElement.scrollWidth - document.documentElement.clientWidth"); over != "0" {
		b.t.Errorf("%s is %s pixels too wide", b.Eval("location"), over)
	}
}

// SavePicture writes the whole page to a PNG file.
func (b *Tab) SavePicture(path string) {
	b.t.Helper()
	png, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	if err == nil {
		err = os.WriteFile(path, png, 0o600)
	}
	if err != nil {
		b.t.Fatal(err)
	}
}
