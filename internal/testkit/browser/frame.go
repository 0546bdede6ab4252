package browser

import (
	"encoding/json"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// Frame returns a view of the tab in which Eval, and all that is built on it, looks into the page's nth frame.
func (b *Tab) Frame(n int) *Tab { return &Tab{b.t, b.ctx, &n} }

// evalInFrame returns "" while the frame is not there, or loads.
func (b *Tab) evalInFrame(expression string) (value string) {
	tree, err := chromedp.Call(b.ctx, page.GetFrameTree, cdp.Empty{})
	if err != nil || len(tree.FrameTree.ChildFrames) <= *b.frame {
		return ""
	}
	world, err := chromedp.Call(b.ctx, page.CreateIsolatedWorld,
		page.CreateIsolatedWorldParams{FrameID: tree.FrameTree.ChildFrames[*b.frame].Frame.ID, WorldName: "test"})
	if err != nil {
		return ""
	}
	reply, err := chromedp.Call(b.ctx, runtime.Evaluate, runtime.EvaluateParams{Expression: expression, ContextID: world.ExecutionContextID})
	if err != nil || json.Unmarshal(reply.Result.Value, &value) != nil {
		return ""
	}
	return value
}
