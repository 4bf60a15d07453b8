package function

import "maps"

var library = merge(totals)

func merge(families ...family) family {
	all := family{}
	for _, f := range families {
		maps.Copy(all, f)
	}
	return all
}
