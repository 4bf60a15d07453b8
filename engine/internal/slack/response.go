package slack

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// removeEphemeral deletes the private message whose button was pressed, which only the press's
// response URL can do. If that fails the buttons stay, and say that their question is closed.
func (c *Client) removeEphemeral(ctx context.Context, address string) bool {
	if !isResponseURL(address, c.config.APIURL) {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, address, strings.NewReader(`{"delete_original":true}`))
	if err != nil {
		return false
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := c.http.calls.Do(req)
	if err != nil {
		c.log.WarnContext(ctx, "cannot remove an answered question") // the error has the address, which is a secret
		return false
	}
	_ = resp.Body.Close()
	return resp.StatusCode == http.StatusOK
}

// isResponseURL reports whether an address is on the API's host, or on the one for hooks under that.
func isResponseURL(address, apiURL string) bool {
	to, errTo := url.Parse(address)
	api, errAPI := url.Parse(apiURL)
	if errTo != nil || errAPI != nil {
		return false
	}
	return to.Scheme == api.Scheme && (to.Host == api.Host || to.Host == "hooks."+api.Host)
}
