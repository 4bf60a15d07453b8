package xlsx

// In a workbook that a script wrote, a cell with no style takes that of its row or column. Excel
// and LibreOffice put the style on the cell itself.
//
// A dash or a word that a format shows for zero reads as zero, and does not hide the cell. Dates
// and times read as their formats show them.
//
// Each cell of a shared formula, an array formula or a data table has its own copy of the formula.
//
// An edit stores a percentage as its fraction. If no formula depends on the cell, every other
// byte of every part stays as it is.
