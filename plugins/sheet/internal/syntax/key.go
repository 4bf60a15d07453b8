package syntax

import (
	"encoding/binary"
	"math"
)

// AppendKey appends bytes that are the same for two trees exactly when one is a copy of the other.
// Spaces, spare brackets and the case of names make no difference.
func (n *Node) AppendKey(key []byte) []byte {
	key = append(key, byte(n.Kind), byte(n.Op))
	switch n.Kind {
	case Number, Logical, Array:
		key = binary.LittleEndian.AppendUint64(key, math.Float64bits(n.Number))
	case Text, Error:
		key = appendText(key, n.Text)
	case Name, Call:
		key = appendText(key, n.Name)
	case Table:
		key = append(appendText(key, n.Name), byte(n.Part.Bands))
		key = appendText(appendText(key, n.Part.First), n.Part.Last)
	}
	if r := n.Ref; r != nil {
		key = appendText(appendText(append(key, '!'), r.Sheet), r.LastSheet)
		key = r.Bottom.appendKey(r.Right.appendKey(r.Top.appendKey(r.Left.appendKey(key))))
	}
	for _, arg := range n.Args {
		key = arg.AppendKey(key)
	}
	return append(key, ')')
}

func (e Edge) appendKey(key []byte) []byte {
	code := uint32(e.Index) << 1
	if e.Fixed {
		code++
	}
	return binary.LittleEndian.AppendUint32(key, code)
}

func appendText(key []byte, text string) []byte {
	return append(binary.LittleEndian.AppendUint16(key, uint16(len(text))), text...)
}
