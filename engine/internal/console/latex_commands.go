package console

import "strings"

// symbols are the commands that stand for a text. A function stands for its own name.
var symbols = func() map[string]string {
	all := map[string]string{
		",": " ", ";": " ", ":": " ", " ": " ", "\n": " ", "quad": "  ", "qquad": "    ", `\`: "\n", "newline": "\n",
	}
	for name := range strings.FieldsSeq(`! left right big Big bigg Bigg bigl bigr Bigl Bigr displaystyle textstyle limits nolimits nonumber notag rm bf it hline`) {
		all[name] = ""
	}
	for name := range strings.FieldsSeq(`% $ # & _ { }
		ln log lg exp sin cos tan cot sec csc sinh cosh tanh arcsin arccos arctan min max lim det arg deg mod`) {
		all[name] = name
	}
	for pair := range strings.FieldsSeq(`
		times=× cdot=· div=÷ pm=± mp=∓ ast=∗ star=⋆ bullet=• circ=° degree=° prime=′ oplus=⊕ otimes=⊗ parallel=∥ perp=⊥ angle=∠
		approx=≈ thickapprox=≈ sim=∼ thicksim=∼ simeq=≃ cong=≅ equiv=≡ propto=∝ ne=≠ neq=≠ lt=< gt=> ll=≪ gg=≫
		le=≤ leq=≤ leqslant=≤ leqq=≤ ge=≥ geq=≥ geqslant=≥ geqq=≥ lesssim=≲ gtrsim=≳
		to=→ rightarrow=→ longrightarrow=→ mapsto=↦ leftarrow=← gets=← leftrightarrow=↔ uparrow=↑ downarrow=↓
		Rightarrow=⇒ Longrightarrow=⇒ implies=⇒ Leftarrow=⇐ Leftrightarrow=⇔ iff=⇔ therefore=∴ because=∵
		in=∈ notin=∉ subset=⊂ subseteq=⊆ cup=∪ cap=∩ forall=∀ exists=∃ land=∧ wedge=∧ lor=∨ vee=∨ neg=¬ emptyset=∅ varnothing=∅
		infty=∞ sum=∑ prod=∏ int=∫ iint=∬ oint=∮ partial=∂ nabla=∇ ell=ℓ hbar=ℏ dots=… ldots=… cdots=⋯ vdots=⋮ checkmark=✓
		lceil=⌈ rceil=⌉ lfloor=⌊ rfloor=⌋ langle=⟨ rangle=⟩ lbrace={ rbrace=} vert=| lvert=| rvert=| mid=| |=‖ Vert=‖ lVert=‖ rVert=‖
		alpha=α beta=β gamma=γ delta=δ epsilon=ε varepsilon=ε zeta=ζ eta=η theta=θ vartheta=ϑ iota=ι kappa=κ lambda=λ mu=µ nu=ν xi=ξ
		pi=π rho=ρ varrho=ϱ sigma=σ tau=τ upsilon=υ phi=φ varphi=φ chi=χ psi=ψ omega=ω
		Gamma=Γ Delta=Δ Theta=Θ Lambda=Λ Xi=Ξ Pi=Π Sigma=Σ Upsilon=Υ Phi=Φ Psi=Ψ Omega=Ω
		ohm=Ω micro=µ textmu=µ textdegree=° celsius=°C percent=%`) {
		name, symbol, _ := strings.Cut(pair, "=")
		all[name] = symbol
	}
	return all
}()

// accents are the combining characters that commands put on their arguments.
var accents = map[string]string{
	"dot": "\u0307", "ddot": "\u0308", "bar": "\u0304", "hat": "\u0302", "widehat": "\u0302", "tilde": "\u0303", "widetilde": "\u0303", "vec": "\u20d7",
}

// structures says what each command makes of its arguments.
var structures = func() map[string]string {
	all := map[string]string{}
	for kind, names := range map[string]string{
		"fraction": "frac dfrac tfrac cfrac", "root": "sqrt", "overline": "overline", "equation-number": "tag", "quantity": "SI qty",
		"words":  "text textrm textbf textit textsf texttt textnormal mbox",
		"style":  "mathrm mathbf mathit mathsf mathtt mathcal mathbb boldsymbol bm operatorname boxed underline underbrace overbrace num si unit",
		"unseen": "begin end label color textcolor hspace phantom",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = kind
		}
	}
	for name := range accents {
		all[name] = "accent"
	}
	return all
}()

func isCommand(name string) bool {
	_, isSymbol := symbols[name]
	return isSymbol || structures[name] != ""
}
