package workspace

import (
	"context"
	"sync"

	"github.com/threadrev/threadrev/engine/internal/allowance"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

// content is the reading of a document, which is the same wherever it is posted.
type content struct {
	// text is held by value, so that a pointer to it keeps the whole content in the cache.
	text  document.Document
	style units.Style
	facts []fact.Fact
	// labels holds its search terms, once they have been asked for.
	labels   []string
	labelled sync.Once
	// size estimates the bytes of memory that it holds.
	size int
}

// content returns the reading of a stored file, and spends its size from ctx's allowance.
func (x *Index) content(ctx context.Context, f File, name string) (c *content, err error) {
	if c = x.contents.get(f.SHA256, name); c == nil {
		if c, err = x.load(ctx, f, name); err != nil {
			return nil, err
		}
	}
	return c, allowance.Spend(ctx, f.ID, int64(c.size))
}

func (x *Index) load(ctx context.Context, f File, name string) (*content, error) {
	stored, err := x.store.DocumentSize(ctx, f.SHA256)
	if err == nil {
		err = allowance.Spend(ctx, f.ID, int64(stored))
	}
	if err != nil {
		return nil, err
	}
	doc, err := x.store.Document(ctx, f.SHA256)
	if err != nil {
		return nil, err
	}
	doc.Name = name
	return x.read(ctx, doc)
}

func (x *Index) read(ctx context.Context, doc *document.Document) (*content, error) {
	c := &content{text: *doc}
	err := Contain(func() (err error) {
		c.style = fact.StyleOf(&c.text)
		c.facts, err = x.policies.Reader.Document(ctx, &c.text)
		return err
	})
	if err != nil {
		return nil, err
	}
	const perDocument, perBlock, perCell, perFact = 500, 200, 80, 400
	c.size = perDocument + perFact*len(c.facts)
	for _, block := range c.text.Blocks {
		c.size += perBlock + perCell*len(block.Cells) + len(block.Text)
	}
	x.contents.add(c)
	return c, nil
}
