package agent

// The course of a review
//
// The model's first message holds the rules' draft and runs, the thread, its documents and what
// Rev has said there. The usual review therefore takes two turns, one to call run_check and one
// to call publish_result. The other tools are read_thread, search_workspace, read_evidence and
// propose_edit. If the model replies NO_FINDING, the rules' result holds. What people wrote
// goes in user and tool messages, and never in the instructions.
//
// The model names a figure as F3, a quotation as "S2:820 uF" and a run's output as
// R1/peak_power_W. It has no name for a run or a source outside the review, so it cannot cite
// one.
//
// Settling an unsure change and reading a question each take one turn, with one tool that has
// no field for a number. Cards that are unsure of the same thing share one call.
//
// Noticing a cut prompt
//
// A prompt is taken for cut if the server's count of input tokens is less than the words and
// figures that were sent, has fallen by more than a tenth since the first turn, or is exactly
// the size of a context, such as 4,096. The doctor's probe also asks the model to repeat a word
// from the start, the middle and the end of its prompt. It fails if only some come back, and
// warns if there is neither a count nor a word to go by.
