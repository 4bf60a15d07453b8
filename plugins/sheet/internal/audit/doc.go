package audit

// A formula that only repeats a cell, as a summary does, has no row of its own on a card. All the
// stored results that are out of date share one remark, and two cells that set the same limit
// count once.
