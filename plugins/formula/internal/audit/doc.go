package audit

// This file has the rules that the code states in several places, or only by what it does.
// docs/calculations.md and docs/limits.md say what a user sees.
//
// # Nothing passes unseen
//
// Every span that looks like a working and has a result, every total and every formula cell
// ends as checked or as listed with a reason. Workings are first found by their signs, apart
// from the parser, so that one which cannot be parsed is still noticed. A test holds this over
// generated documents.
//
// # Rounding
//
// An operand that repeats an earlier result carries that result's rounding, but that does not
// excuse a result which a correction has moved. An operand such as 16.7, which has plainly lost
// digits, can turn a small miss into a note. If several rows of a table miss by no more than
// their lost digits, they are listed as unchecked.
//
// A count that says which way it is rounded must go that way. After a change it is rounded as
// its author showed, or up if it is called needed or required. If nothing shows the way, a count
// that was exact holds only while it is exact, and one that was rounded holds only while it
// rounds to the same number from the same side. Otherwise a fraction below 100 is not passed on.
//
// A result with two numbers, such as a range or a complex number, is checked as two results.
// The ends of the working's intervals that give its extremes are chosen when the document is
// read, and are not chosen again after a change.
//
// # Binding
//
// To bind an operand is to decide which quantity it is. The grounds, from the strongest, are its
// position in a formula, a name beside it, its value with its unit, and its value alone within
// its passage. Failing those, the operand is its own statement. A passage is the text under one
// heading, up to 24 blocks above the working. A bare number is one that prints no unit.
//
// Words can confirm a bare number from outside its passage. It binds to a count if it multiplies
// a figure for one of the things counted, or shares a result among them. It binds to an input
// under a heading such as "Assumptions" if nothing else uses that input, no other unused figure
// has its value, and the working's other numbers are from the document too.
//
// A binding is left open, with its candidates recorded, in these cases:
//   - Two quantities have the operand's value. A figure in passing counts as one, unless it has
//     the other's name or its wording refers back to it.
//   - A bare number equals a figure in another passage, and the units do not confirm it.
//   - A bare number of fewer than three significant digits equals a measure, and the working has
//     too many unknown units to confirm it.
//   - A bare number equals a figure, and also the difference of two others.
//   - A count equals a number that the formula may have anyway, such as the 4 of πd²/4.
//   - A count multiplies a result that is for one of the things counted, or would multiply a
//     result twice.
//   - The operand is a sum, difference, product, quotient, square, reciprocal or usual multiple
//     of nearby figures. If other workings use those, it needs three digits or units that fit.
//   - The operand repeats prose that rounds a result: "about 130 W".
//   - Several workings have the same round figure, which is stated nowhere else.
//
// # Names
//
// Besides its own label, a quantity is named by the line above a lone formula if that names a
// measure, and a comment after a bare number gives it a unit: "retention = 90 # days". Words that
// merely stand beside a figure are no name, and a result is not named for what it uses.
//
// # Conflicts
//
// An unused input and an operand that nothing states are one quantity if the grounds for that
// outnumber those against. If they just fall short, the working is listed as unchecked. They are
// not paired if the operand equals or follows from other figures, if the input is a bound that
// the working keeps within, if the values are more than five times apart, or if more than eight
// unused figures of that kind stand near the input.
//
// Two figures with one name conflict only if one is there to repeat the other:
//   - One is an unused input, and a working uses the other.
//   - Both are inputs within 30 % of each other, and go into different calculations.
//   - One is a result, and the other is its copy in a summary, in another table, among the inputs
//     of a later working, or under a specific name elsewhere. A copy may be rounded, and a size
//     may be the next one up.
//   - Two tables have the row, unless they have all the same rows under different headings.
//
// A specific name with two values that none of these rules decides is listed as unchecked.
//
// # Limits
//
// A rating, or a bare "maximum", needs a closer name for its subject than a demand does. A table
// of nothing but bounds counts as a list of requirements if its rows have ids, or if it is the
// whole file. A chosen value covers a result from above, or from below if the result is a
// maximum. When a change leaves it short, a result that compares it with the need, such as a
// utilisation, is still worked out.
