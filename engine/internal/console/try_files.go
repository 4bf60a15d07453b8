package console

import (
	"errors"
	"mime"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/console/internal/local"
	"github.com/threadrev/threadrev/engine/internal/plot"
	"github.com/threadrev/threadrev/engine/internal/store"
)

func (v *visit) download() error {
	turns, err := v.host().Turns(v.ctx, v.r.PathValue("name"))
	if err != nil {
		return err
	}
	for _, turn := range turns {
		for _, f := range turn.Message.Files {
			if f.ID != v.r.PathValue("file") {
				continue
			}
			data, err := local.Content(v.ctx, v.Store, f)
			if errors.Is(err, chat.ErrUnavailable) {
				return notFound("file")
			} else if err != nil {
				return err
			}
			v.w.Header().Set("Content-Type", "application/octet-stream")
			v.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": f.Name}))
			_, _ = v.w.Write(data) // fails only if the client has gone
			return nil
		}
	}
	return notFound("file")
}

func (v *visit) plot() error {
	turns, err := v.host().Turns(v.ctx, v.r.PathValue("name"))
	if err != nil {
		return err
	}
	i := slices.IndexFunc(turns, func(t store.Turn) bool {
		return t.Name == v.r.PathValue("answer") && t.Answer != nil && t.Answer.Plot != nil
	})
	if i < 0 {
		return notFound("plot")
	}
	image, err := plot.PNG(*turns[i].Answer.Plot)
	if err == nil {
		v.w.Header().Set("Content-Type", "image/png")
		_, _ = v.w.Write(image) // fails only if the client has gone
	}
	return err
}
