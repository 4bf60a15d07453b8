package fact

import (
	"slices"
	"strings"
)

// A Tag is a word with a number after it, which may tell one thing from another of its kind: "camera 2".
// Only someone who knows the things can say whether it does, since "span 2" is a value.
type Tag struct{ Word, Number string }

// Tags returns those in a name.
func (r *Reader) Tags(name string) (tags []Tag) {
	fields := strings.Fields(name)
	for i := 1; i < len(fields); i++ {
		if number := strings.TrimPrefix(fields[i], "#"); isWhole(number) {
			if words := r.Words(fields[i-1]); len(words) > 0 {
				tags = append(tags, Tag{words[len(words)-1], number})
			}
		}
	}
	return tags
}

func isWhole(number string) bool { return number != "" && strings.Trim(number, "0123456789") == "" }

// tagsOf returns the tags before a figure, nearest first, and then those after it in its clause.
func (s *sentence) tagsOf(of *site) (tags []Tag, own *Tag) {
	_, end := s.clause(of.at)
	for _, site := range s.sites {
		before := site.at - 1
		if s.text(before) == "#" {
			before--
		}
		if !site.Bare() || !isWhole(site.Number) || !s.kind(before, word) {
			continue
		}
		switch tag := (Tag{s.tokens[before].meaning(), site.Number}); {
		case site == of:
			own = &tag
		case site.at < of.at:
			tags = slices.Insert(tags, 0, tag)
		case site.at < end:
			tags = append(tags, tag)
		}
	}
	return tags, own
}
