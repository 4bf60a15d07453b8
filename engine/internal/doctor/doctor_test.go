package doctor_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/threadrev/threadrev/engine/internal/agent/agenttest"
	"github.com/threadrev/threadrev/engine/internal/doctor"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/rig"
	"github.com/threadrev/threadrev/engine/internal/sandbox"
	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
	"github.com/threadrev/threadrev/engine/internal/store"
)

const modelKey = "sk-not-to-be-shown"

// A patient is a healthy installation, until a test does something to it.
type patient struct {
	*slacktest.Server
	doctor.Installation

	t     *testing.T
	set   *policy.Set
	db    *store.Store
	reply agenttest.Reply
}

func newPatient(t *testing.T) *patient {
	t.Parallel()
	p := &patient{Server: slacktest.New(t), t: t, reply: agenttest.Says(agenttest.Text("NO_FINDING"))}
	p.Seed(p.AddChannel(slacktest.Channel{Name: "ks4-lab"}), p.AddUser(slacktest.User{Name: "Dana"}), "notes", slacktest.File{Name: "a.md", Data: []byte("abc")})
	var err error
	p.set, err = policy.Load(policy.Default())
	rig.Must(t, err)
	p.set.Checkers = map[string]policy.Checker{"mute": {Module: sandbox.NewModule([]byte(muteModule))}}
	p.db, err = store.OpenMemory(t.Context())
	rig.Must(t, err)
	box, err := sandbox.New("")
	rig.Must(t, err)
	t.Cleanup(func() { rig.Must(t, errors.Join(box.Close(context.Background()), p.db.Close())) })
	env := map[string]string{"OPENAI_API_KEY": modelKey, "OPENAI_BASE_URL": agenttest.New(t, func(agenttest.Turn) agenttest.Reply { return p.reply }).URL}
	p.Installation = doctor.Installation{
		Slack: p.Config(), Model: "small", Getenv: func(name string) string { return env[name] },
		Policies: func() (*policy.Set, error) { return p.set, nil },
		Sandbox:  func() (*sandbox.Sandbox, error) { return box, nil },
		Store:    func() (*store.Store, error) { return p.db, nil },
	}
	return p
}

// muteModule has a memory and a _start that does nothing. Unlike the built-in
// checkers it compiles at once.
const muteModule = "\x00asm\x01\x00\x00\x00" + "\x01\x04\x01\x60\x00\x00" + "\x03\x02\x01\x00" + "\x05\x03\x01\x00\x01" +
	"\x07\x13\x02\x06_start\x00\x00\x06memory\x02\x00" + "\x0a\x04\x01\x02\x00\x0b"

func TestExamine(t *testing.T) {
	const unread = ", skipped reading a thread, skipped reading a file"
	const withoutSlack = "skipped OAuth scopes, skipped event subscriptions, skipped channels" + unread
	for name, test := range map[string]struct {
		harm       func(*patient)
		want, says string
	}{
		"healthy":  {func(*patient) {}, "", "scope ks4, listen mode gated"},
		"no model": {func(p *patient) { p.Model = "" }, "skipped model", "rules review alone"},
		"HTTP":     {func(p *patient) { p.Slack.AppToken = "" }, "skipped signing secret", "Request URL"},
		"no transport": {
			func(p *patient) { p.Slack.AppToken, p.Slack.SigningSecret = "", "" }, "failed app token", "connections:write",
		},
		"tokens swapped": {
			func(p *patient) { p.Slack.AppToken, p.Slack.BotToken = p.Slack.BotToken, p.Slack.AppToken },
			"failed bot token, failed app token, " + withoutSlack, "not_allowed_token_type",
		},
		"bot token wrong": {func(p *patient) { p.Slack.BotToken = "xoxb-other" }, "failed bot token, " + withoutSlack, "Copy the token again"},
		"no files:read":   {func(p *patient) { p.Revoke("files:read") }, "failed OAuth scopes, failed reading a file", "lacks files:read"},
		"an older manifest": {
			func(p *patient) { p.Unsubscribe("channel_id_changed", "user_change") }, "failed event subscriptions", "subscribe to channel_id_changed, user_change",
		},
		"no Home tab":               {func(p *patient) { p.Unsubscribe("app_home_opened") }, "warning event subscriptions", "no Home tab"},
		"no configuration token":    {func(p *patient) { p.Slack.ConfigToken = "" }, "skipped event subscriptions", "needs app_mention, channel_deleted"},
		"configuration token stale": {func(p *patient) { p.Slack.ConfigToken = "xoxe.xoxp-old" }, "failed event subscriptions", "lasts 12 hours"},
		"no history": {
			func(p *patient) { p.Revoke("channels:history") }, "failed OAuth scopes, failed reading a thread, skipped reading a file", "lacks channels:history",
		},
		"threads refused": {
			func(p *patient) { p.Fail("conversations.replies", slacktest.Refusal("access_denied")) }, "failed reading a thread", "access_denied",
		},
		"not invited": {
			func(p *patient) { p.Server = slacktest.New(p.t); p.Slack = p.Config() }, "warning channels" + unread, "/invite @Rev",
		},
		"our database": {func(p *patient) { rig.Must(p.t, p.db.BindTeam(p.t.Context(), slacktest.TeamID)) }, "", "belongs to team T0HOME"},
		"another team's database": {
			func(p *patient) { rig.Must(p.t, p.db.BindTeam(p.t.Context(), "T9")) }, "failed database, skipped channel #ks4-lab", "belongs to team T9",
		},
		"checker broken": {
			func(p *patient) { p.set.Checkers["beam"] = policy.Checker{Module: sandbox.NewModule([]byte("text"))} }, "failed checker beam", "Rebuild it",
		},
		"model quotes its key": {
			func(p *patient) {
				p.reply = agenttest.Reply{Status: http.StatusUnauthorized, Fields: agenttest.Object{"error": agenttest.Object{"message": "bad key " + modelKey}}}
			},
			"failed model", "bad key [hidden]",
		},
		"several at once": {
			func(p *patient) {
				p.Policies = func() (*policy.Set, error) { return nil, errors.New("a.hcl:3: unknown block") }
				p.Store = func() (*store.Store, error) { return nil, errors.New("disk full") }
				p.Getenv = func(string) string { return "" }
				p.Revoke("commands")
			},
			"failed policies, skipped checkers, failed model, failed OAuth scopes, failed database, skipped channel #ks4-lab", "a.hcl:3",
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPatient(t)
			test.harm(p)
			report := doctor.Examine(t.Context(), p.Installation)
			var got []string
			for _, check := range report.Checks {
				if check.Status != doctor.Passed {
					got = append(got, string(check.Status)+" "+check.Name)
				}
				if amiss := check.Status == doctor.Failed || check.Status == doctor.Warning; amiss != (check.Remedy != "") {
					t.Errorf("faults, and only faults, have remedies: %+v", check)
				}
			}
			all := fmt.Sprint(report)
			if diff := cmp.Diff(test.want, strings.Join(got, ", ")); diff != "" || !strings.Contains(all, test.says) {
				t.Errorf("want %q in %s\n%s", test.says, all, diff)
			}
			for _, secret := range []string{p.Config().BotToken, p.Config().AppToken, p.Config().SigningSecret, modelKey} {
				if strings.Contains(all, secret) {
					t.Errorf("%s is in %s", secret, all)
				}
			}
			for _, method := range []string{"chat.postMessage", "chat.postEphemeral", "reactions.add", "files.getUploadURLExternal"} {
				if p.Calls(method) > 0 {
					t.Errorf("it called %s", method)
				}
			}
		})
	}
}
