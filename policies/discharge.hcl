# Discharging a DC bus to a safe voltage.

quantity "discharge_resistor" {
  unit = "Ω"
  names = [
    "discharge resistor", "discharge resistance", "bleed resistor", "bleeder", "bleeder resistor", "bleed-down resistor",
    "R_dis", "R_discharge", "R_bleed", "Rdis",
  ]
  hints = [
    "resistor", "resistance", "through", "discharges through", "discharged through", "discharge through", "bleeds through",
  ]
  symbols = ["R", "R_d", "Rd"]
  topic   = ["discharge", "discharged", "discharging", "bleed", "bleeder", "bleeding"]
  leaves  = ["precharge", "pre-charge", "precharging", "pre-charging", "inrush", "soft start"]
  others = [
    "thermistor", "NTC", "shunt", "sense", "pull-up", "pull-down", "divider", "gate", "ESR", "coil", "insulation", "internal",
  ]
  typical = [10, 10e6]
}

quantity "safe_voltage" {
  unit    = "V"
  names   = ["safe voltage", "touch-safe", "V_safe", "safe level", "safe threshold"]
  hints   = ["to", "below", "under", "reach", "reaches", "safe", "less than", "<", "threshold", "target"]
  shares  = ["discharge_resistor"]
  typical = [5, 60]
  varies  = true
}

quantity "discharge_limit" {
  label   = "discharge time limit"
  unit    = "s"
  names   = ["discharge limit", "discharge time limit"]
  hints   = ["rules allow", "rule allows", "rules require", "rules give", "limit", "allowed", "requirement"]
  shares  = ["discharge_resistor"]
  typical = [1, 600]
  limit   = true
}

quantity "discharge_time" {
  unit    = "s"
  names   = ["discharge time", "time to discharge", "discharge takes", "discharging takes", "bleed time", "bleed-down time"]
  hints   = ["discharges", "discharged", "bleeds", "falls", "drops", "decays", "take", "time to", "safe after", "safe in"]
  symbols = ["t", "t_dis", "t_d", "t_discharge"]
  shares  = ["discharge_resistor"]
  beside  = ["safe_voltage"]
  bound   = "discharge_limit"
  typical = [0.05, 3600]
}

review "discharge" {
  checker = "rc"
  when    = "facts.exists(f, f.quantity == 'safe_voltage') && facts.exists(f, f.quantity in ['discharge_resistor', 'discharge_time'])"

  inputs = {
    R_ohm        = quantity.discharge_resistor.value
    capacitances = [for c in quantity.bus_capacitance.candidates : { label = c.label, C_F = c.value }]
    V            = quantity.bus_voltage.value
    V_safe       = quantity.safe_voltage.value
    timer_s      = quantity.discharge_limit.value
  }
  optional = ["discharge_limit"]
  matters  = "People rely on this time to know when the bus is safe to touch."

  result "discharge_time" {
    label   = "time to discharge"
    unit    = "s"
    printed = "discharge_time"
    always  = true
    value   = outputs.per_capacitance[quantity.bus_capacitance.label].t_discharge_s
  }

  check "limit" {
    of      = "${quantity.bus_capacitance.label}_discharges_by_timer"
    result  = "discharge_time"
    max     = "discharge_limit"
    margin  = outputs.per_capacitance[quantity.bus_capacitance.label].margin_s
    claim   = "the bus is safe within the time allowed"
    fails   = "the bus falls to {safe_voltage} after {discharge_time}, later than the {discharge_limit} allowed"
    matters = "The bus is still live when people expect it to be safe."
  }
}
