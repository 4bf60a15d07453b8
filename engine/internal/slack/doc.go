package slack

// Testing
//
// Package slacktest is a strict fake, written from Slack's documentation. This command runs the
// tests for twelve faults that have been reported against other Slack bots, and for slack-go's
// pitfalls:
//
//	go test ./engine/internal/slack ./engine/internal/cli -run 'Fault|Trap'
//
// The tests against the independent emulator use only the manifest's scopes. They need Node,
// and "npm ci --ignore-scripts" in fixtures/peer.
//
// Slack has no idempotency key for a post. If the reply to one is lost, Rev looks for the post
// in the thread before it posts again.
