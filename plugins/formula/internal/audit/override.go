package audit

import (
	"slices"
	"strconv"

	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
	"github.com/threadrev/threadrev/sdk"
)

// override gives inputs new values and recomputes every result that depends on them.
func (a *audit) override(overrides []wire.Override) error {
	for i, o := range overrides {
		found := false
		for _, q := range a.inputs {
			if q.id != o.Input {
				continue
			}
			if found, q.current, q.changed = true, o.Value, nil; !equal(o.Value, q.Value) || o.Value*q.Value < 0 {
				q.changed = q
			}
		}
		if !found {
			return sdk.Invalid("overrides["+strconv.Itoa(i)+"].input", strconv.Quote(o.Input)+" is not an input of these documents")
		}
	}
	for _, r := range a.results {
		i := slices.IndexFunc(r.links, func(l link) bool { return l.from != nil && l.from.changed != nil })
		if i < 0 {
			continue
		}
		if value := r.recompute(); isFinite(value) {
			r.value.current, r.value.changed = value, r.links[i].from.changed
		} else if r.index >= 0 {
			r.index = -1
			a.report.Unchecked = append(a.report.Unchecked, wire.Remark{At: r.Line, Reason: "it has no value with the corrected input"})
		}
	}
	return nil
}
