package wire

// A caller that follows changes sends "read" and "evaluate", which docs/checkers.md describes.
// A caller that wants one flat [Report] on several documents sends "documents", where a chat
// message is one more document. contracts/examples/checker-request.formula.json and its response
// are a full example. The flat report does less than a reading: overrides follow only operands
// that repeat an earlier figure or stand in its symbol's position, and its conflicts lack most
// copies and most operands that stand in for an input.
//
// The id of an [Input] is made from its place, so appending a document changes no id. An
// [Override] with an unknown id is refused.
//
// In "derive", sums are literal, so 1 + 5 % is 1.05. Temperatures are differences, and units that
// do not fit are refused. An expression that nests deeper than "max_depth", which is 100 by
// default, is refused there, and is listed as unchecked in a document.
//
// The response has one failed check for each error, fault and conflict. For "read" and "evaluate"
// it has one in all, "nothing_disagrees", if any result is wrong.
//
// To keep a response linear in size, a [Result] lists its own inputs and at most 64 inherited
// ones, and at most 20 results that follow from it. Its name may be empty, and its line may be in
// another block than its figure. A document of 1,000 pages and 10,000 calculations is a request
// of 5 MB and a response of 4 MB, and the default pack raises the checker's limits to suit.
