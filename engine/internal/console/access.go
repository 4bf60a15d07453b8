package console

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"time"
)

const (
	linkLife   = time.Hour
	cookieLife = 30 * 24 * time.Hour
)

// What a pass is good for.
const (
	forLink   = "link"
	forCookie = "cookie"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"frame-src 'self'; frame-ancestors 'self'; form-action 'self'; base-uri 'none'"

// Access admits those who hold the console's token. It keeps no sessions: a
// cookie is signed with the token, and so holds wherever the token does.
type Access struct {
	token string
	// made is set if nobody chose the token, so nobody knows it yet.
	made bool
}

// NewAccess returns the access for a token, or for a new one if it is empty.
func NewAccess(token string) *Access {
	if token = strings.TrimSpace(token); token == "" {
		return &Access{token: rand.Text(), made: true}
	}
	return &Access{token: token}
}

// Link returns an address under base that signs a browser in. A token that was
// chosen outlives the process, and must not end up in its log: the link then
// carries a pass that is good for an hour.
func (a *Access) Link(base string) string {
	secret := a.token
	if !a.made {
		secret = a.pass(forLink, time.Now().Add(linkLife))
	}
	return base + "/?token=" + url.QueryEscape(secret)
}

// Guard returns a handler that calls next only for those who hold the token, and
// never for a request with an effect that another site has made.
func (a *Access) Guard(next http.Handler) http.Handler {
	guarded := http.NewCrossOriginProtection().Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Method == http.MethodGet && r.URL.Query().Has("token"):
			a.signIn(w, r, r.URL.Query().Get("token"), r.URL.RequestURI())
		case r.Method == http.MethodPost && r.URL.Path == signInPath:
			r.Body = http.MaxBytesReader(w, r.Body, maxForm)
			a.signIn(w, r, r.PostFormValue("token"), r.PostFormValue("to"))
		case a.admits(r):
			next.ServeHTTP(w, r)
		default:
			refuse(w, r, "", r.URL.RequestURI())
		}
	}))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		guarded.ServeHTTP(w, r)
	})
}

func (a *Access) admits(r *http.Request) bool {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") && a.isToken(token) {
		return true
	}
	cookie, err := r.Cookie(a.cookieName())
	return err == nil && a.isPass(forCookie, cookie.Value)
}

// signIn takes the token, a pass or a whole link that has one, and then sends the browser to the address that it wanted.
func (a *Access) signIn(w http.ResponseWriter, r *http.Request, secret, wanted string) {
	secret = strings.TrimSpace(secret)
	if link, err := url.Parse(secret); err == nil && link.Query().Has("token") && !a.isToken(secret) {
		secret = link.Query().Get("token")
	}
	if a.isToken(secret) || a.isPass(forLink, secret) {
		setCookie(w, r, a.cookieName(), a.pass(forCookie, time.Now().Add(cookieLife)))
	} else if !a.admits(r) {
		refuse(w, r, "That token is wrong, or its link has expired.", wanted)
		return
	}
	http.Redirect(w, r, ownAddress(wanted), http.StatusSeeOther)
}

// ownAddress returns an address without its token. It is cleaned so that "//host" cannot send the browser elsewhere.
func ownAddress(address string) string {
	wanted, err := url.ParseRequestURI(address)
	if err != nil || wanted.Path == signInPath {
		return "/"
	}
	query := wanted.Query()
	query.Del("token")
	return (&url.URL{Path: "/" + strings.TrimLeft(path.Clean(strings.ReplaceAll(wanted.Path, `\`, "/")), "/"), RawQuery: query.Encode()}).String()
}

// cookieName differs by token, since cookies do not tell one port from another.
func (a *Access) cookieName() string { return "threadrev-" + a.sign("name")[:4] }

func (a *Access) sign(text string) string {
	mac := hmac.New(sha256.New, []byte(a.token))
	mac.Write([]byte(text))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// isToken compares digests, so that the time taken tells not even a length.
func (a *Access) isToken(guess string) bool {
	return hmac.Equal([]byte(a.sign(strings.TrimSpace(guess))), []byte(a.sign(a.token)))
}

func (a *Access) pass(purpose string, until time.Time) string {
	expiry := strconv.FormatInt(until.Unix(), 10)
	return expiry + "." + a.sign(purpose+" "+expiry)
}

func (a *Access) isPass(purpose, pass string) bool {
	expiry, _, _ := strings.Cut(pass, ".")
	seconds, err := strconv.ParseInt(expiry, 10, 64)
	until := time.Unix(seconds, 0)
	return err == nil && time.Now().Before(until) && hmac.Equal([]byte(pass), []byte(a.pass(purpose, until)))
}

func setCookie(w http.ResponseWriter, r *http.Request, name, value string) {
	http.SetCookie(w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(cookieLife.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https",
	})
}
