package doctor

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Level is how much a finding matters.
type Level string

// The levels. A warning is a risk, and a failure breaks a guarantee or a service.
const (
	OK      Level = "ok"
	Warning Level = "warning"
	Failure Level = "failure"
)

// Finding is the result of one check.
type Finding struct {
	Level   Level  `json:"level"`
	Subject string `json:"subject"`
	Check   string `json:"check"`
	Message string `json:"message"`
	Remedy  string `json:"remedy,omitempty"` // empty only if all is well
}

// Count is the number of findings of a level.
func Count(findings []Finding, level Level) (n int) {
	for _, f := range findings {
		if f.Level == level {
			n++
		}
	}
	return n
}

// findingList holds the findings of one group of checks. It can be read while a check is stuck.
type findingList struct {
	mu       sync.Mutex
	findings []Finding
}

func (c *findingList) read() []Finding {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.findings)
}

// reporter records findings about a subject.
type reporter struct {
	list    *findingList
	subject string
}

func (n reporter) about(subject string) reporter { return reporter{n.list, subject} }

func (n reporter) ok(check, message string)           { n.add(OK, check, message, "") }
func (n reporter) warn(check, message, remedy string) { n.add(Warning, check, message, remedy) }
func (n reporter) fail(check, message, remedy string) { n.add(Failure, check, message, remedy) }

// noError reports whether err is nil. If not, it records that the check could not run.
func (n reporter) noError(check string, err error) bool {
	if err != nil {
		n.fail(check, fmt.Sprintf("Could not be checked: %v.", err), "Fix that cause, or raise --timeout if the server is only slow.")
	}
	return err == nil
}

func (n reporter) add(level Level, check, message, remedy string) {
	n.list.mu.Lock()
	defer n.list.mu.Unlock()
	message = strings.Join(strings.Fields(message), " ") // errors can span lines
	n.list.findings = append(n.list.findings, Finding{Level: level, Subject: n.subject, Check: check, Message: message, Remedy: remedy})
}
