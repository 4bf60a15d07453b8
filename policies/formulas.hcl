# Printed arithmetic and table totals, in any document.

calculations {
  checker = "formula"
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
