package fact

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// An Edition is what a file's name says about it.
type Edition struct {
	// Family is the name without its version, date and extension.
	Family string
	// Version is "2.1" for v2-1, "3" for r3 and "b" for rev B.
	Version string
	Dates   []Date
	// Mark is the part of the name that can only tell versions apart: "v2", "final".
	// Serial is the part that may as well tell the reports of a series apart: a
	// date, or a number with no prefix.
	Mark, Serial string

	prefixed, former bool
}

// A versionSyntax is how a vocabulary writes versions.
type versionSyntax struct {
	// pattern's groups are the whole version, its number, and its letter.
	pattern  *regexp.Regexp
	prefixes []string
	// words, such as "final", tell versions apart without ordering them.
	words []string
}

func newVersionSyntax(wording map[Cue][]string) versionSyntax {
	v := versionSyntax{prefixes: wording[VersionPrefix], words: wordsOf(strings.Join(wording[VersionWord], " "))}
	letters := alternatives(slices.DeleteFunc(slices.Clone(v.prefixes), func(p string) bool { return len(p) > 1 }))
	words := alternatives(slices.DeleteFunc(slices.Clone(v.prefixes), func(p string) bool { return len(p) == 1 }))
	v.pattern = regexp.MustCompile(`(?i)(?:^|[^a-z0-9])((?:` + letters + `|` + words + `\.?[ _-]?)(\d+(?:[._-]\d{1,2}\b)*)|` +
		words + `\.?[ _-]?([a-h]))(?:$|[^a-z0-9])`)
	return v
}

// alternatives returns a pattern for any of the words, which may be none.
func alternatives(words []string) string {
	quoted := []string{`[^\s\S]`}
	for _, w := range words {
		quoted = append(quoted, regexp.QuoteMeta(w))
	}
	slices.SortStableFunc(quoted, func(a, b string) int { return len(b) - len(a) })
	return "(?:" + strings.Join(quoted, "|") + ")"
}

var (
	copyPattern     = regexp.MustCompile(`\(\d+\)`)
	numberedPattern = regexp.MustCompile(`[ -](\d{1,2}[.-]\d{1,2})\s*$`)
	separators      = strings.NewReplacer("-", ".", "_", ".")
)

// Edition parses a file's name.
func (r *Reader) Edition(name string) Edition {
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	stem = copyPattern.ReplaceAllString(strings.ReplaceAll(stem, "_", "-"), "")
	var e Edition
	if m := isoDate.FindStringIndex(stem); m != nil {
		e.Serial = stem[m[0]:m[1]]
		e.Dates, stem = numericDates(e.Serial), stem[:m[0]]+" "+stem[m[1]:]
	}
	if m := r.versions.pattern.FindStringSubmatchIndex(stem); m != nil {
		e.Version, stem = versionAt(stem, m), stem[:m[2]]+" "+stem[m[3]:]
		e.Mark, e.prefixed = e.Version, true
	}
	if found := r.findDates(stem); len(found) > 0 && e.Dates == nil {
		e.Serial = strings.ToLower(stem[found[0].start:found[0].end])
		e.Dates, stem = found[0].readings, stem[:found[0].start]+" "+stem[found[0].end:]
	}
	if m := numberedPattern.FindStringSubmatchIndex(stem); m != nil && e.Version == "" {
		e.Version, stem = separators.Replace(stem[m[2]:m[3]]), stem[:m[0]]
		e.Serial += e.Version
	}
	var words []string
	for _, t := range r.tokenize(stem, nil) {
		if slices.Contains(r.versions.words, t.text) {
			e.Mark += t.text
			e.former = e.former || slices.ContainsFunc(t.phrases, func(p phrase) bool { return p.cue == Older })
		} else if t.kind == word {
			words = append(words, t.text)
		}
	}
	e.Family = strings.Join(words, "-")
	return e
}

// Versions returns those that a text names, in the form of [Edition.Version], with their places.
func (r *Reader) Versions(text string) (named []Placed) {
	for from := 0; ; {
		m := r.versions.pattern.FindStringSubmatchIndex(text[from:])
		if m == nil {
			return named
		}
		named = append(named, Placed{Text: versionAt(text[from:], m), Start: from + m[2], End: from + m[3]})
		from += m[3]
	}
}

func versionAt(text string, m []int) string {
	if m[4] >= 0 {
		return separators.Replace(text[m[4]:m[5]])
	}
	return strings.ToLower(text[m[6]:m[7]])
}

// Precedes reports whether e has the lower version or, unless both have one,
// whether it alone is called old.
func (e Edition) Precedes(other Edition) bool {
	if e.Version == "" || other.Version == "" {
		return e.former && !other.former
	}
	return compareVersions(e.Version, other.Version) < 0
}

// Renumbers reports whether both names give a version with its prefix, and not the same one.
func (e Edition) Renumbers(other Edition) bool {
	return e.prefixed && other.prefixed && !SameVersion(e.Version, other.Version)
}

// SameVersion reports whether two versions are one, as 2, 02 and 2.0 are.
func SameVersion(a, b string) bool { return a != "" && b != "" && compareVersions(a, b) == 0 }

func compareVersions(a, b string) int {
	return slices.CompareFunc(strings.Split(strings.TrimSuffix(a, ".0"), "."), strings.Split(strings.TrimSuffix(b, ".0"), "."), func(a, b string) int {
		if a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0"); len(a) != len(b) {
			return len(a) - len(b)
		}
		return strings.Compare(a, b)
	})
}
