package finding

import (
	"regexp"
	"strings"
)

var (
	wrapper  = regexp.MustCompile(`\\(?:text|mathrm|mathbf|mathit|operatorname|boxed)\s*\{([^{}]*)(?:\}|$)`) // a quotation can end inside one
	script   = regexp.MustCompile(`([_^])\{([^{}]*)\}`)
	fraction = regexp.MustCompile(`\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}`)
	root     = regexp.MustCompile(`\\sqrt\s*\{([^{}]*)\}`)
	command  = regexp.MustCompile(`\\([A-Za-z]+)`)
	signs    = strings.NewReplacer(`\mu `, "µ", `^\circ`, "°", `\,`, " ", `\;`, " ", `\:`, " ", `\!`, "", `\ `, " ", `\%`, "%", `\$`, "$", `\_`, "_", `\\`, " ", "&=", "=", "{,}", ",")
	// inlineMath matches dollar signs that enclose an equation, as those of prices never do.
	inlineMath = regexp.MustCompile(`\$\S(?:[^$]*\S)?\$(?:\D|$)|\$\$`)
)

// commands holds the plain text for each LaTeX command.
var commands = map[string]string{
	"times": "×", "cdot": "·", "div": "÷", "approx": "≈", "pm": "±", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "lt": "<", "gt": ">",
	"to": "→", "rightarrow": "→", "Rightarrow": "⇒", "implies": "⇒", "degree": "°", "circ": "°", "infty": "∞", "sum": "Σ",
	"space": " ", "quad": " ", "qquad": " ", "left": "", "right": "", "displaystyle": "",
	"ln": "ln", "log": "log", "exp": "exp", "sin": "sin", "cos": "cos", "tan": "tan", "min": "min", "max": "max",
	"mu": "µ", "micro": "µ", "Omega": "Ω", "ohm": "Ω", "Delta": "Δ", "Phi": "Φ",
	"alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "varepsilon": "ε", "zeta": "ζ", "eta": "η", "theta": "θ", "kappa": "κ",
	"lambda": "λ", "nu": "ν", "pi": "π", "rho": "ρ", "sigma": "σ", "tau": "τ", "phi": "φ", "varphi": "φ", "psi": "ψ", "omega": "ω",
}

// undelimited takes out the dollar signs that open and close equations.
func undelimited(text string) string {
	return strings.NewReplacer(`\$`, `\$`, "$", "").Replace(text)
}

// legible writes the common parts of an equation's LaTeX as they would be typed
// in chat. It changes no figure.
func legible(text string) string {
	text = rewrite(command, signs.Replace(text), func(m []string) string {
		if plain, known := commands[m[1]]; known {
			return plain
		}
		return m[0]
	})
	for before := ""; text != before; {
		before = text
		text = wrapper.ReplaceAllString(text, "$1")
		text = rewrite(script, text, func(m []string) string { return m[1] + grouped(m[2]) })
		text = rewrite(root, text, func(m []string) string { return "√" + grouped(m[1]) })
		text = rewrite(fraction, text, func(m []string) string { return " (" + grouped(m[1]) + " / " + grouped(m[2]) + ")" })
	}
	return text
}

func rewrite(pattern *regexp.Regexp, text string, with func(groups []string) string) string {
	return pattern.ReplaceAllStringFunc(text, func(match string) string { return with(pattern.FindStringSubmatch(match)) })
}

func grouped(text string) string {
	if text = strings.TrimSpace(text); strings.ContainsAny(text, ` +-−×·*/\`) {
		return "(" + text + ")"
	}
	return text
}
