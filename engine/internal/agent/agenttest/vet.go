package agenttest

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// A request has only the fields that every current model accepts, so one with
// a temperature or a previous_response_id is refused.
type request struct {
	Model        string   `json:"model"`
	Instructions string   `json:"instructions"`
	Limit        int      `json:"max_output_tokens"`
	Store        *bool    `json:"store"`
	Include      []string `json:"include"`
	Input        []item   `json:"input"`
	Tools        []struct {
		Type, Name, Description string
		Strict                  *bool
		Parameters              Object
	} `json:"tools"`
}

type item struct {
	Type, ID, Role, Status, Phase, Name, Arguments, Output string

	CallID    string `json:"call_id"`
	Encrypted string `json:"encrypted_content"`
	Content   json.RawMessage
	Summary   []any
}

func (s *Server) vet(req request) error {
	switch {
	case req.Model == "" || len(req.Input) == 0:
		return errors.New("model and input are required")
	case req.Limit < 16:
		return errors.New("max_output_tokens is missing, or below the minimum of 16")
	case req.Store == nil || *req.Store:
		return errors.New("the conversation would be stored")
	}
	for _, tool := range req.Tools {
		isFlatFunction, isStrict := tool.Type == "function" && tool.Name != "", tool.Strict != nil && *tool.Strict
		if !isFlatFunction || !isStrict || tool.Parameters["type"] != "object" {
			return fmt.Errorf("tool %q is not a flat, strict function of an object", tool.Name)
		}
		if err := strict(tool.Parameters, 1); err != nil {
			return fmt.Errorf("tool %s: %w", tool.Name, err)
		}
	}
	return s.vetHistory(req.Input)
}

func strict(schema Object, depth int) error {
	for keyword := range schema {
		if !slices.Contains([]string{"type", "description", "properties", "required", "additionalProperties", "items", "enum", "anyOf"}, keyword) {
			return fmt.Errorf("%s is not permitted", keyword)
		}
	}
	choices, _ := schema["enum"].([]any)
	emptyEnum := schema["enum"] != nil && len(choices) == 0
	if depth > 10 || schema["type"] == nil || emptyEnum {
		return errors.New("a schema is too deep, has no type or has an empty enum")
	}
	if items, ok := schema["items"].(Object); ok {
		return strict(items, depth+1)
	}
	if schema["type"] != "object" {
		return nil
	}
	properties, _ := schema["properties"].(Object)
	required, listed := schema["required"].([]any)
	if schema["additionalProperties"] != false || !listed || len(required) != len(properties) {
		return errors.New("an object must require all its properties, and allow no others")
	}
	for name, property := range properties {
		if err := strict(property.(Object), depth+1); err != nil || !slices.Contains(required, any(name)) {
			return errors.Join(err, fmt.Errorf("in property %s", name))
		}
	}
	return nil
}

// vetHistory requires each earlier reply whole and in order, and one output for each call.
func (s *Server) vetHistory(input []item) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	open := map[string]bool{}
	var due []string
	for _, it := range input {
		if it.Type == "reasoning" && len(due) == 0 {
			due = s.replies[it.ID]
		}
		switch replayed := it.Type == "reasoning" || it.Type == "function_call" || it.Role == "assistant"; {
		case replayed != (len(due) > 0) || replayed && it.ID != due[0]:
			return fmt.Errorf("item %q is out of place in the replayed reply %q", it.ID, due)
		case it.Type == "reasoning" && it.Encrypted == "":
			return errors.New("items are not persisted when store is false")
		case it.Role == "assistant" && it.Phase == "":
			return errors.New("a message has lost its phase")
		case it.Type == "function_call_output" && !open[it.CallID]:
			return fmt.Errorf("no tool call found for output %q", it.CallID)
		case replayed:
			due = due[1:]
		}
		if delete(open, it.CallID); it.Type == "function_call" {
			open[it.CallID] = true
		}
	}
	if len(open)+len(due) > 0 {
		return fmt.Errorf("calls %q have no output, or items %q are missing", slices.Collect(maps.Keys(open)), due)
	}
	return nil
}
