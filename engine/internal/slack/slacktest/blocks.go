package slacktest

import (
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf16"
)

// maxTotal stands for Slack's undocumented limit on the text in a message's
// blocks. It is just under the smallest size reported to have been refused.
const maxTotal = 11_000

var errTooLong = errors.New("msg_blocks_too_long")

// CheckBlocks returns why Slack would refuse a message's blocks, given as JSON.
func CheckBlocks(blocks []byte) error {
	var list []any
	if err := json.Unmarshal(blocks, &list); err != nil {
		return err
	}
	return checkBlocks(list, 50, maxTotal)
}

func checkBlocks(blocks []any, most, total int) error {
	c := checker{ids: map[string]bool{}}
	c.count("blocks", len(blocks), most)
	for _, block := range blocks {
		b, _ := block.(object)
		c.block(b)
	}
	if len(c.errs) == 0 && c.total > total {
		return errTooLong
	}
	return errors.Join(c.errs...)
}

type checker struct {
	ids   map[string]bool
	total int
	errs  []error
}

func (c *checker) require(ok bool, format string, args ...any) {
	if !ok {
		c.errs = append(c.errs, fmt.Errorf(format, args...))
	}
}

func (c *checker) count(what string, n, most int) {
	c.require(n >= 1 && n <= most, "%s: %d, not between 1 and %d", what, n, most)
}

func (c *checker) optional(o object, key string, most int) {
	if _, present := o[key]; present {
		c.count(key, length(str(o, key)), most)
	}
}

func (c *checker) unique(seen map[string]bool, o object, key string) {
	c.optional(o, key, 255)
	id := str(o, key)
	c.require(id == "" || !seen[id], "%s %q is not unique", key, id)
	seen[id] = true
}

func (c *checker) block(b object) {
	c.unique(c.ids, b, "block_id")
	elements := objects(b["elements"])
	switch kind := str(b, "type"); kind {
	case "divider":
	case "header":
		c.plain("header", child(b, "text"), 150)
	case "section":
		fields := objects(b["fields"])
		c.require(len(fields) <= 10, "a section has %d fields", len(fields))
		for _, field := range fields {
			c.text("field", field, 2000)
		}
		if b["text"] != nil || fields == nil {
			c.text("section", child(b, "text"), 3000)
		}
	case "context":
		c.count("context elements", len(elements), 10)
		for _, element := range elements {
			c.text("context", element, 3000)
		}
	case "actions":
		c.count("actions", len(elements), 25)
		actions := map[string]bool{}
		for _, button := range elements {
			c.require(str(button, "type") == "button", "unsupported element %q", str(button, "type"))
			c.unique(actions, button, "action_id")
			c.plain("button", child(button, "text"), 75)
			c.optional(button, "value", 2000)
			c.optional(button, "url", 3000)
			style := str(button, "style")
			c.require(style == "" || style == "primary" || style == "danger", "unknown style %q", style)
		}
	case "rich_text":
		for _, element := range elements {
			c.require(str(element, "type") == "rich_text_preformatted", "unsupported element %q", str(element, "type"))
			for _, text := range objects(element["elements"]) {
				c.require(str(text, "type") == "text" && str(text, "text") != "", "preformatted text has %v", text)
				c.total += length(str(text, "text"))
			}
		}
	case "input":
		c.plain("label", child(b, "label"), 2000)
		c.input(child(b, "element"))
	default:
		c.require(false, "unsupported block %q", kind)
	}
}

func (c *checker) input(element object) {
	c.optional(element, "action_id", 255)
	switch kind := str(element, "type"); kind {
	case "plain_text_input":
		most := 3000
		if limit, ok := element["max_length"].(float64); ok {
			c.count("max_length", int(limit), most)
			most = int(limit)
		}
		c.optional(element, "initial_value", most)
	case "static_select":
		options := objects(element["options"])
		c.count("options", len(options), 100)
		for _, option := range options {
			c.plain("option", child(option, "text"), 75)
			c.count("option value", length(str(option, "value")), 150)
		}
	default:
		c.require(false, "unsupported input %q", kind)
	}
}

func (c *checker) plain(what string, text object, most int) {
	c.require(str(text, "type") == "plain_text", "%s must be plain_text", what)
	c.text(what, text, most)
}

func (c *checker) text(what string, text object, most int) {
	kind := str(text, "type")
	c.require(kind == "plain_text" && text["verbatim"] == nil || kind == "mrkdwn" && text["emoji"] == nil, "%s is not a valid text object", what)
	n := length(str(text, "text"))
	c.count(what+" characters", n, most)
	c.total += n
}

// length counts in UTF-16, the stricter reading of "characters".
func length(s string) int { return len(utf16.Encode([]rune(s))) }

func str(o object, key string) string {
	s, _ := o[key].(string)
	return s
}

func child(o object, key string) object {
	c, _ := o[key].(object)
	return c
}

func objects(list any) (out []object) {
	items, _ := list.([]any)
	for _, item := range items {
		o, _ := item.(object)
		out = append(out, o)
	}
	return out
}
