package expr

import "slices"

// Imaginary is the name that the imaginary unit has in a parsed expression.
const Imaginary = "j"

// A Complex is an expression's real and imaginary parts, as arithmetic on real numbers. Either is nil if it is zero.
type Complex struct {
	expr   *Expr
	re, im *Node
}

// Complex splits e, and reports false if it does more than add, multiply, divide, square and take magnitudes.
func (e *Expr) Complex() (Complex, bool) {
	const most = 12 // operands, since each quotient copies its parts several times
	if len(e.Operands) > 2*most {
		return Complex{}, false
	}
	s := splitter{Expr: e.Clone(), sound: true, budget: most}
	z := s.split(e.Root)
	for i := range s.Operands {
		if o := &s.Operands[i]; o.Name == Imaginary {
			o.Name, o.Value, o.Constant = "", 1, true
		}
	}
	return z, s.sound && !s.Symbolic()
}

type splitter struct {
	*Expr

	sound  bool
	budget int
}

func (s *splitter) isReal(n *Node) bool {
	return (n.Kind != Leaf || s.Operands[n.Operand].Name != Imaginary) && !slices.ContainsFunc(n.Args, func(arg *Node) bool { return !s.isReal(arg) })
}

func (s *splitter) split(n *Node) Complex {
	switch {
	case s.isReal(n):
		return Complex{s.Expr, n, nil}
	case n.Kind == Leaf:
		return Complex{s.Expr, nil, n}
	}
	z := s.split(n.Args[0])
	switch {
	case n.Kind == Sum, n.Kind == Product, n.Kind == Parallel:
		for _, arg := range n.Args[1:] {
			z = s.apply(n.Kind, arg.Join, z, s.split(arg))
		}
	case n.Kind == Measure:
		z.re, z.im = n.around(z.re), n.around(z.im)
	case n.Kind == Power && n.Args[1].Kind == Leaf && s.Operands[n.Args[1].Operand].Value == 2:
		z = s.apply(Product, Times, z, z)
	case n.Func == "-":
		z = s.apply(Sum, Minus, Complex{expr: s.Expr}, z)
	case n.Func == "abs":
		z.re, z.im = call("sqrt", z.norm()), nil
	default:
		s.sound = false
	}
	return z
}

func (n *Node) around(inner *Node) *Node {
	if inner == nil {
		return nil
	}
	outer := *n
	outer.Args = []*Node{inner}
	return &outer
}

func (s *splitter) apply(kind Kind, how Join, a, b Complex) Complex {
	if kind != Sum && a.hasBothParts() && b.hasBothParts() {
		s.budget -= 3
	}
	switch s.sound = s.sound && s.budget >= 0; {
	case !s.sound:
		return a
	case kind == Sum:
		return Complex{s.Expr, plus(a.re, how, b.re), plus(a.im, how, b.im)}
	case kind == Parallel:
		return s.apply(Product, Over, s.apply(Product, Times, a, b), s.apply(Sum, Plus, a, b))
	case how != Over:
		return Complex{s.Expr, plus(times(a.re, Times, b.re), Minus, times(a.im, Times, b.im)), plus(times(a.re, Times, b.im), Plus, times(a.im, Times, b.re))}
	}
	z := s.apply(Product, Times, a, Complex{s.Expr, b.re, plus(nil, Minus, b.im)})
	return Complex{s.Expr, times(z.re, Over, b.norm()), times(z.im, Over, b.norm())}
}

func plus(a *Node, how Join, b *Node) *Node {
	switch {
	case b == nil:
		return a
	case a != nil && how == Plus:
		return Combine(Sum, Plus, a, b)
	case a != nil:
		return Combine(Sum, Minus, a, b)
	case how == Plus:
		return b
	}
	return call("-", b)
}

func times(a *Node, how Join, b *Node) *Node {
	if a == nil || b == nil {
		return nil
	}
	return Combine(Product, how, a, b)
}

func (z Complex) norm() *Node { return plus(times(z.re, Times, z.re), Plus, times(z.im, Times, z.im)) }

func (z Complex) part(n *Node) *Expr {
	e := z.expr.Clone()
	if e.Root = n; n == nil {
		e.Root = e.Constant(0, z.expr.Root)
	}
	return e
}

// IsReal reports whether z has no imaginary part, as a magnitude has none.
func (z Complex) IsReal() bool { return z.im == nil }

// Real returns the real part.
func (z Complex) Real() *Expr { return z.part(z.re) }

// Imaginary returns the imaginary part, or its opposite.
func (z Complex) Imaginary(opposite bool) *Expr {
	if opposite {
		return z.part(plus(nil, Minus, z.im))
	}
	return z.part(z.im)
}

// Magnitude returns the distance from zero.
func (z Complex) Magnitude() *Expr { return z.part(call("sqrt", z.norm())) }

// Angle returns the argument in radians, from −π to π. By the half angle it needs no quadrant, and so holds after a change.
func (z Complex) Angle() *Expr {
	if z.im == nil {
		return z.part(call("acos", Combine(Product, Over, z.re, call("abs", z.re))))
	}
	half := call("atan", Combine(Product, Over, z.im, plus(call("sqrt", z.norm()), Plus, z.re)))
	return z.part(Combine(Sum, Plus, half, half))
}

func (z Complex) hasBothParts() bool { return z.re != nil && z.im != nil }
