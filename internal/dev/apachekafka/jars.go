package apachekafka

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

// ConsumerGroups is the main class of one of Kafka's own tools, for Cluster.Tool.
const ConsumerGroups = "org.apache.kafka.tools.consumer.group.ConsumerGroupCommand"

var (
	//go:embed pom.xml
	pom []byte
	//go:embed log4j2.properties
	logging []byte
)

// Jars returns the directory of Kafka's jars, which Maven fills the first time.
func Jars(ctx context.Context) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	home := filepath.Join(cache, "fanlane", fmt.Sprintf("kafka-%.6x", sha256.Sum256(slices.Concat(pom, logging))))
	if err := os.MkdirAll(home, 0o755); err != nil {
		return "", err
	}
	// Test binaries start side by side, and one download serves them all.
	lock := flock.New(filepath.Join(home, "lock"))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return "", err
	}
	defer lock.Close()

	jars := filepath.Join(home, "jars")
	if _, err := os.Stat(jars); err == nil {
		return jars, nil
	}
	staging := jars + ".new"
	if err := errors.Join(os.RemoveAll(staging), os.WriteFile(filepath.Join(home, "pom.xml"), pom, 0o644)); err != nil {
		return "", err
	}
	mvn := exec.CommandContext(ctx, "mvn", "--batch-mode", "--quiet",
		"org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies", "-DoutputDirectory="+staging)
	mvn.Dir = home
	if out, err := mvn.CombinedOutput(); err != nil {
		return "", fmt.Errorf("fetch Apache Kafka with Maven: %w\n%s", err, out)
	}
	if err := os.WriteFile(filepath.Join(staging, "log4j2.properties"), logging, 0o644); err != nil {
		return "", err
	}
	return jars, os.Rename(staging, jars)
}

var (
	// quickJVM is small and starts quickly, because it leaves out the optimizing compiler.
	quickJVM     = []string{"-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"}
	optimizedJVM = []string{"-Xms1g", "-Xmx1g", "-XX:+UseG1GC", "-XX:MaxGCPauseMillis=20", "-XX:InitiatingHeapOccupancyPercent=35"}
)

// java runs a main class in a JVM with the given options.
func java(ctx context.Context, jvm []string, jars, class string, args ...string) *exec.Cmd {
	classpath := jars + string(os.PathListSeparator) + filepath.Join(jars, "*")
	return exec.CommandContext(ctx, "java", slices.Concat(jvm, []string{"-XX:-UsePerfData", "-cp", classpath, class}, args)...)
}
