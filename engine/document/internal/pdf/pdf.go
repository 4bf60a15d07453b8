// Package pdf reads PDF files with PDFium, which runs as WebAssembly with no
// access to files, so that a hostile document can harm nothing but its own read.
package pdf

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/threadrev/threadrev/engine/document/internal/draft"
	"github.com/threadrev/threadrev/engine/document/internal/layout"
)

const (
	memoryPages = 1 << 30 / (64 << 10) // 1 GB
	pageTimeout = 30 * time.Second
)

// pool compiles PDFium when the first PDF arrives. That takes seconds, so the
// code is kept in the user's cache folder where there is one.
var pool = sync.OnceValues(func() (pdfium.Pool, error) {
	config := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(memoryPages).
		WithCloseOnContextDone(true)
	if dir, err := os.UserCacheDir(); err == nil {
		if cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(dir, "threadrev")); err == nil {
			config = config.WithCompilationCache(cache)
		}
	}
	return webassembly.Init(webassembly.Config{
		Context:       experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)),
		MaxTotal:      runtime.GOMAXPROCS(0),
		RuntimeConfig: config,
		FSConfig:      wazero.NewFSConfig(), // the default mounts the host's root
		Stdout:        io.Discard,
		Stderr:        io.Discard,
	})
})

// Read returns the blocks of a PDF that has at most limit pages.
func Read(data []byte, limit int) (blocks []draft.Block, err error) {
	if !bytes.Contains(data[:min(len(data), 1024)], []byte("%PDF-")) {
		return nil, draft.NotA("PDF", data)
	}
	instances, err := pool()
	if err != nil {
		return nil, fmt.Errorf("%w: the PDF reader did not start: %w", draft.ErrUnsupported, err)
	}
	engine, err := instances.GetInstanceWithContext(context.Background())
	if err != nil {
		return nil, fmt.Errorf("%w: the PDF reader did not start: %w", draft.ErrUnsupported, err)
	}
	watchdog := time.AfterFunc(pageTimeout, func() { _ = engine.Kill() })
	defer func() {
		if watchdog.Stop() {
			_ = engine.Close() // the instance is discarded either way
		} else {
			blocks, err = nil, fmt.Errorf("%w: one page took longer than the limit of %v; print it to a new PDF and send that", draft.ErrTooLarge, pageTimeout)
		}
	}()

	opened, err := engine.OpenDocument(&requests.OpenDocument{File: &data})
	if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
		return nil, draft.ErrPassword
	} else if err != nil {
		return nil, draft.NotA("complete PDF", nil)
	}
	count, err := engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil || count.PageCount == 0 {
		return nil, draft.NotA("complete PDF", nil)
	}
	if count.PageCount > limit {
		return nil, draft.TooManyPages(count.PageCount, limit)
	}
	var pages layout.Document
	for i := range count.PageCount {
		page, err := readPage(engine, requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: i}})
		if err != nil {
			page = layout.Page{Fault: "the page is damaged"}
		}
		if !watchdog.Stop() {
			return nil, err // the deferred function names the cause
		}
		watchdog.Reset(pageTimeout)
		pages.Add(page)
	}
	return pages.Blocks(), nil
}
