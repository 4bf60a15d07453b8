package console

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/console/internal/local"
)

func (v *visit) startConversation() error {
	post, err := v.readPost()
	if err != nil {
		return err
	}
	name, err := v.host().Start(v.ctx, post.text, post.uploads)
	if err != nil {
		return unreadable(err)
	}
	return v.redirect("/try/" + name)
}

func (v *visit) reply() error {
	post, err := v.readPost()
	if err == nil {
		err = unreadable(v.host().Reply(v.ctx, v.r.PathValue("name"), post.text, post.uploads))
	}
	if err != nil {
		return err
	}
	return v.redirect("/try/" + v.r.PathValue("name"))
}

func (v *visit) click() error {
	v.r.Body = http.MaxBytesReader(v.w, v.r.Body, maxForm)
	if err := v.r.ParseForm(); err != nil {
		return badRequest("The form cannot be read: %v.", err)
	}
	form, name := v.r.PostForm, v.r.PathValue("name")
	c, press := chat.Click{Action: form.Get("action"), Target: form.Get("target"), Reason: clean(form.Get("reason"))}, v.host().Answer
	if id := clean(form.Get("finding")); id != "" {
		f, err := v.finding(id)
		if err != nil {
			return err
		}
		c.Thread, press = f.Card.Thread, v.host().Click
	}
	if err := press(v.ctx, name, c); err != nil {
		return err
	}
	return v.redirect("/try/" + name)
}

func (v *visit) archive() error {
	name := v.r.PathValue("name")
	if _, err := v.host().Turns(v.ctx, name); err != nil {
		return err
	}
	if err := v.host().Archive(v.ctx, name, true); err != nil {
		return err
	}
	return v.redirect("/try/" + name)
}

func (v *visit) restore() error {
	name := v.r.PathValue("name")
	_, err := v.host().Turns(v.ctx, name)
	if errors.Is(err, local.ErrArchived) {
		err = v.host().Archive(v.ctx, name, false)
	}
	if err != nil {
		return err
	}
	return v.redirect("/try/" + name)
}

// loadSamples goes on if the visitor leaves, so that no scenario stops halfway.
func (v *visit) loadSamples() error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(v.ctx), 2*time.Minute)
	defer cancel()
	if err := v.host().Load(ctx, v.samples); errors.Is(err, context.DeadlineExceeded) {
		return problem{http.StatusGatewayTimeout, "The samples are taking too long. Load them again to go on from where they stopped."}
	} else if err != nil {
		return unreadable(err)
	}
	return v.redirect("/")
}

func (v *visit) archiveSamples() error {
	for _, c := range v.channels {
		if at := v.venue(c.ID); at.Sample {
			if err := v.Store.Archive(v.ctx, c.ID, true); err != nil {
				return err
			}
		}
	}
	return v.redirect("/try")
}
