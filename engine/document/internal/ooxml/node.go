package ooxml

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/threadrev/threadrev/engine/document/internal/draft"
)

// A Node is an XML element, known by its local name. Unlike a general XML tree
// it remembers where its text stands, so that an edit can leave every other byte
// alone. A nil Node is an element that is absent, and answers every question.
type Node struct {
	Name     string
	Text     draft.Text
	Children []*Node
	attrs    []xml.Attr
}

// deepest keeps the readers' recursion shallow. Word nests a tenth as deep.
const deepest = 1000

// Parse returns the root of src, whose text origins count from base. If stream is
// not nil, it is handed each child of <body> in place of the tree keeping it.
func Parse(src string, base int, stream func(*Node)) (*Node, error) {
	decoder := xml.NewDecoder(strings.NewReader(src))
	open := []*Node{{}}
	for {
		start := int(decoder.InputOffset())
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		top := open[len(open)-1]
		switch t := token.(type) {
		case xml.StartElement:
			if len(open) > deepest {
				return nil, fmt.Errorf("%w: its XML nests deeper than the limit of %d; save a fresh copy and send that", draft.ErrTooLarge, deepest)
			}
			open = append(open, &Node{Name: t.Name.Local, attrs: t.Attr})
		case xml.EndElement:
			if top.Name != t.Name.Local {
				return nil, fmt.Errorf("</%s> closes <%s>", t.Name.Local, top.Name)
			}
			open = open[:len(open)-1]
			if parent := open[len(open)-1]; stream != nil && parent.Name == "body" {
				stream(top)
			} else {
				parent.Children = append(parent.Children, top)
			}
		case xml.CharData:
			if len(top.Children) == 0 {
				top.addText(t, src[start:decoder.InputOffset()], base+start)
			}
		}
	}
	if len(open) > 1 {
		return nil, io.ErrUnexpectedEOF
	}
	if len(open[0].Children) == 0 {
		return nil, nil
	}
	return open[0].Children[0], nil
}

// addText ties decoded to its raw form, leaving out what was written as an entity.
func (n *Node) addText(decoded []byte, raw string, origin int) {
	if raw == string(decoded) && n.Text.Empty() {
		n.Text = draft.Copied(raw, origin)
		return
	}
	var text draft.Builder
	text.Append(n.Text)
	for !strings.ContainsAny(raw, "<\r") && len(decoded) > 0 {
		literal, entity, _ := strings.Cut(raw, "&")
		text.Copy(literal, origin)
		decoded = decoded[len(literal):]
		_, size := utf8.DecodeRune(decoded)
		text.Add(string(decoded[:size]))
		_, rest, _ := strings.Cut(entity, ";")
		origin += len(raw) - len(rest)
		raw, decoded = rest, decoded[size:]
	}
	text.Add(string(decoded))
	n.Text = text.Take()
}

// Child follows a path of names, taking the first child that has each.
func (n *Node) Child(path ...string) *Node {
	if n == nil || len(path) == 0 {
		return n
	}
	for _, c := range n.Children {
		if c.Name == path[0] {
			return c.Child(path[1:]...)
		}
	}
	return nil
}

// All yields the children that have a name, or every child if name is "".
func (n *Node) All(name string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if n == nil {
			return
		}
		for _, c := range n.Children {
			if (name == "" || c.Name == name) && !yield(c) {
				return
			}
		}
	}
}

// Find returns the first descendant that has a name.
func (n *Node) Find(name string) *Node {
	for c := range n.All("") {
		if c.Name == name {
			return c
		}
		if found := c.Find(name); found != nil {
			return found
		}
	}
	return nil
}

// Attr returns the value of an attribute, or "".
func (n *Node) Attr(name string) string {
	if n != nil {
		for _, a := range n.attrs {
			if a.Name.Local == name {
				return a.Value
			}
		}
	}
	return ""
}

// Val returns the "val" attribute of the child at path.
func (n *Node) Val(path ...string) string { return n.Child(path...).Attr("val") }

// On reports whether the switch at path is present and not turned off.
func (n *Node) On(path ...string) bool {
	c := n.Child(path...)
	v := c.Attr("val")
	return c != nil && v != "0" && v != "false" && v != "off"
}
