//go:build programs && unix

package examples

import (
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/dev/child"
	"github.com/fanlane/fanlane/internal/platform/schema"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

const root = "../../"

func TestTypeScriptPackage(t *testing.T) {
	t.Parallel()
	testPackage(t, "typescript", `node --import tsx --test --test-timeout 120000 --test-reporter spec *.test.ts`)
}

func TestPythonPackage(t *testing.T) {
	t.Parallel()
	testPackage(t, "python", `pytest -q -p no:cacheprovider`)
}

// testPackage follows a package's manual in a project that has it installed, and then runs its own tests there.
func testPackage(t *testing.T, language, suite string) {
	// go test repeats a result for as long as the files that the test looked at stay the same.
	for _, source := range []string{"sdk", "docs/openapi.json", "pkg/signature/testdata"} {
		must(t, filepath.WalkDir(root+source, func(path string, _ fs.DirEntry, _ error) error {
			_, err := os.Lstat(path)
			return err
		}))
	}
	install := exec.CommandContext(t.Context(), root+"sdk/install.sh", language)
	var problems strings.Builder
	install.Stderr = &problems
	out, err := install.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, &problems)
	}
	project := strings.TrimSpace(string(out))
	shell := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "bash", args...)
		cmd.Dir, cmd.Env = project, append(os.Environ(), "PATH="+project+"/.venv/bin:"+os.Getenv("PATH"))
		cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
		return cmd
	}

	p := startPipeline(t)
	p.followManual(read(t, root+"docs/"+language+".md"), shell("-e"))

	bare, _ := testbed.EmptyPostgres(t)
	tests := shell("-c", suite)
	tests.Env = append(tests.Env, "DATABASE_URL="+p.emitterURL(), "BARE_DATABASE_URL="+bare,
		"FANLANE_API_URL="+p.url, "FANLANE_API_ADMIN_TOKEN="+string(p.cfg.API.AdminToken))
	out, err = tests.CombinedOutput()
	t.Logf("%s", out)
	must(t, err)
}

// followManual types the commands of "Your first event" into a shell, and waits for the line that it promises.
func (p pipeline) followManual(manual string, shell *exec.Cmd) {
	_, walk, _ := strings.Cut(manual, "## Your first event")
	walk, _, _ = strings.Cut(walk, "\n## ")
	promised := regexp.MustCompile("The receiver prints `(.+?)`").FindStringSubmatch(walk)[1]

	// The clone is as "fanlane dev" leaves it, for the pipeline that stands in for that.
	clone := p.TempDir()
	env := fmt.Sprintf("FANLANE_DATABASE_URL='%s'\nFANLANE_API_URL=%s\nFANLANE_API_ADMIN_TOKEN=%s\n",
		string(p.cfg.Database.URL), p.url, string(p.cfg.API.AdminToken))
	must(p.T, os.Mkdir(clone+"/.fanlane", 0o700))
	must(p.T, os.WriteFile(clone+"/.fanlane/env", []byte(env), 0o600))
	must(p.T, os.CopyFS(clone+"/examples/billing", os.DirFS(examples+"billing")))
	free, err := child.FreePort(0)
	must(p.T, err)
	port := strconv.Itoa(free)

	screen, err := os.Create(clone + "/screen")
	must(p.T, err)
	defer screen.Close()
	shell.Env, shell.Stdout, shell.Stderr = append(shell.Env, "FANLANE="+clone, "PORT="+port), screen, screen
	keyboard, err := shell.StdinPipe()
	must(p.T, err)
	must(p.T, shell.Start())
	defer func() {
		_, _ = shell.Cancel(), shell.Wait()
		p.Log(read(p.T, screen.Name()))
	}()

	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(walk, -1) {
		_, err := io.WriteString(keyboard, strings.ReplaceAll(block[1], "9000", port))
		must(p.T, err)
		if strings.HasSuffix(block[1], "&\n") {
			testbed.Eventually(p, "the receiver to listen", func() bool {
				conn, err := net.Dial("tcp", "127.0.0.1:"+port)
				return err == nil && conn.Close() == nil
			})
		}
	}
	testbed.Eventually(p, promised, func() bool { return strings.Contains(read(p.T, screen.Name()), promised+"\n") })

	forged, err := testbed.HTTP.Post("http://127.0.0.1:"+port+"/webhooks", "application/json", strings.NewReader("{}"))
	if err != nil || forged.Body.Close() != nil || forged.StatusCode != http.StatusUnauthorized {
		p.Errorf("an unsigned request got %v, %v", forged, err)
	}
}

// emitterURL logs in as an application would: it may emit and use its own table, and nothing else.
func (p pipeline) emitterURL() string {
	address, err := url.Parse(string(p.cfg.Database.URL))
	must(p.T, err)
	conn, err := pgx.Connect(p.Context(), address.String())
	must(p.T, err)
	defer conn.Close(p.Context())
	role := "shop_" + conn.Config().Database
	_, err = conn.Exec(p.Context(), fmt.Sprintf("CREATE ROLE %[1]s LOGIN; GRANT ALL ON invoices TO %[1]s;", role)+
		"ALTER TABLE invoices SET SCHEMA public;"+
		schema.OutboxScript(schema.Options{EmitRoles: []string{role}}))
	must(p.T, err)
	address.User = url.User(role)
	return address.String()
}

func TestTheReadmeQuotesTheManual(t *testing.T) {
	t.Parallel()
	block := regexp.MustCompile("(?s)```python\n(.*?)```").FindStringSubmatch(read(t, root+"README.md"))
	if block == nil || !strings.Contains(read(t, root+"docs/python.md"), block[1]) {
		t.Error("the README's Python is not a part of docs/python.md, whose programs are run")
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
