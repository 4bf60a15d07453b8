package console

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
)

// What a browser has seen is kept in a cookie. A team shares one token, and one
// person's look at a card should not turn everyone's companion green.
const (
	seenCookie = "threadrev-seen"
	// mostSeen keeps the cookie under 2 kB.
	mostSeen = 3 * recent
)

// A sighting is a card as it was when it was seen, since it can be updated in place.
type sighting struct {
	id string
	// faults digests the remarks, and open counts those that nobody had accepted.
	faults string
	open   int
}

func sightingOf(c card.Card) sighting {
	faults := evidence.Digest(fmt.Append(nil, c.Wrongs(), c.Count(card.Unchecked)))[:6]
	return sighting{c.ID, faults, len(c.Open(card.Error, card.Conflict, card.Unchecked))}
}

// isCoveredBy reports whether a card shows nothing that it lacked at an earlier sighting. Accepting a remark adds nothing.
func (s sighting) isCoveredBy(earlier sighting) bool {
	return s.id == earlier.id && s.faults == earlier.faults && s.open <= earlier.open
}

// needsALook reports whether a card is live, with something wrong, in question or unchecked.
func needsALook(c card.Card) bool {
	return c.Status == card.Live && c.Sign() != card.Tick && c.Sign() != card.Waived
}

// seen returns this browser's sightings, newest first.
func (v *visit) seen() (seen []sighting) {
	cookie, err := v.r.Cookie(seenCookie)
	if err != nil {
		return nil
	}
	for entry := range strings.SplitSeq(cookie.Value, ".") {
		if parts := strings.Split(entry, "~"); len(parts) == 3 {
			open, _ := strconv.Atoi(parts[2]) // 0 covers the least
			seen = append(seen, sighting{parts[0], parts[1], open})
		}
	}
	return seen
}

func (v *visit) markSeen(cards ...card.Card) {
	before := v.seen()
	seen := slices.Clone(before)
	for _, c := range cards {
		now := sightingOf(c)
		if slices.Contains(seen, now) {
			continue
		}
		if seen = slices.DeleteFunc(seen, func(s sighting) bool { return s.id == c.ID }); needsALook(c) {
			seen = slices.Insert(seen, 0, now)
		}
	}
	if slices.Equal(seen, before) {
		return
	}
	var entries []string
	for _, s := range seen[:min(len(seen), mostSeen)] {
		entries = append(entries, fmt.Sprintf("%s~%s~%d", s.id, s.faults, s.open))
	}
	setCookie(v.w, v.r, seenCookie, strings.Join(entries, "."))
}
