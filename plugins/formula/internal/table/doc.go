package table

// A rule that gives one column from others must hold in most rows. If no heading suggests the
// rule, it is dropped when its units do not fit, or when every column in it grows by a fixed
// factor, as those of a table of wire gauges do. Every row of a column has the same scale, and a
// quotient that is printed as a percentage is a hundred times the fraction.
//
// A column holds workings if most of its cells are arithmetic, and at least half of those give
// the figure in one other column.
