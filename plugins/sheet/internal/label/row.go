package label

import (
	"cmp"
	"slices"
	"strings"
)

// A rowLabel is what a figure's own row says about it.
type rowLabel struct {
	name   string
	column int // of its name
	// others are further names, such as a symbol.
	others []string
	// unit is the one in its name, and beside the one in a cell of its own.
	unit, beside string
	// isAlone is set if no other figure of its table is in the row.
	isAlone bool
}

// longestName is the length past which the words beside a symbol are more likely a remark.
const longestName = 30

func (r *Reader) row(s spot, head heading) rowLabel {
	texts, figures := r.toTheLeft(s, head)
	next, beside := r.after(s), ""
	row := rowLabel{isAlone: figures == 0 && !isFigure(r.at(next))}
	if beside = r.unitAt(next, head); beside != "" {
		next = next.right(1)
	}
	// A list may have its units before its values, or after several of them.
	texts = slices.DeleteFunc(texts, func(at spot) bool {
		isUnits := isUnitTitle(r.titleOver(at, head))
		if isUnits {
			beside = cmp.Or(beside, unitAlone(r.text(at)))
		}
		return isUnits
	})
	row.beside = cmp.Or(beside, r.unitAfterFigures(next, head))
	if r.isEmpty(next) && beside == "" {
		next = next.right(1) // it has no unit
	}
	if inList := row.isAlone && (head.isOfList() || row.beside != ""); inList && r.isTrailingName(next, texts, head) {
		texts = append(texts, next)
	}
	if len(texts) == 0 {
		return row
	}
	best := slices.MaxFunc(texts, func(a, b spot) int { return cmp.Or(r.fitness(a, head)-r.fitness(b, head), b.column-a.column) })
	if r.isLikeNeighbours(best) && !row.isAlone {
		return row // a state or a category
	}
	row.name, row.unit = splitUnit(r.text(best))
	row.column = best.column
	for _, at := range texts {
		if text := r.text(at); at != best && isSymbol(text) && (head.row == 0 || HasWord(r.titleOver(at, head), "symbol", "sym", "variable")) {
			row.others = append(row.others, text)
		}
	}
	return row
}

// isTrailingName reports whether the words after a figure name it, as in "m | 12 | kg | Frame mass".
// They do only if nothing but a symbol stands before it.
func (r *Reader) isTrailingName(s spot, before []spot, head heading) bool {
	switch {
	case len(before) > 1 || isFigure(r.at(s.right(1))) || !isName(r.text(s)):
		return false
	case len(before) == 0:
		return true
	}
	first := r.text(before[0])
	return head.row == 0 && isSymbol(first) && !isTotal(first) && len(r.text(s)) <= longestName
}

// toTheLeft returns the words that stand before a figure in its own table, and how many other figures do.
func (r *Reader) toTheLeft(s spot, head heading) (texts []spot, figures int) {
	inList := head.isOfList()
	pastGutter, isFit := false, func(at spot) bool { return inList || r.fitness(at, head) >= 0 }
	for at := s.right(-1); at.column >= max(1, s.column-widestTable); at = at.right(-1) {
		switch cell := r.at(at); {
		case r.isEmpty(at):
			if isGutter := r.titleOver(at, head) == ""; isGutter && slices.ContainsFunc(texts, isFit) && !r.continuesPast(at, head) {
				return texts, figures
			} else if isGutter {
				pastGutter = true
			}
		case cell == r.at(at.right(1)):
		case isFigure(cell):
			title := r.titleOver(at, head)
			pastOwnLabel := len(texts) > 0 && (inList || title == r.titleOver(s, head))
			if pastOwnLabel || pastGutter && (title == "" || inList) {
				return texts, figures // it is in the table beside this one
			}
			if !isIndexTitle(title) {
				figures++
			}
		case isName(r.text(at)) && (!isFigure(r.at(at.right(-1))) || unitAlone(r.text(at)) == ""):
			texts = append(texts, at)
		}
	}
	return texts, figures
}

// continuesPast reports whether an empty column only leaves room for a long label, with no figures before it.
func (r *Reader) continuesPast(s spot, head heading) bool {
	for at := s.right(-1); at.column >= max(1, s.column-widestTable); at = at.right(-1) {
		if isFigure(r.at(at)) || head.row == 0 || isFigure(r.at(spot{s.sheet, at.column, head.row + 1})) {
			return false
		}
	}
	return true
}

func (r *Reader) titleOver(s spot, head heading) string {
	return r.text(spot{s.sheet, s.column, head.row})
}

// unitAt returns the unit that the cell after a figure holds, unless that is the name of a figure of its own.
func (r *Reader) unitAt(s spot, head heading) string {
	title := r.titleOver(s, head)
	hasOwnTitle := title != "" && !isUnitTitle(title) && !isGeneric(head.title) && unitAlone(title) == ""
	if hasOwnTitle && r.at(s) != nil && !strings.HasPrefix(r.text(s), "[") {
		return ""
	}
	return unitAlone(r.text(s))
}

// unitAfterFigures returns the unit that follows several figures, in brackets or in a column of units.
func (r *Reader) unitAfterFigures(s spot, head heading) string {
	last := s
	for isFigure(r.at(last)) && last.column < s.column+widestTable {
		last = last.right(1)
	}
	if text := r.text(last); strings.HasPrefix(text, "[") && r.titleOver(last, head) == "" {
		return unitAlone(text)
	}
	for at := s; at.column < s.column+widestTable && r.titleOver(at, head) != ""; at = at.right(1) {
		if isUnitTitle(r.titleOver(at, head)) {
			if at == s || head.unit == "" && !isMeasure(head.title) {
				return unitAlone(r.text(at))
			}
			break
		}
	}
	return ""
}

// fitness scores how likely a cell is to be its row's name.
func (r *Reader) fitness(s spot, head heading) (score int) {
	text, title := r.text(s), r.titleOver(s, head)
	switch {
	case isTotal(text):
		score = 4
	case HasWord(title, "number", "no", "id", "ref", "code", "link", "links", "subsystem", "category", "group", "type", "supplier", "vendor", "manufacturer", "source", "notes", "status", "symbol"):
		score = -2
	case HasWord(title, "component", "item", "load", "parameter", "name", "device", "consumer"):
		score = 2
	case head.isOfList() && title == "" && isSymbol(text):
		score = -1
	}
	if r.isLikeNeighbours(s) {
		score -= 5
	}
	return score
}

// isLikeNeighbours reports whether a text is repeated in the row above or below, or is merged with it.
func (r *Reader) isLikeNeighbours(s spot) bool {
	return r.text(s) == r.text(s.down(-1)) || r.text(s) == r.text(s.down(1))
}

// nearestWords returns the first words to the left of a spot.
func (r *Reader) nearestWords(s spot) string {
	for at := s.right(-1); at.column >= max(1, s.column-widestTable); at = at.right(-1) {
		if text := r.text(at); text != "" {
			return text
		}
	}
	return ""
}
