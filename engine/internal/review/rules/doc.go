package rules

// Every check that fails is reported, whether it was run for the design or for one of several
// parts. A run is left out only if it tried a value that no longer holds, or a value that a
// result turned out not to mean.
//
// When disputed values have too many combinations, those that are computed start with the
// document's own values.
