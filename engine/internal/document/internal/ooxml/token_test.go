package ooxml

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
)

func ownTokens(src string) (tokens []string) {
	for t := (tokenizer{src: src}); t.at < len(src); {
		if err := t.next(); err != nil {
			return append(tokens, err.Error())
		}
		if t.kind == startTag || t.kind == emptyTag {
			tokens = append(tokens, fmt.Sprintf("start %s %q to %d", t.text, t.attrs, t.at))
		}
		if t.kind == endTag || t.kind == emptyTag {
			tokens = append(tokens, fmt.Sprintf("end %s to %d", t.text, t.at))
		}
		if t.kind == characters {
			tokens = append(tokens, fmt.Sprintf("%q to %d", t.text, t.at))
		}
	}
	return tokens
}

func standardTokens(src string) (tokens []string) {
	for d := xml.NewDecoder(strings.NewReader(src)); ; {
		token, err := d.RawToken()
		if errors.Is(err, io.EOF) {
			return tokens
		} else if err != nil {
			return append(tokens, err.Error())
		}
		switch t := token.(type) {
		case xml.StartElement:
			var attrs []attribute
			for _, a := range t.Attr {
				attrs = append(attrs, attribute{a.Name.Local, a.Value})
			}
			tokens = append(tokens, fmt.Sprintf("start %s %q to %d", t.Name.Local, attrs, d.InputOffset()))
		case xml.EndElement:
			tokens = append(tokens, fmt.Sprintf("end %s to %d", t.Name.Local, d.InputOffset()))
		case xml.CharData:
			tokens = append(tokens, fmt.Sprintf("%q to %d", t, d.InputOffset()))
		}
	}
}

func FuzzTokenizerAgreesWithEncodingXML(f *testing.F) {
	for _, src := range []string{
		`<?xml version="1.0"?>` + "\r\n" + `<x:row r="1" x14ac:dy="0.25"><c r="A1" s='2' /><c t="s"><v>µ "1"</v></c></x:row >`,
		`<f a="&lt;>" b = "c"d="">A1&gt;2 &amp; <![CDATA[<b>]]><!-- c --></f>`,
		"<a>\n\n<b c=d>", "<a>\n]]>", "<a>\xff", "<a>\x01", "<a>\uFFFE", "<a>&b;", `<a b="<">`, `<a b="c`,
		"<a:b:c>", "<a:>", "<:a/>", "<a:1/>", "<aµ b·c=\"\"/>", "<1>", "</a b>", "<a/ >", "<a", "<", "</",
	} {
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		if got, want := ownTokens(src), standardTokens(src); !slices.Equal(got, want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	})
}
