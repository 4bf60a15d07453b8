# Printed arithmetic and table totals in any document, and the formulas of workbooks.

calculations {
  checker   = "formula"
  workbooks = "sheet"
}

# It recalculates a workbook of up to two million cells in one run.
checker "sheet" {
  time_limit_s    = 60
  memory_limit_mb = 1024
  output_limit_mb = 128
}

# It reads whole documents, of up to 2,000 pages, in one run.
checker "formula" {
  time_limit_s    = 30
  memory_limit_mb = 512
  output_limit_mb = 32
}

# How the names in two documents are compared.
wording {
  # Words that leave a name the same: "total module count" is "modules".
  incidental = [
    "total", "overall", "number", "no", "count", "quantity", "qty", "value", "required", "needed", "calculated", "computed",
    "estimated", "expected", "resulting", "predicted", "actual", "final",
  ]
  # What kind of document a title says that it is, which is not what it is about.
  genres = [
    "note", "calc", "calculation", "sizing", "budget", "order", "quote", "summary", "report", "review", "check", "analysis",
    "estimate", "requirement", "spec", "specification", "bom", "list", "sheet", "draft", "plan", "study", "memo", "overview",
    "thermal", "electrical", "mechanical", "structural", "selection", "purchase", "parameter", "limit",
  ]
  # Every design has one of these, so such a name alone does not show that two documents mean the same one.
  commonplace = [
    "mass", "weight", "length", "width", "height", "depth", "thickness", "diameter", "radius", "distance", "area", "volume",
    "size", "time", "duration", "period", "delay", "speed", "velocity", "acceleration", "angle", "force", "load", "torque",
    "pressure", "stress", "temperature", "ambient", "voltage", "current", "power", "energy", "charge", "resistance",
    "resistor", "capacitance", "capacitor", "inductance", "frequency", "rate", "flow", "density", "capacity", "efficiency",
    "loss", "gain", "ratio", "factor", "safety", "margin", "error", "cost", "price", "input", "output", "supply", "system",
    "peak", "average", "mean", "maximum", "minimum", "nominal", "rated", "operating", "design", "unit", "result",
  ]
}

# How a document's names are matched with the words in chat.
wording {
  # The words of each entry all stand for its first.
  synonyms = [
    "length long longer lengthen lengthened shorten shortened shorter len", "width wide wider widen widened narrow narrower narrowed",
    "thickness thick thicker thicken thickened thin thinner thinned thk", "height high tall taller", "depth deep deeper shallower",
    "diameter dia diam od bore", "mass weight weighs heavier lighter", "speed velocity", "temperature temp hotter colder warmer",
    "voltage volt", "current amp amperage", "power wattage pwr", "capacitance capacitor cap", "inductance inductor choke",
    "resistance resistor", "frequency freq", "average avg mean", "maximum max", "minimum min", "nominal nom",
    "quantity qty", "battery batt pack", "transmit tx transmitter", "receive rx receiver",
    "efficiency efficient eff", "flow flowrate",
    "limit spec requirement allowable", "spacing centre center crs", "coefficient coeff coef",
    "α alpha", "β beta", "γ gamma", "ε epsilon", "η eta", "θ theta", "λ lambda", "μ mu", "ρ rho", "σ sigma", "φ phi", "ω omega",
  ]
  # These are commonplace, but each tells one length from another.
  distinct = ["height", "width", "depth", "thickness", "diameter", "radius"]
  # Units that people leave out after k or M, as in "4.7k".
  elided = ["Ω"]
  # What the letters after a number may also be, where a quantity of that kind is watched.
  ambiguous = {
    C   = "°C", F = "°F", "°" = "°C °F", deg = "°C °F", degrees = "°C °F", "C/W" = "°C/W", nm = "N·m", "\"" = "in", "”" = "in"
    "'" = "ft", m = "min", ppm = "mg/L"
  }
}
