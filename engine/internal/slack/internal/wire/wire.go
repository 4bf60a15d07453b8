// Package wire reads the JSON that Slack sends, whether it comes as an event,
// a page of history or a file of an export.
//
// It has its own structs because slack-go's refuse a whole event, or a whole
// page, over one block element that they do not know.
package wire

import (
	"cmp"
	"encoding/json"
	"errors"
	"path"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
)

// Unmarshal is json.Unmarshal, except that a field of an unexpected type is
// left empty: Slack gives one name different shapes in different places.
func Unmarshal(data []byte, v any) error {
	err := json.Unmarshal(data, v)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return nil
	}
	return err
}

// A User is an answer from users.info or an entry of users.json.
type User struct {
	ID          string  `json:"id"`
	Team        string  `json:"team_id"`
	Handle      string  `json:"name"`
	RealName    string  `json:"real_name"`
	Profile     Profile `json:"profile"`
	Admin       bool    `json:"is_admin"`
	Owner       bool    `json:"is_owner"`
	Bot         bool    `json:"is_bot"`
	Restricted  bool    `json:"is_restricted"`
	Confined    bool    `json:"is_ultra_restricted"`
	Stranger    bool    `json:"is_stranger"`
	Deactivated bool    `json:"deleted"`
	Enterprise  struct {
		ID string `json:"enterprise_id"`
	} `json:"enterprise_user"`
}

// A Profile holds the names that a person chose.
type Profile struct {
	DisplayName string `json:"display_name"`
	RealName    string `json:"real_name"`
}

// Name returns the name that Slack shows, or "".
func (p Profile) Name() string { return cmp.Or(p.DisplayName, p.RealName) }

// Person converts u. Being another organization's admin counts for nothing.
func (u User) Person(outsider bool) chat.Person {
	return chat.Person{
		ID:       u.ID,
		Name:     cmp.Or(u.Profile.Name(), u.RealName, u.Handle, u.ID),
		Outsider: outsider,
		Guest:    u.Guest(),
		Admin:    !outsider && (u.Admin || u.Owner),
	}
}

// Guest reports whether u can see only the channels that they are in.
func (u User) Guest() bool { return u.Restricted || u.Confined }

// A Conversation is a channel of any kind.
type Conversation struct {
	ID              string `json:"id"`
	Name            string `json:"name"`
	Private         bool   `json:"is_private"`
	Group           bool   `json:"is_group"`
	IM              bool   `json:"is_im"`
	User            string `json:"user"` // the other person in a direct message
	MultiIM         bool   `json:"is_mpim"`
	Member          *bool  `json:"is_member"` // not given for a direct message
	Shared          bool   `json:"is_shared"`
	SharedInOrg     bool   `json:"is_org_shared"`
	External        bool   `json:"is_ext_shared"`
	PendingExternal bool   `json:"is_pending_ext_shared"`
}

// Left reports whether Slack says that Rev is not in c.
func (c Conversation) Left() bool { return !c.IM && c.Member != nil && !*c.Member }

// Channel converts c. A channel that is about to be shared counts as shared,
// since its guests will be able to read its history.
func (c Conversation) Channel() chat.Channel {
	return chat.Channel{
		ID:       c.ID,
		Name:     c.Name,
		Private:  c.Private || c.Group || c.IM || c.MultiIM,
		Direct:   c.IM,
		External: c.External || c.PendingExternal || c.Shared && !c.SharedInOrg,
	}
}

// A File is an attachment, or only the stub of one.
type File struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Title       string `json:"title"`
	Size        int64  `json:"size"`
	Mode        string `json:"mode"`
	Type        string `json:"filetype"`
	MIME        string `json:"mimetype"`
	Access      string `json:"file_access"`
	External    bool   `json:"is_external"`
	URL         string `json:"url_private"`
	DownloadURL string `json:"url_private_download"`
}

// onlineKind returns the extension for a canvas, or for a document that is kept
// in a drive. Such a file has only a title, which does not show that it is a
// document. It returns "" for any other file.
func (f File) onlineKind() string {
	switch external := f.External || f.Mode == "external"; {
	case f.Mode == "quip":
		return ".canvas"
	case !external || strings.HasPrefix(f.MIME, "image/") || strings.HasPrefix(f.MIME, "video/"):
		return ""
	case f.Type == "gdoc" || f.Type == "gsheet":
		return "." + f.Type
	case f.Type == "gpres":
		return ".gslides"
	case path.Ext(f.Name) == "":
		return ".link"
	}
	return ""
}

// Stub reports whether Slack left the details to files.info.
func (f File) Stub() bool { return f.Access == "check_file_info" }
