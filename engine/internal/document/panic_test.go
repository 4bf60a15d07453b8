package document

import (
	"context"
	"testing"
)

func TestAReaderThatPanicsDoesNotBlameTheFile(t *testing.T) {
	broken := format{read: func(context.Context, []byte, Limits) (contents, error) { panic("a bug") }}
	if _, err := broken.guarded(t.Context(), []byte("x"), DefaultLimits); err == nil || IsRefusal(err) {
		t.Errorf("got %v, want an error that is no refusal", err)
	}
}
