package calc

// An obstacle is why a formula cannot be calculated, in words that follow its cell's name.
type obstacle string

const (
	unreadable       obstacle = "its formula cannot be read"
	external         obstacle = "its formula refers to another file"
	circular         obstacle = "its formula is part of a circular reference"
	tooSlow          obstacle = "its formula's ranges would take too long"
	tooLarge         obstacle = "its formula makes an array that is too large"
	tooDeep          obstacle = "its formula's names are nested too deeply"
	unsupportedInput obstacle = "it rests on a cell that cannot be calculated"
	localised        obstacle = "its formula reads text in a way that depends on the locale"
	severalRanges    obstacle = "its formula uses several ranges as one, which Rev does not know"
	blocked          obstacle = "its formula's array may have no room to spill"
	noSheet          obstacle = "its formula refers to a sheet that Rev cannot find"
	noTable          obstacle = "its formula refers to a table or a column that Rev cannot find"
)

func unknownFunction(name string) obstacle {
	switch name {
	case "NOW", "TODAY", "RAND", "RANDBETWEEN", "RANDARRAY":
		return obstacle("its formula uses " + name + ", which changes each time")
	case "CELL", "INFO":
		return obstacle("its formula uses " + name + ", which depends on where the file is open")
	}
	return obstacle("its formula uses " + name + ", which Rev does not know")
}

func unknownUse(name string) obstacle {
	return obstacle("its formula uses " + name + " in a way that Rev does not know")
}

// Obstacle returns why a cell is [Unsupported], in words that follow its name. For other cells it is empty.
func (b *Book) Obstacle(c *Cell) string { return string(b.obstacles[b.source(c)]) }
