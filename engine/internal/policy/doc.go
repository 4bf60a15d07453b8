package policy

// When packs use the same name
//
// A block may have the name of an earlier pack's block without saying "replaces = true". That
// is an error if it cannot be a new version of the earlier block, which is so for:
//   - gates that are asked on different occasions;
//   - reviews, if the later one has formulas, or if they use different checkers and the earlier
//     one is not the default pack's;
//   - groups, sizes, and checkers with different modules.
//
// Any other such block replaces the earlier one, with a warning.
//
// A quantity block with no unit adds to an earlier pack's quantity of that name. Unless that is
// the default pack's it gets a warning, since the unit may only have been forgotten. A block
// that repeats an earlier quantity's name and unit, in a pack whose reviews never use it, also
// adds to that quantity with a warning.
