package slack

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	slackgo "github.com/slack-go/slack"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/slack/internal/blockkit"
	"github.com/threadrev/threadrev/engine/internal/slack/internal/wire"
)

// Download returns a file of at most limit bytes. Slack's refusals
// wrap chat.ErrUnavailable, with a cause that is fit to show.
func (c *Client) Download(ctx context.Context, f chat.File, limit int64) ([]byte, error) {
	var firstErr error
	seen, ok := c.files.Get(f.ID)
	if ok {
		data, err := c.fetch(ctx, seen, limit)
		if !errors.Is(err, chat.ErrUnavailable) {
			return data, err
		}
		firstErr = err // files.info may know a new address, or a better reason
	}
	file, err := c.fileInfo(ctx, f.ID)
	switch {
	case refused(err, "file_deleted"):
		return nil, unavailable("it was deleted")
	case firstErr != nil && (err != nil || file == seen):
		return nil, firstErr
	case refused(err, "file_not_found", "not_visible", "access_denied"):
		return nil, unavailableNow("it was deleted, or Rev may not see it")
	case uncertain(err):
		return nil, err
	case err != nil:
		return nil, fmt.Errorf("%w: %w", chat.ErrUnavailableNow, err)
	}
	return c.fetch(ctx, file, limit)
}

// Upload shares a file in a thread. With retry set, it does nothing if Rev has
// already shared a file of that name there with that comment.
func (c *Client) Upload(ctx context.Context, t chat.Thread, name string, data []byte, comment string, retry bool) error {
	if name == "" || len(data) == 0 {
		return errors.New("slack: a file to upload needs a name and some content")
	}
	if comment != "" {
		comment = blockkit.Comment(comment, c.home)
	}
	shared := func(m *wire.Message) bool {
		// Slack may tidy a file's name, but keeps its title.
		return wire.SameText(m.Text, comment) &&
			slices.ContainsFunc(m.Files, func(f wire.File) bool { return f.Name == name || f.Title == name })
	}
	_, err := c.once(ctx, t, retry, shared, func() (chat.TS, error) {
		_, err := c.api.UploadFileContext(ctx, slackgo.UploadFileParameters{
			Channel: c.current(t.Channel), ThreadTimestamp: string(t.TS), InitialComment: comment,
			Filename: name, Title: name, Reader: bytes.NewReader(data), FileSize: len(data),
		})
		return "", failed("upload", withoutURL(err))
	})
	return err
}

func (c *Client) fileInfo(ctx context.Context, id string) (wire.File, error) {
	got, err := c.read(ctx, "files.info", url.Values{"file": {id}})
	if err == nil {
		c.files.Add(id, got.File)
	}
	return got.File, err
}

func (c *Client) fetch(ctx context.Context, file wire.File, limit int64) ([]byte, error) {
	address := cmp.Or(file.DownloadURL, file.URL)
	switch {
	case file.External || file.Mode == "external": // its creator chose the address, so it never sees the token
		return nil, unavailable("it is kept outside Slack; upload a copy instead")
	case file.Mode == "tombstone":
		return nil, unavailable("it was deleted")
	case file.Mode == "hidden_by_limit":
		return nil, unavailable("Slack hides it under the workspace's plan")
	case address == "":
		return nil, unavailableNow("Slack gave no address for it")
	case file.Size > limit:
		return nil, tooLarge(limit)
	}
	body := &limitedBuffer{limit: limit}
	if err := c.api.GetFileContext(ctx, address, body); err != nil {
		return nil, downloadError(err)
	}
	// A canvas comes as a fragment of HTML, and its size is not that fragment's.
	intact := file.Size == 0 || file.Size == int64(len(body.data)) || file.Mode == "quip"
	if isWebPage(body.data) && (!intact || !strings.HasPrefix(strings.ToLower(path.Ext(file.Name)), ".htm")) {
		return nil, errSignIn
	}
	if !intact {
		return nil, unavailableNow(fmt.Sprintf("Slack sent %d bytes for a file of %d", len(body.data), file.Size))
	}
	return body.data, nil
}

var errSignIn = unavailableNow("Slack sent its sign-in page instead; the app may lack the files:read scope")

// downloadError sorts out GetFile's errors. Its own two refusals have no type.
func downloadError(err error) error {
	status, answered := errors.AsType[slackgo.StatusCodeError](err)
	switch {
	case errors.Is(err, chat.ErrUnavailable):
		return err
	case answered && !status.Retryable():
		return unavailableNow("Slack answered " + status.Status)
	case strings.Contains(err.Error(), "redirected to the sign-in page"):
		return errSignIn
	case strings.HasPrefix(err.Error(), "refusing to send the token"):
		return unavailable("its address is not Slack's")
	}
	return failed("download", withoutURL(err))
}

// withoutURL keeps the address of a file, which can be a secret, out of logs.
func withoutURL(err error) error {
	if request, ok := errors.AsType[*url.Error](err); ok {
		return request.Err
	}
	return err
}

func isWebPage(data []byte) bool {
	start := bytes.ToLower(bytes.TrimSpace(data[:min(len(data), 512)]))
	return bytes.HasPrefix(start, []byte("<!doctype html")) || bytes.HasPrefix(start, []byte("<html"))
}

func unavailable(cause string) error { return fmt.Errorf("%w: %s", chat.ErrUnavailable, cause) }

func unavailableNow(cause string) error { return fmt.Errorf("%w: %s", chat.ErrUnavailableNow, cause) }

func tooLarge(limit int64) error {
	return unavailable(fmt.Sprintf("it is larger than the limit of %d bytes", limit))
}

// limitedBuffer is a buffer that refuses to outgrow its limit.
type limitedBuffer struct {
	data  []byte
	limit int64
}

func (c *limitedBuffer) Write(p []byte) (int, error) {
	if int64(len(c.data)+len(p)) > c.limit {
		return 0, tooLarge(c.limit)
	}
	c.data = append(c.data, p...)
	return len(p), nil
}
