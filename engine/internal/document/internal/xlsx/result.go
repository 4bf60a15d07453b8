package xlsx

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
	"github.com/threadrev/threadrev/sdk"
)

// result returns the element that holds a cell's value, or nil.
func (c *stored) result() *ooxml.Node {
	if v := c.Child("v"); v != nil {
		return v
	}
	return c.Child("is")
}

var typeAttribute = regexp.MustCompile(`\st\s*=\s*["'][^"']*["']`)

// setResult gives a formula's cell another result.
func setResult(xml string, c *stored, r sdk.Result) patch {
	kind, v := spell(r, prefixOf(xml, c.Node))
	tagEnd, closing := opening(xml, c.Node)
	tag := xml[c.Start:tagEnd.Start]
	switch {
	case c.kind == "n" && kind == "":
	case c.kind != "":
		tag = typeAttribute.ReplaceAllLiteralString(tag, kind)
	default:
		tag += kind
	}
	// The result follows the formula.
	from, to := tagEnd.End, tagEnd.End
	if old := c.result(); old != nil {
		from, to = old.Start, old.End
	} else if f := c.Child("f"); f != nil {
		from, to = f.End, f.End
	}
	return patch{c.Range, tag + ">" + xml[tagEnd.End:from] + v + xml[to:c.End] + closing}
}

// spell returns the type attribute and the <v> element of a result.
func spell(r sdk.Result, prefix string) (kind, v string) {
	var attribute, content string
	switch {
	case r.Holds == sdk.HoldsText:
		kind, attribute, content = ` t="str"`, ` xml:space="preserve"`, escapeText(r.Text)
	case r.Holds == sdk.HoldsError:
		kind, content = ` t="e"`, escapeText(r.Text)
	case r.Holds == sdk.HoldsLogical:
		kind, content = ` t="b"`, strconv.Itoa(int(r.Number))
	case r.Number == 0:
		content = trueZero
	default:
		content = strings.ToUpper(fmt.Sprint(r.Number))
	}
	return kind, "<" + prefix + "v" + attribute + ">" + content + "</" + prefix + "v>"
}

var escapeLookalike = regexp.MustCompile(`_(x[[:xdigit:]]{4})`)

// escapeText is the reverse of unescape, and of reading XML.
func escapeText(s string) string {
	var out strings.Builder
	for _, r := range escapeLookalike.ReplaceAllString(s, "_x005F_$1") {
		switch {
		case r == '&' || r == '<' || r == '>' || r == '\r':
			fmt.Fprintf(&out, "&#%d;", r)
		case r < ' ' && r != '\t' && r != '\n', r == 0xFFFE, r == 0xFFFF:
			fmt.Fprintf(&out, "_x%04X_", r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
