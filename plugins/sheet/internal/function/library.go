package function

import "maps"

var library = merge(
	mathematics, integers, rounding, trigonometry, matrices, products, totals,
	logic, information, lookups, xlookups, references, conditionals, dynamicArrays, reshaping,
	statistics, ranks, regression, distributions,
	texts, textSearch, textValues, dates, workdays, complexNumbers, bases, finance,
)

func merge(families ...family) family {
	all := family{}
	for _, f := range families {
		maps.Copy(all, f)
	}
	return all
}
