# Charging a DC bus through a resistor, and discharging it to a safe voltage.

quantity "bus_capacitance" {
  unit = "F"
  names = [
    "bus", "bus capacitance", "bus cap", "bus capacitor", "DC bus", "HV bus", "DC link", "link capacitance", "link cap",
    "link capacitor", "Cbus", "Clink", "Cdc", "TS capacitance", "tractive system", "inverter capacitance", "controller capacitance",
    "load capacitance", "total capacitance", "bulk capacitance", "input capacitance",
  ]
  hints   = ["capacitance", "capacitor", "cap", "capacitor bank", "bank", "link", "inverter", "motor controller", "controller", "load"]
  symbols = ["C", "C_total", "C_tot", "C_dc", "C_in"]
  topic   = ["precharge", "pre-charge", "precharging", "pre-charging", "discharge", "inrush", "contactor", "soft start", "inverter"]
  others = [
    "snubber", "decoupling", "bypass", "filter", "bootstrap", "Y cap", "Y capacitor", "CAN bus", "I2C", "LV bus", "regulator",
    "logger", "each", "apiece", "per module", "timing capacitor", "hold-up",
  ]
  typical = [10e-6, 1]
  unnamed = "near"
  sums    = true
}

quantity "precharge_resistor" {
  unit = "Ω"
  names = [
    "precharge resistor", "pre-charge resistor", "precharge resistance", "pre-charge resistance", "charging resistor",
    "charge resistor", "inrush resistor", "soft start resistor", "R_pre", "R_pc", "R_precharge", "Rpre", "Rpc", "precharge R",
  ]
  hints   = ["resistor", "resistance", "series resistor", "series resistance", "limiting resistor", "through", "via", "precharge", "pre-charge"]
  symbols = ["R", "Rp", "R_p"]
  topic   = ["precharge", "pre-charge", "precharging", "pre-charging", "inrush", "soft start"]
  others = [
    "discharge", "discharging", "bleed", "bleeder", "thermistor", "NTC", "shunt", "sense", "pull-up", "pull-down", "divider",
    "gate", "ESR", "coil", "insulation", "termination", "parallel", "internal",
  ]
  typical = [1, 50e3]
  unnamed = "sole"
}

quantity "bus_voltage" {
  unit    = "V"
  names   = ["bus voltage", "pack voltage", "battery voltage", "accumulator voltage", "link voltage", "system voltage", "Vbus", "Vbat", "Vpack"]
  hints   = ["pack", "battery", "accumulator", "bus", "DC link", "supply", "from"]
  symbols = ["V", "U", "V0", "V_0", "U0", "U_0", "V_s"]
  topic   = ["precharge", "pre-charge", "discharge", "inrush"]
  others  = ["coil", "logic", "cell", "rail", "LV", "auxiliary", "shutdown circuit", "equivalent", "rated"]
  typical = [20, 1500]
  unnamed = "sole"
  varies  = true # nominal and fully charged
}

quantity "charge_threshold" {
  unit  = ""
  names = ["precharge threshold", "pre-charge threshold", "precharge target", "precharge percentage"]
  hints = [
    "threshold", "to", "reach", "reaches", "reached", "reaching", "hit", "of pack", "of the pack", "of battery", "of the battery",
    "of bus", "of the bus", "of supply", "of the supply", "of final", "charged", "point", "mark", "target",
  ]
  topic   = ["precharge", "pre-charge", "precharging", "pre-charging", "soft start", "bus", "DC link"]
  others  = ["efficiency", "duty", "SoC", "state of charge", "derated", "humidity"]
  typical = [0.6, 0.99999]
  unnamed = "sole"
  varies  = true
}

quantity "time_constants" {
  label   = "number of time constants"
  unit    = ""
  hints   = ["τ", "tau", "RC", "time constant"]
  topic   = ["precharge", "pre-charge", "precharging", "pre-charging", "bus", "DC link"]
  typical = [2, 10]
  reach   = "sentence"
}

quantity "relay_timer" {
  unit = "s"
  names = [
    "precharge timer", "pre-charge timer", "precharge timeout", "pre-charge timeout", "precharge delay", "pre-charge delay",
    "precharge window", "relay timer", "contactor timer", "relay delay", "contactor delay", "relay closes", "contactor closes",
    "closes the relay", "closes the contactor", "closes the main contactor", "closes the main relay", "close timer", "close delay",
  ]
  hints = [
    "timer", "timeout", "time-out", "delay", "window", "closes", "closed", "closing", "closure", "wait", "pulls in", "relay",
    "contactor", "firmware allows", "times out",
  ]
  topic   = ["precharge", "pre-charge", "precharging", "pre-charging", "relay", "contactor", "firmware", "BMS"]
  others  = ["watchdog", "debounce", "bounce", "retry", "cool-down", "cooldown", "opens", "operate time", "overload", "pulse", "CAN timeout"]
  typical = [0.1, 60]
  limit   = true
}

quantity "charge_time" {
  unit  = "s"
  names = ["precharge time", "pre-charge time", "charge time", "charging time", "time to charge", "time to reach"]
  hints = [
    "time to", "reach", "reaches", "reached", "reaching", "hit", "take", "taking", "need", "precharges the", "pre-charges the",
    "charges to", "charges the", "charged", "charges in", "gets to", "get to", "gets there", "completes", "settles", "rises to", "time",
  ]
  symbols = ["t", "t_pre", "t_pc", "t_c", "t_charge", "t95", "t_95", "t99", "t_99", "t999", "t_999", "t_99.9"]
  topic   = ["precharge", "pre-charge", "precharging", "pre-charging", "soft start", "bus", "DC link"]
  others  = ["boot", "cool", "sample", "response time", "rise time", "switching", "spare", "headroom", "slack"]
  typical = [0.005, 600]
}

quantity "time_constant" {
  unit    = "s"
  hints   = ["time constant"]
  symbols = ["τ", "tau", "RC"]
  topic   = ["precharge", "pre-charge", "precharging", "pre-charging"]
  others  = ["thermal", "filter", "discharge"]
}

quantity "inrush_current" {
  unit   = "A"
  names  = ["inrush", "inrush current", "peak precharge current", "initial precharge current"]
  hints  = ["peak current", "initial current"]
  topic  = ["precharge", "pre-charge"]
  others = ["without", "rated", "short circuit", "motor", "fuse", "discharge"]
}

quantity "peak_power" {
  unit   = "W"
  hints  = ["peak power", "peak dissipation", "initial power", "initial dissipation"]
  topic  = ["precharge", "pre-charge"]
  others = ["rated", "motor", "average", "discharge", "simulation"]
}

quantity "stored_energy" {
  unit   = "J"
  hints  = ["stored", "stores", "stored energy", "energy stored", "absorbs", "dissipates"]
  topic  = ["precharge", "pre-charge", "bus", "DC link"]
  others = ["rated", "pack", "battery", "accumulator", "segment"]
  # A pack's watt-hours are the same dimension.
  typical = [0.01, 20e3]
}

review "precharge" {
  checker = "rc"
  when    = <<-CEL
    facts.exists(f, f.quantity == 'precharge_resistor') && facts.exists(f, f.quantity == 'bus_capacitance') ||
    (facts.exists(f, f.quantity in ['bus_capacitance', 'precharge_resistor', 'relay_timer', 'charge_time']) ||
     sources.all(s, s.kind == 'message')) &&
    sources.exists(s, s.text.matches('(?i)pre-?charg'))
  CEL

  inputs = {
    R_ohm          = quantity.precharge_resistor.value
    capacitances   = [for c in quantity.bus_capacitance.candidates : { label = c.label, C_F = c.value }]
    threshold      = quantity.charge_threshold.value
    time_constants = quantity.time_constants.value
    timer_s        = quantity.relay_timer.value
    V              = quantity.bus_voltage.value
  }
  either   = [["charge_threshold"], ["time_constants"]]
  optional = ["relay_timer", "bus_voltage"]
  matters  = "The relay's timer and the resistor's rating are set from these figures."

  result "charge_time" {
    label   = "time to charge"
    unit    = "s"
    printed = "charge_time"
    always  = true
    value = (quantity.time_constants.stated
      ? outputs.per_capacitance[quantity.bus_capacitance.label].t_time_constants_s
    : outputs.per_capacitance[quantity.bus_capacitance.label].t_threshold_s)
    also = outputs.per_capacitance[quantity.bus_capacitance.label].t_rule_of_thumb_s
  }

  result "time_constant" {
    unit    = "s"
    printed = "time_constant"
    value   = outputs.per_capacitance[quantity.bus_capacitance.label].RC_s
  }

  result "inrush_current" {
    unit    = "A"
    printed = "inrush_current"
    needs   = ["bus_voltage"]
    value   = outputs.peak_current_A
  }

  result "peak_power" {
    unit    = "W"
    printed = "peak_power"
    needs   = ["bus_voltage"]
    value   = outputs.peak_power_W
  }

  result "stored_energy" {
    unit    = "J"
    printed = "stored_energy"
    needs   = ["bus_voltage"]
    value   = outputs.per_capacitance[quantity.bus_capacitance.label].stored_energy_J
  }

  check "timer" {
    of      = "${quantity.bus_capacitance.label}_reaches_threshold_by_timer"
    result  = "charge_time"
    claim   = "the bus is charged before the relay closes"
    fails   = "the bus reaches {charge_threshold} at {charge_time}, later than the {relay_timer} timer"
    matters = "The relay closes before the bus is charged, so its contacts take the rest of the inrush."
  }
}

quantity "discharge_resistor" {
  unit    = "Ω"
  names   = ["discharge resistor", "discharge resistance", "bleed resistor", "bleeder", "bleeder resistor", "R_dis", "R_bleed"]
  hints   = ["discharges through", "discharged through", "discharge through", "bleeds through"]
  topic   = ["discharge", "discharged", "bleed"]
  typical = [10, 10e6]
}

quantity "safe_voltage" {
  unit    = "V"
  names   = ["safe voltage", "touch-safe"]
  hints   = ["to", "below", "under", "reach", "reaches", "safe"]
  topic   = ["discharge", "discharged", "bleed", "bleeder"]
  typical = [5, 60]
  varies  = true
}

quantity "discharge_limit" {
  label   = "discharge time limit"
  unit    = "s"
  names   = ["discharge limit", "discharge time limit"]
  hints   = ["within", "in under", "in less than", "rules allow", "rule allows"]
  topic   = ["discharge", "discharged", "bleed", "bleeder"]
  typical = [1, 600]
  limit   = true
}

quantity "discharge_time" {
  unit = "s"
  names = [
    "discharge time", "time to discharge", "discharge takes", "discharging takes", "discharges", "discharged", "bleeds",
  ]
  hints   = ["falls", "drops", "decays"]
  topic   = ["discharge", "discharged", "bleed", "bleeder"]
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
    claim   = "the bus is safe within the time allowed"
    fails   = "the bus falls to {safe_voltage} after {discharge_time}, later than the {discharge_limit} allowed"
    matters = "The bus is still live when people expect it to be safe."
  }
}
