//go:build programs

package outbox_test

import (
	"os/exec"
	"path/filepath"
	"testing"
)

func TestBillingExampleInPython(t *testing.T) {
	t.Parallel()
	venv := t.TempDir()
	python := filepath.Join(venv, "bin", "python")
	for _, step := range [][]string{
		{"python3", "-m", "venv", venv},
		{python, "-m", "pip", "install", "--quiet", "--requirement", billingDir + "/requirements.txt"},
	} {
		if out, err := exec.CommandContext(t.Context(), step[0], step[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %v: %s", step, err, out)
		}
	}
	checkBilling(t, `{"id": "inv_42", "amount": 1999, "currency": "EUR"}`, python, "pay.py")
}
