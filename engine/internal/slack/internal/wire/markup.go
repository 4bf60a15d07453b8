package wire

import (
	"cmp"
	"strings"
)

var entities = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&")

// Plain turns Slack's markup into the text that a reader sees. Tildes stay,
// since a struck-out value without them would read as an asserted one.
func Plain(markup string, dir Directory) string {
	markup = unemphasize(markup)
	if !strings.ContainsAny(markup, "<&") {
		return markup
	}
	var text strings.Builder
	for {
		before, rest, _ := strings.Cut(markup, "<")
		inside, after, closed := strings.Cut(rest, ">")
		if !closed {
			return text.String() + entities.Replace(markup)
		}
		text.WriteString(entities.Replace(before))
		text.WriteString(reference(inside, dir))
		markup = after
	}
}

// SameText reports whether two texts read alike, whatever Slack has linked.
func SameText(a, b string) bool { return Plain(a, nobody{}) == Plain(b, nobody{}) }

// reference renders what stood between angle brackets.
func reference(inside string, dir Directory) string {
	target, label, _ := strings.Cut(entities.Replace(inside), "|")
	switch {
	case strings.HasPrefix(target, "@"):
		return "@" + cmp.Or(dir.UserName(target[1:]), label, target[1:])
	case strings.HasPrefix(target, "#"):
		return "#" + cmp.Or(label, dir.ChannelName(target[1:]), target[1:])
	case strings.HasPrefix(target, "!date^"):
		return label
	case strings.HasPrefix(target, "!"):
		return "@" + strings.TrimPrefix(cmp.Or(label, target[1:]), "@")
	case !strings.Contains(target, ":"):
		return "<" + entities.Replace(inside) + ">" // a bot's unescaped brackets
	}
	return link(target, label)
}

func link(url, label string) string {
	_, address, _ := strings.Cut(url, ":")
	if label == "" || label == url || label == strings.TrimPrefix(address, "//") {
		return cmp.Or(label, url) // Slack linked what was typed, such as notes.md
	}
	return label + " (" + url + ")"
}

// unemphasize drops the marks around *bold* and _italic_ words. Those in
// code, in snake_case and in 2*3*4 are not emphasis.
func unemphasize(s string) string {
	if !strings.ContainsAny(s, "*_") {
		return s
	}
	out := make([]byte, 0, len(s))
	var code bool
	var unclosed [2]int // where the last vain search for each mark ended
	for i := 0; i < len(s); i++ {
		mark := strings.IndexByte("*_", s[i])
		if s[i] == '`' {
			code = !code
		} else if mark >= 0 && !code && i >= unclosed[mark] && opens(s, i) {
			end, closed := closer(s, i)
			if closed {
				out = append(out, unemphasize(s[i+1:end])...)
				i = end
				continue
			}
			unclosed[mark] = end
		}
		out = append(out, s[i])
	}
	return string(out)
}

func opens(s string, i int) bool {
	startsWord := i == 0 || oneOf(s[i-1], " \n(")
	return startsWord && i+1 < len(s) && s[i+1] != ' ' && s[i+1] != s[i]
}

// closer finds the mark that closes s[open], or else where the search ended.
func closer(s string, open int) (int, bool) {
	for i := open + 1; i < len(s); i++ {
		switch s[i] {
		case '\n':
			return i, false
		case s[open]:
			return i, s[i-1] != ' ' && (i+1 == len(s) || oneOf(s[i+1], " \n).,;:!?"))
		}
	}
	return len(s), false
}

func oneOf(b byte, set string) bool { return strings.IndexByte(set, b) >= 0 }
