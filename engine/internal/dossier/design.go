package dossier

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// A Design is those of a thread's documents that are about one thing. Each has its own
// values for the policies' quantities. The thread's messages speak for the first.
type Design struct {
	Documents []*workspace.Source
	Reviews   []*policy.Review

	values values
}

// handful is how many documents a person hands in because they belong together. More are a folder.
const handful = 4

func (d *Dossier) isCrowded() bool { return len(d.Documents) > handful }

// values holds the first that some documents give each of the policies' quantities, in SI units.
type values map[string]float64

func (d *Dossier) valuesIn(doc *workspace.Source) (v values, speaks bool) {
	v = values{}
	for f := range fact.Readings(doc.Facts) {
		q := d.policies.Quantities[f.Quantity]
		stated, hasOneValue := f.Quantity != "" && f.Firm() && f.Stance == fact.Asserted, !q.Result && !q.Varies && q.Reach != fact.InSentence
		if _, given := v[q.Name]; !given && stated && hasOneValue {
			v[q.Name] = f.SI()
		}
		speaks = speaks || f.Quantity != ""
	}
	return v, speaks
}

// separateDesigns puts each family with the first design that it could be of.
func (d *Dossier) separateDesigns() {
	d.Designs = []*Design{{values: values{}}}
	for _, family := range d.Families {
		if !family.reviewed {
			continue
		}
		stated, speaks := d.valuesIn(family.Holding[len(family.Holding)-1])
		i := slices.IndexFunc(d.Designs, func(design *Design) bool { return !speaks || d.admits(design, family.Holding[0], stated) })
		if i < 0 {
			i, d.Designs = len(d.Designs), append(d.Designs, &Design{values: values{}})
		}
		design := d.Designs[i]
		design.Documents = append(design.Documents, family.Holding...)
		for name, value := range stated {
			if _, given := design.values[name]; !given {
				design.values[name] = value
			}
		}
		for _, version := range family.Versions {
			version.Design = i
		}
	}
}

// admits reports whether a document could be of a design. One value that differs is a conflict
// within a design, but documents that differ in one thing after another describe two.
func (d *Dossier) admits(design *Design, doc *workspace.Source, stated values) bool {
	if len(design.values) == 0 || slices.ContainsFunc(design.Documents, func(other *workspace.Source) bool {
		return d.refers(doc)[other.Edition.Family] || d.refers(other)[doc.Edition.Family]
	}) {
		return true
	}
	var same, near, far int
	for name, value := range stated {
		switch known, given := design.values[name]; {
		case !given:
		case fact.Same(known, value):
			same++
		case d.policies.Quantities[name].Near(known, value):
			near++
		default:
			far++
		}
	}
	if d.isCrowded() {
		return same > near+far
	}
	return far <= same && near+far <= max(1, same)
}

// refers returns the families of the documents that a source names. One that names more than
// a handful is an index, which does not show that they belong together.
func (d *Dossier) refers(s *workspace.Source) map[string]bool {
	if d.referred[s] == nil {
		d.referred[s] = map[string]bool{}
		for _, name := range d.index.NamedFiles(textOf(s)) {
			d.referred[s][d.policies.Reader.Edition(name).Family] = true
		}
		if len(d.referred[s]) > handful {
			clear(d.referred[s])
		}
	}
	return d.referred[s]
}

// chooseReviews finds those that apply to each design.
func (d *Dossier) chooseReviews(ctx context.Context) error {
	d.separateDesigns()
	for i, design := range d.Designs {
		in := d.situation(design.Documents)
		if i == 0 {
			d.Situation = in
		}
		for _, r := range d.policies.Reviews {
			if applies, err := r.Applies(ctx, in); err != nil {
				d.Broken = errors.Join(d.Broken, fmt.Errorf("review %s: %w", r.Name, err))
			} else if applies {
				design.Reviews = append(design.Reviews, r)
			}
		}
	}
	d.Reviews = slices.DeleteFunc(slices.Clone(d.policies.Reviews), func(r *policy.Review) bool {
		return !slices.ContainsFunc(d.Designs, func(design *Design) bool { return slices.Contains(design.Reviews, r) })
	})
	return ctx.Err()
}

func (d *Dossier) situation(documents []*workspace.Source) *policy.Situation {
	in := &policy.Situation{Channel: d.policies.Channel(d.Channel)}
	for _, s := range slices.Concat(d.Messages, documents) {
		source := policy.Source{Kind: "message", Name: s.Name, Text: textOf(s)}
		if s.IsDocument() {
			source.Kind = "document"
		}
		in.Sources = append(in.Sources, source)
		for f := range fact.Readings(s.Facts) {
			if f.Quantity != "" && f.Shift == "" {
				in.Facts = append(in.Facts, policy.FactOf(*f))
			}
		}
	}
	return in
}
