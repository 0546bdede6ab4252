// Package dev is what runs on a developer's machine: the local stack, the demo,
// Apache Kafka, the benchmark, and the checker that verifies a run.
//
// It may import anything under internal except testkit and service.
package dev
