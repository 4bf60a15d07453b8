package sdk

import (
	"errors"
	"strconv"

	"github.com/threadrev/threadrev/sdk/internal/shape"
)

type request[In any] struct {
	Describe bool   `json:"describe,omitempty"`
	Checker  string `json:"checker,omitempty"`
	Version  string `json:"version,omitempty"`
	Inputs   *In    `json:"inputs"`
}

// response leaves out run_id and inputs, which are the host's to set.
type response[Out any] struct {
	Checker string  `json:"checker"`
	Version string  `json:"version"`
	Outputs Out     `json:"outputs"`
	Checks  []Check `json:"checks"`
	Error   any     `json:"error"`
}

type description struct {
	Name    string        `json:"name"`
	Version string        `json:"version"`
	Doc     string        `json:"doc"`
	Inputs  *shape.Schema `json:"inputs"`
	Outputs *shape.Schema `json:"outputs"`
}

// Handle answers one request of the checker protocol, as the built module
// does. Whatever goes wrong, a panic included, becomes the response's error.
func (c Checker[In, Out]) Handle(request []byte) []byte {
	return c.handle(string(request))
}

func (c Checker[In, Out]) handle(text string) (reply []byte) {
	defer func() {
		if r := recover(); r != nil {
			reply = c.refuse("panic: " + panicText(r))
		}
	}()
	reply, err := c.answer(text)
	if err != nil {
		return c.refuse(err.Error())
	}
	return reply
}

func (c Checker[In, Out]) answer(text string) ([]byte, error) {
	var req request[In]
	err := shape.Decode(text, &req)
	switch {
	// A request meant for another checker explains its bad inputs, so that comes first.
	case req.Checker != "" && req.Checker != c.Name:
		return nil, errors.New("checker: this is " + strconv.Quote(c.Name) + ", not " + strconv.Quote(req.Checker))
	case req.Version != "" && req.Version != c.Version:
		return nil, errors.New("version: this is " + strconv.Quote(c.Version) + ", not " + strconv.Quote(req.Version))
	case err != nil:
		return nil, err
	case req.Describe:
		return shape.Append(nil, &description{c.Name, c.Version, c.Doc, shape.SchemaFor[In](), shape.SchemaFor[Out]()})
	}
	res, err := c.run(req.Inputs)
	if err != nil {
		return nil, err
	}
	return shape.Append(make([]byte, 0, max(1024, len(text))), &res)
}

func (c Checker[In, Out]) run(in *In) (res response[Out], err error) {
	if in == nil {
		return res, errors.New("inputs: is required")
	}
	res.Checker, res.Version = c.Name, c.Version
	res.Outputs, res.Checks, err = c.Run(*in)
	return res, err
}

func (c Checker[In, Out]) refuse(reason string) []byte {
	// Only numbers can fail to encode, and there are none.
	reply, _ := shape.Append(nil, &response[struct{}]{Checker: c.Name, Version: c.Version, Error: reason})
	return reply
}

func panicText(r any) string {
	switch r := r.(type) {
	case error:
		return r.Error()
	case string:
		return r
	}
	return "a value that is neither an error nor a string"
}
