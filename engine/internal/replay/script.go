package replay

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// A Step is one entry of a script: a message, an edit, a deletion or a click.
// docs/replay.md describes the format.
type Step struct {
	TS          Stamp    `json:"ts"`
	Channel     string   `json:"channel"`
	ChannelName string   `json:"channel_name"`
	User        string   `json:"user"`
	UserName    string   `json:"user_name"`
	ThreadTS    Stamp    `json:"thread_ts"`
	Text        string   `json:"text"`
	Files       []string `json:"files"`
	Role        string   `json:"role"`

	EditOf   Stamp `json:"edit_of"`
	DeleteOf Stamp `json:"delete_of"`
	// Click is the action of a button on the thread's newest card that has one.
	// To choose a value, Text gives the button's label, and to accept or reopen, some words of the remark. To confirm or deny,
	// a private question to the step's person comes before a card.
	Click  string `json:"click"`
	Reason string `json:"reason"`

	Private  bool `json:"private"`
	External bool `json:"external"`
	Direct   bool `json:"direct"`
	Bot      bool `json:"bot"`
	Admin    bool `json:"admin"`
	Outsider bool `json:"outsider"`
	// DuringCheck has it land between the checks and the publishing of the
	// review that the step before it started.
	DuringCheck bool `json:"during_check"`
}

// A Stamp is a timestamp that may be written as a string or as a number.
type Stamp chat.TS

// UnmarshalJSON takes the text as it is written, since a float would lose digits.
func (s *Stamp) UnmarshalJSON(data []byte) error {
	if text := strings.Trim(string(data), `"`); text != "null" {
		*s = Stamp(text)
	}
	return nil
}

// The roles that the engine does not see live.
const (
	seed          = "seed"
	evaluatorOnly = "evaluator_only"
)

var (
	roles   = []string{seed, "trigger", "change", evaluatorOnly}
	buttons = []string{finding.Approve, finding.Reject, finding.Dismiss, finding.Misread, finding.Choose, finding.Confirm, finding.Deny, finding.Adopt, finding.Mean,
		finding.Details, finding.Accept, finding.Reopen, finding.SignOff}
)

// Load reads a script. Its steps' files become paths that can be opened.
func Load(path string) ([]Step, error) {
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		return nil, err
	}
	var steps []Step
	if err := json.Unmarshal(data, &steps); err != nil {
		return nil, fmt.Errorf("%s is not a JSON array of messages: %w", path, err)
	}
	for i := range steps {
		if err := steps[i].resolve(filepath.Dir(path)); err != nil {
			return nil, fmt.Errorf("%s, entry %d: %w", path, i+1, err)
		}
	}
	return slices.DeleteFunc(steps, func(s Step) bool { return s.Role == evaluatorOnly }), nil
}

// LoadHistory reads a script as history, whatever roles it gives.
func LoadHistory(path string) ([]Step, error) {
	steps, err := Load(path)
	for i := range steps {
		steps[i].Role = seed
	}
	return steps, err
}

func (s *Step) resolve(dir string) error {
	s.Role, s.Click = strings.ToLower(cmp.Or(s.Role, "trigger")), strings.ToLower(s.Click)
	s.ChannelName = strings.TrimPrefix(s.ChannelName, "#")
	s.Channel, s.User = cmp.Or(s.Channel, s.ChannelName), cmp.Or(s.User, s.UserName)
	switch {
	case s.Role == evaluatorOnly:
		return nil
	case !slices.Contains(roles, s.Role):
		return fmt.Errorf("role %q is not one of %s", s.Role, strings.Join(roles, ", "))
	case s.Click != "" && !slices.Contains(buttons, s.Click):
		return fmt.Errorf("click %q is not one of %s", s.Click, strings.Join(buttons, ", "))
	case s.TS == "" || s.Channel == "":
		return errors.New("it needs a ts and a channel")
	}
	for _, ts := range []Stamp{s.TS, s.ThreadTS, s.EditOf, s.DeleteOf} {
		if ts != "" && chat.TS(ts).Micros() == 0 {
			return fmt.Errorf("%q is not a Slack timestamp such as 1767225600.000100", ts)
		}
	}
	for i, name := range s.Files {
		places := []string{filepath.Join(dir, name), filepath.Join(dir, "..", name)}
		if filepath.IsAbs(name) {
			places = []string{name}
		}
		found := slices.IndexFunc(places, func(path string) bool { _, err := os.Stat(path); return !errors.Is(err, fs.ErrNotExist) })
		if found < 0 {
			return fmt.Errorf("file %s is neither in the script's folder nor in its parent", name)
		}
		s.Files[i] = places[found]
	}
	return nil
}

func (s Step) at() int64 { return chat.TS(s.TS).Micros() }

// Without returns history less the messages that a script delivers itself.
func Without(history, script []Step) []Step {
	scripted := map[string]bool{}
	for _, s := range script {
		scripted[s.Channel+"/"+string(s.TS)] = true
	}
	return slices.DeleteFunc(history, func(s Step) bool { return scripted[s.Channel+"/"+string(s.TS)] })
}
