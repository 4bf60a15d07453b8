package ooxml

import (
	"context"
	"fmt"
	"io"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

// deepest keeps the readers' recursion shallow. Word nests a tenth as deep.
const deepest = 1000

// Visitors take the children of the elements that they are named after, one at a
// time, so that a long part is never a tree in memory.
type Visitors map[string]func(child *Node) error

// Walk returns the root of src, less the elements that visitors took. Origins
// count from base. It stops when ctx ends or a visitor fails.
func Walk(ctx context.Context, src string, base int, visitors Visitors) (*Node, error) {
	w := walker{tokenizer: tokenizer{src: src}, base: base, visitors: visitors}
	return w.run(ctx)
}

// Stream is a faster Walk for visitors that keep no nodes, which it reuses.
func Stream(ctx context.Context, src string, visitors Visitors) (*Node, error) {
	w := walker{tokenizer: tokenizer{src: src}, visitors: visitors, reuses: true}
	return w.run(ctx)
}

type walker struct {
	tokenizer
	base     int
	visitors Visitors
	open     []element

	reuses bool
	spare  []*Node
}

// An element is a node that has yet to be closed.
type element struct {
	*Node
	visit func(child *Node) error
}

func (w *walker) run(ctx context.Context) (*Node, error) {
	const tokensPerCheck = 32
	root := &Node{}
	w.open = []element{{Node: root}}
	for tokens := 0; w.at < len(w.src); tokens++ {
		if tokens%tokensPerCheck == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err := w.step(); err != nil {
			return nil, err
		}
	}
	if len(w.open) > 1 {
		return nil, io.ErrUnexpectedEOF
	}
	if len(root.Children) == 0 {
		return nil, nil
	}
	return root.Children[0], nil
}

// step takes in one token.
func (w *walker) step() error {
	start, top := w.at, w.open[len(w.open)-1]
	if err := w.next(); err != nil {
		return err
	}
	switch w.kind {
	case startTag, emptyTag:
		if len(w.open) > deepest {
			return fmt.Errorf("%w: its XML nests deeper than the limit of %d; save a fresh copy and send that", draft.ErrTooLarge, deepest)
		}
		n := w.newNode()
		n.Name, n.Start, n.attrs = w.text, w.base+start, append(n.attrs, w.attrs...)
		if w.kind == emptyTag {
			return w.close(n)
		}
		w.open = append(w.open, element{n, w.visitors[n.Name]})
	case endTag:
		if top.Name != w.text {
			return fmt.Errorf("</%s> closes <%s>", w.text, top.Name)
		}
		w.open = w.open[:len(w.open)-1]
		return w.close(top.Node)
	case characters:
		if len(top.Children) == 0 && top.visit == nil {
			top.addText(w.text, w.src[start:w.at], w.base+start)
		}
	}
	return nil
}

// close hands a finished node to its parent.
func (w *walker) close(n *Node) error {
	n.End = w.base + w.at
	parent := w.open[len(w.open)-1]
	if parent.visit == nil {
		parent.Children = append(parent.Children, n)
		return nil
	}
	err := parent.visit(n)
	if w.reuses {
		w.release(n)
	}
	return err
}

func (w *walker) newNode() *Node {
	if len(w.spare) == 0 {
		return &Node{}
	}
	n := w.spare[len(w.spare)-1]
	w.spare = w.spare[:len(w.spare)-1]
	return n
}

func (w *walker) release(n *Node) {
	for _, child := range n.Children {
		w.release(child)
	}
	n.Text, n.Children, n.attrs = draft.Text{}, n.Children[:0], n.attrs[:0]
	w.spare = append(w.spare, n)
}
