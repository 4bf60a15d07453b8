package console

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/threadrev/threadrev/engine/internal/console/internal/local"
	"github.com/threadrev/threadrev/engine/internal/store"
)

func (v *visit) host() local.Host { return local.Host{Engine: v.engine, DB: v.Store} }

// A conversationRow is one of the console's conversations in a list.
type conversationRow struct {
	Name, Title string
	Started     time.Time
	Sample      bool
}

func (v *visit) conversationRow(opening store.Turn) conversationRow {
	m := opening.Message
	name := local.Conversation(m.Channel.ID)
	row := conversationRow{name, clip(strings.TrimPrefix(m.Text, "@Rev"), 60), m.TS.Time(), local.IsSample(name)}
	if len(m.Files) > 0 {
		row.Title = m.Files[0].Name
	}
	row.Title = cmp.Or(v.samples.Title(row.Name), row.Title)
	return row
}

func (v *visit) tryPage() error {
	openings, err := v.Store.Openings(v.ctx)
	if err != nil {
		return err
	}
	page := struct {
		Own, Samples, Archived         []conversationRow
		CanLoadSamples, SamplesMissing bool
		Example                        string
		Limit                          int64
	}{CanLoadSamples: len(v.samples.Scenarios) > 0, Limit: v.uploadLimit()}
	if v.samples.Example.File != "" {
		page.Example = path.Base(v.samples.Example.File)
	}
	for _, opening := range openings {
		switch row := v.conversationRow(opening); {
		case !v.sees(opening.Message.Channel.ID):
			if !row.Sample { // loading the samples brings them back
				page.Archived = append(page.Archived, row)
			}
		case row.Sample:
			page.Samples = append(page.Samples, row)
		default:
			page.Own = append(page.Own, row)
		}
	}
	slices.SortFunc(page.Samples, func(a, b conversationRow) int { return cmp.Compare(a.Name, b.Name) })
	page.SamplesMissing = len(page.Samples) < len(v.samples.Scenarios)
	return v.render("try", "/try", "Try it", page)
}
