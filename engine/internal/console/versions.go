package console

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// A version is one posting of a document.
type version struct {
	Key, Link, Name, SHA256 string
	// Edition is what its name gives as its version, if anything.
	Edition string
	// Label tells it from the others in a list of versions.
	Label   string
	Message chat.Message
	Venue   venue
}

func (v *visit) version(m chat.Message, f chat.File) (version, error) {
	key := m.Key() + "/" + f.ID
	found := version{Key: key, Link: documentLink(key), Name: f.Name, Edition: v.policies.Reader.Edition(f.Name).Version, Message: m, Venue: v.venue(m.Channel.ID)}
	file, err := v.Store.File(v.ctx, f.ID)
	if file != nil {
		found.SHA256 = file.SHA256
	}
	return found, err
}

// family names the documents in a scope that are versions of one another.
type family struct{ scope, term string }

func (v *visit) familyOf(c chat.Channel, name string) family {
	return family{v.policies.Scope(c), workspace.FamilyTerm(v.policies.Reader.Edition(name))}
}

// versions returns a family's newest postings, newest first.
func (v *visit) versions(of family, most int) ([]version, error) {
	posts, err := v.Store.Lookup(v.ctx, workspace.Lookup{Terms: []string{of.term}, Channels: v.inScope(of.scope), Limit: most})
	var versions []version
	for _, post := range posts {
		for _, f := range post.Files {
			if err == nil && v.familyOf(post.Channel, f.Name) == of {
				var found version
				found, err = v.version(post.Message, f)
				versions = append(versions, found)
			}
		}
	}
	labelVersions(versions)
	return versions, err
}

// labelVersions names each version by its edition or its day, and as much more of its time as tells it from the others.
func labelVersions(versions []version) {
	alike := func() map[string]int {
		counts := map[string]int{}
		for _, v := range versions {
			counts[v.Label]++
		}
		return counts
	}
	for i, v := range versions {
		versions[i].Label = cmp.Or(v.Edition, v.Message.TS.Time().UTC().Format("2 Jan"))
	}
	for _, layout := range []string{"2 Jan 15:04 UTC", "2 Jan 15:04:05 UTC"} {
		counts := alike()
		for i, v := range versions {
			if counts[v.Label] > 1 {
				versions[i].Label = strings.TrimPrefix(v.Edition+", "+v.Message.TS.Time().UTC().Format(layout), ", ")
			}
		}
	}
	counts, numbered := alike(), map[string]int{}
	for i, v := range slices.Backward(versions) {
		if numbered[v.Label]++; counts[v.Label] > 1 {
			versions[i].Label += fmt.Sprintf(" (%d of %d)", numbered[v.Label], counts[v.Label])
		}
	}
}
