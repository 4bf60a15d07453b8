package agent

import (
	"context"
	_ "embed"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

//go:embed instructions.md
var instructions string

// How much the model is shown at once. It can ask for the rest of a source.
const (
	briefingBytes = 40_000
	pageBytes     = 12_000
	maxMessages   = 150
	maxListed     = 60
)

// instructions holds nothing that a user wrote: only checkers that the operator loaded.
func (v *view) instructions(ctx context.Context) (string, error) {
	var text strings.Builder
	text.WriteString(instructions)
	for _, name := range slices.Sorted(maps.Keys(v.Policies.Checkers)) {
		if name == v.Policies.Recalculator {
			continue // it takes a whole workbook, which the rules have given it
		}
		described, err := v.Describe(ctx, name)
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
		var c checker
		if err != nil || json.Unmarshal(described.Inputs, &c.inputs) != nil || json.Unmarshal(described.Outputs, &c.outputs) != nil {
			continue // without its schemas, nobody can tell what units it takes
		}
		if v.checkers[name], described.Name = c, name; name == v.Policies.Calculator {
			described.Doc, described.Inputs, described.Outputs = "The calculator. It takes a formula, and its output is derived/0/value.", nil, nil
		}
		line, err := json.Marshal(described)
		if err != nil {
			return "", err
		}
		text.WriteString("\n" + string(line))
	}
	return text.String(), nil
}

func (v *view) checkerNames() []string { return slices.Sorted(maps.Keys(v.checkers)) }

type object = map[string]any

// briefing is the first message: the thread, and what the rules made of it.
func (v *view) briefing() string {
	room := briefingBytes
	thread, shown := v.thread(&room), []object{}
	var memory []object
	for _, memo := range v.Memory {
		memory = append(memory, object{"kind": memo.Kind, "said": memo.Text})
	}
	for _, doc := range v.Dossier.Documents {
		shown = append(shown, v.show(doc, 0, &room))
	}
	for _, source := range v.ruled.Sources {
		if _, known := v.aliases[source.Key]; !known || source.IsDocument() && !slices.Contains(v.found.Subjects, source.Key) {
			shown = append(shown, v.show(v.Dossier.Source(source.Key), 0, &room))
		}
	}
	var runs []object
	for _, run := range head(v.Runs()) {
		if !v.Policies.Reads(run.Checker) && !v.IsProbe(run) {
			runs = append(runs, v.showRun(run))
		}
	}
	c, rows := v.ruled.Card, []object{}
	for i, row := range head(c.Rows) {
		rows = append(rows, object{"ref": v.nameOutput(v.found.Rows[i].Computed), "row": row.String(), "wrong": row.Wrong()})
	}
	return marked(object{
		"request": object{"message": v.aliases[v.Request.Message()], "by": v.Request.By.String(), "needs_an_answer": v.Request.Answer},
		"thread":  thread, "sources": shown, "what_you_said_before": memory, "runs": runs,
		"draft": object{"remarks": head(c.Remarks), "rows": rows, "questions": c.Questions, "tally": c.Tally},
	})
}

func head[T any](items []T) []T { return items[:min(len(items), maxListed)] }

// thread shows the first message and the newest, which get the room first.
func (v *view) thread(room *int) []object {
	messages := slices.Clone(v.Dossier.Messages)
	if len(messages) > maxMessages {
		messages = slices.Delete(messages, 1, len(messages)-maxMessages+1)
	}
	for _, m := range messages {
		v.alias(m)
	}
	shown := make([]object, len(messages))
	for i, m := range slices.Backward(messages) {
		shown[i] = v.show(m, 0, room)
	}
	return shown
}

// show gives a source's blocks from one on, for as long as there is room.
func (v *view) show(s *workspace.Source, from int, room *int) object {
	shown := object{"ref": v.alias(s), "author": s.Author.String(), "channel": s.Channel.String(), "date": s.TS.Time().Format("2006-01-02 15:04")}
	for _, doc := range s.Documents {
		files, _ := shown["files"].([]object)
		shown["files"] = append(files, object{"ref": v.alias(doc), "name": doc.Name})
	}
	if s.IsDocument() {
		shown["name"] = s.Name
	}
	if s.Problem != "" {
		shown["unreadable"] = s.Problem
	}
	blocks, next := object{}, from
	for ; next < len(s.Text.Blocks) && *room > 0; next++ {
		text := s.Text.Blocks[next].Text
		text = strings.ToValidUTF8(text[:min(len(text), pageBytes)], "")
		blocks[strconv.Itoa(next)], *room = text, *room-len(text)-8
	}
	if shown["blocks"] = blocks; next < len(s.Text.Blocks) {
		shown["more_from_block"] = next
	}
	var figures []object
	for _, f := range s.Facts {
		if f.Quantity != "" && from <= f.Span.Block && f.Span.Block < next {
			figures = append(figures, v.showFact(s, f))
		}
	}
	if figures != nil {
		shown["figures"] = head(figures)
	}
	return shown
}

func (v *view) showFact(s *workspace.Source, f fact.Fact) object {
	ref := s.CiteFigure(f.Figure)
	i := slices.Index(v.facts, ref)
	if i < 0 {
		i, v.facts = len(v.facts), append(v.facts, ref)
	}
	return object{"ref": "F" + strconv.Itoa(i+1), "block": f.Span.Block, "text": f.String(), "quantity": f.Quantity, "stance": f.Stance, "example": f.Example != 0}
}

func (v *view) showRun(run *evidence.Run) object {
	shown := object{"ref": v.nameOutput(evidence.Reference{Run: run.RunID}), "checker": run.Checker, "inputs": run.Inputs}
	if run.Error != nil {
		shown["error"] = *run.Error
	} else {
		shown["outputs"], shown["checks"] = run.Outputs, run.Checks
	}
	return shown
}
