// Package pdf reads PDF files with PDFium, which runs as WebAssembly with no
// access to files, so that a hostile document can harm nothing but its own read.
package pdf

import (
	"bytes"
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/threadrev/threadrev/engine/document/internal/draft"
	"github.com/threadrev/threadrev/engine/document/internal/layout"
)

const (
	pageTimeout  = 30 * time.Second
	pagesPerCopy = 16 // fewer do not repay starting another copy of PDFium
	mostCopies   = 4
)

var errSlow = fmt.Errorf("%w: one page took longer than the limit of %v; print it to a new PDF and send that", draft.ErrTooLarge, pageTimeout)

// A reading shares the pages of one file among copies of PDFium.
type reading struct {
	data  []byte
	stop  func()             // ends the work of every copy
	next  atomic.Int64       // the first page that no copy has taken
	pages []chan layout.Page // each delivers one
}

// An openFile is a file loaded into one copy of PDFium.
type openFile struct {
	*library
	handle uint64
	pages  int
}

// Read returns the blocks of a PDF that has at most limit pages.
func Read(data []byte, limit int) ([]draft.Block, error) {
	if !bytes.Contains(data[:min(len(data), 1024)], []byte("%PDF-")) {
		return nil, draft.NotA("PDF", data)
	}
	var copies sync.WaitGroup
	defer copies.Wait()
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	r := &reading{data: data, stop: stop}
	first, err := r.open(ctx, limit)
	if err != nil {
		return nil, err
	}
	for range first.pages {
		r.pages = append(r.pages, make(chan layout.Page, 1))
	}
	copies.Go(func() { r.drain(ctx, first) })
	for range min(first.pages/pagesPerCopy, runtime.GOMAXPROCS(0), mostCopies) - 1 {
		copies.Go(func() {
			// If this copy never starts, the first does its share.
			if file, err := r.open(ctx, limit); err == nil {
				r.drain(ctx, file)
			}
		})
	}
	var doc layout.Document
	for _, delivery := range r.pages {
		select {
		case page := <-delivery:
			doc.Add(page)
		case <-ctx.Done():
		}
		if ctx.Err() != nil {
			return nil, errSlow
		}
	}
	return doc.Blocks(), nil
}

func (r *reading) open(ctx context.Context, limit int) (openFile, error) {
	const errPassword, errSecurity = 4, 5 // FPDF_ERR_*
	lib, err := openLibrary(ctx)
	if err != nil {
		return openFile{}, fmt.Errorf("%w: the PDF reader did not start: %w", draft.ErrUnsupported, err)
	}
	defer time.AfterFunc(pageTimeout, r.stop).Stop()
	size := uint64(len(r.data))
	address := lib.allocate(size)
	if lib.err == nil {
		copy(lib.bytes(address, size), r.data)
	}
	handle := uint64(uint32(lib.call("FPDF_LoadMemDocument", address, size, 0)))
	cause := lib.count("FPDF_GetLastError")
	switch pages := int(lib.count("FPDF_GetPageCount", handle)); {
	case ctx.Err() != nil:
		err = errSlow
	case handle == 0 && (cause == errPassword || cause == errSecurity):
		err = draft.ErrPassword
	case pages == 0:
		err = draft.NotA("complete PDF", nil)
	case pages > limit:
		err = draft.TooManyPages(pages, limit)
	default:
		return openFile{lib, handle, pages}, nil
	}
	lib.close()
	return openFile{}, err
}

// drain reads pages until none is left, and closes the file.
func (r *reading) drain(ctx context.Context, file openFile) {
	defer file.close()
	for ctx.Err() == nil {
		i := int(r.next.Add(1)) - 1
		if i >= len(r.pages) {
			return
		}
		watchdog := time.AfterFunc(pageTimeout, r.stop)
		r.pages[i] <- file.readPage(i)
		watchdog.Stop()
	}
}
