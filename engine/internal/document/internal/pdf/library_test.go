package pdf

import (
	"testing"

	"github.com/klippa-app/go-pdfium/requests"

	"github.com/threadrev/threadrev/fixtures/office"
)

func TestGoPdfiumStillHasTheModuleThatTheLibraryCalls(t *testing.T) {
	l, err := openLibrary(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer l.close()
	if l.allocate(8); l.err != nil {
		t.Error(l.err)
	}
	var module int
	if extract(l.instance.GetImplementation(), "Module", &module) == nil {
		t.Error("a field of another type was taken")
	}
}

// BenchmarkGlyphBox times the call that reading makes for every character, through the library and through go-pdfium's own API.
func BenchmarkGlyphBox(b *testing.B) {
	data := office.PDF{Content: office.Text(50, 700, 10, "P = 12 V")}.Bytes()
	b.Run("library", func(b *testing.B) {
		file, err := (&reading{data: data, stop: func(error) {}}).open(b.Context(), 1)
		if err != nil {
			b.Fatal(err)
		}
		defer file.close()
		text := file.must("FPDFText_LoadPage", file.must("FPDF_LoadPage", file.handle, 0))
		for b.Loop() {
			if file.must("FPDFText_GetLooseCharBox", text, 0, file.out); file.err != nil {
				b.Fatal(file.err)
			}
		}
	})
	b.Run("go-pdfium", func(b *testing.B) {
		l, err := openLibrary(b.Context())
		if err != nil {
			b.Fatal(err)
		}
		defer l.close()
		file, err := l.instance.OpenDocument(&requests.OpenDocument{File: &data})
		if err != nil {
			b.Fatal(err)
		}
		page, err := l.instance.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: requests.Page{ByIndex: &requests.PageByIndex{Document: file.Document}}})
		for err == nil && b.Loop() {
			_, err = l.instance.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: page.TextPage})
		}
		if err != nil {
			b.Fatal(err)
		}
	})
}
